"""A first evening through a proxy with TLS, which passes the headers that a tunnel does."""

import re
import shlex
import shutil

import pytest
import trustme
from playwright.sync_api import expect

from tests.support.programs import Program, eventually, listening, spare_port
from tests.support.servers import Site
from tests.support.site import PASSWORD

# Chromium itself takes any name under "localhost" to loopback.
NAME = "tunnel.localhost"
CADDYFILE = """
{{
    admin off
    auto_https off
}}
{} {{
    bind 127.0.0.1
    tls site.pem site.pem
    reverse_proxy 127.0.0.1:{}
}}
"""


@pytest.fixture
def site(tmp_path):
    with Site.migrated(tmp_path) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def tunnel(site, tmp_path):
    caddy, port = shutil.which("caddy") or pytest.skip("caddy is not installed"), spare_port()
    certificate, url = trustme.CA().issue_cert(NAME), f"https://{NAME}:{port}"
    certificate.private_key_and_cert_chain_pem.write_to_path(tmp_path / "site.pem")
    (tmp_path / "Caddyfile").write_text(CADDYFILE.format(url, site.port))
    with Program([caddy, "run"], lambda: listening(port), cwd=tmp_path, env={"HOME": tmp_path}):
        yield url


@pytest.mark.release
def test_the_printed_command_is_all_that_a_tunnel_needs(site, tunnel, browser):
    owner, cousin = (browser.new_page(ignore_https_errors=True, locale="en-GB") for _ in range(2))
    assert cousin.goto(tunnel).status == 400
    printed = eventually(lambda: re.search(r".* --url .*", site.log.read_text()), "the command")
    *program, flag, url = shlex.split(printed[0])
    assert program == [*site.program, "serve", "--port", str(site.port)]
    site.kill()
    # The option wins over the environment.
    site.flags, site.env["CLUEDO_URL"] = (flag, url), "https://yesterday.example"
    site.start()

    owner.goto(site.url + re.search(r"/accounts/owner/\S+", site.log.read_text())[0])
    assert owner.url.startswith(tunnel)
    for name, value in (("username", "Olive"), ("password1", PASSWORD), ("password2", PASSWORD)):
        owner.fill(f"[name={name}]", value)
    with owner.expect_websocket(lambda it: it.url.startswith(f"wss://{NAME}")) as opened:
        owner.press("[name=password2]", "Enter")
    frames = []
    opened.value.on("framereceived", lambda frame: frames.append(frame))

    cousin.goto(owner.input_value("#invitation-link"))
    assert cousin.url.startswith(tunnel)
    cousin.fill("[name=name]", "Cousin Vi")
    cousin.press("[name=name]", "Enter")
    expect(owner.locator("main")).to_contain_text("Cousin Vi")
    assert frames
    assert not opened.value.is_closed()
