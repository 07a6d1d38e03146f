"""What deploy/compose.yaml describes, run for real on loopback without containers."""

import asyncio
import json
import os
import re
import shlex
import shutil
import ssl
import subprocess
from contextlib import AsyncExitStack, ExitStack, closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPSConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest
import yaml
from websockets.asyncio.client import connect

from tests.support import programs
from tests.support.programs import Program, eventually, listening, spare_port
from tests.support.servers import ROOT, Site, installed

from .installing import program

pytestmark = pytest.mark.release

# Options that keep Caddy on loopback, and its own certificate authority to itself.
CONFINED = """
admin off
default_bind 127.0.0.1
http_port {port}
skip_install_trust
"""


def compose(folder, settings):
    copy = shutil.copytree(
        ROOT / "deploy", folder / "deploy", ignore=lambda *_: [".env"], dirs_exist_ok=True
    )
    (copy / ".env").write_text(settings)
    command, env = [program("docker-compose"), "config"], {"PATH": os.environ["PATH"]}
    return subprocess.run(command, cwd=copy, env=env, capture_output=True, text=True)


@dataclass
class Deployment:
    url: str
    services: dict
    apps: list[Site]
    worker: Program
    redis: Program
    trust: ssl.SSLContext
    plain_port: int
    proxy_log: object

    def request(self, path, body=None, headers=None, source="127.0.0.1"):
        port = int(self.url.rpartition(":")[2])
        link = HTTPSConnection("localhost", port, context=self.trust, source_address=(source, 0))
        with closing(link):
            link.request("GET" if body is None else "POST", path, body, headers or {})
            response = link.getresponse()
            response.body = response.read()
        return response

    def health(self):
        return json.loads(self.request("/healthz").body)


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    folder, port, plain_port = tmp_path_factory.mktemp("site"), spare_port(), spare_port()
    url, caddy = f"https://localhost:{port}", program("caddy")
    resolved = compose(folder, f"CLUEDO_URL={url}\nPOSTGRES_PASSWORD=sesame")
    assert resolved.returncode == 0, resolved.stderr
    services = yaml.safe_load(resolved.stdout)["services"]
    with ExitStack() as running:
        database, redis = (
            running.enter_context(installed(each)) for each in (programs.postgresql, programs.redis)
        )
        settings = services["app"]["environment"] | {"CLUEDO_RATE_LIMITS": "on"}
        # As with a proxy of the host's own, which an https address is enough to have believed.
        del settings["CLUEDO_BEHIND_PROXY"]
        settings |= {"DATABASE_URL": database.url, "REDIS_URL": redis.url}
        flags = [*services["app"]["command"][1:], "--host", "127.0.0.1"]
        apps = [running.enter_context(Site(folder, *flags, **settings)) for _ in range(2)]
        worker = running.enter_context(apps[0].worker_program("deployed"))
        text = (ROOT / "deploy/Caddyfile").read_text()
        confined = text.replace("\n{\n", "\n{" + CONFINED.format(port=plain_port), 1)
        (folder / "Caddyfile").write_text(confined)
        env = services["proxy"]["environment"] | {"HOME": str(folder)}
        env["APP_SERVERS"] = " ".join(f"127.0.0.1:{app.port}" for app in apps)
        log = folder / "proxy.log"

        def ready():
            return listening(port) and list(folder.glob("**/certificates/**/localhost.crt"))

        out = running.enter_context(log.open("w"))
        running.enter_context(Program([caddy, "run"], ready, cwd=folder, env=env, stderr=out))
        trust = ssl.create_default_context(cafile=next(folder.glob("**/local/root.crt")))
        yield Deployment(url, services, apps, worker, redis, trust, plain_port, log)
    for app in apps:
        assert "Traceback" not in app.log.read_text()


def test_the_example_settings_ask_for_a_password(tmp_path):
    example = (ROOT / "deploy/example.env").read_text()
    assert "Set POSTGRES_PASSWORD" in compose(tmp_path, example).stderr
    assert compose(tmp_path, example.replace("PASSWORD=''", "PASSWORD='x'")).returncode == 0


def test_a_dollar_sign_in_the_example_settings_is_kept(tmp_path):
    example = (ROOT / "deploy/example.env").read_text().replace("# EMAIL_URL", "EMAIL_URL")
    # Compose from version 2 reads a $ as a variable unless the value is in single quotes.
    assert {value[0] + value[-1] for value in re.findall(r"[A-Z]=(.*)", example)} == {"''"}
    filled = example.replace("PASSWORD=''", "PASSWORD='a$b'").replace(":password@", ":c$d@")
    got = yaml.safe_load(compose(tmp_path, filled).stdout)["services"]["app"]["environment"]
    # `config` prints a $ as $$.
    assert (got["PGPASSWORD"], ":c$$d@" in got["EMAIL_URL"]) == ("a$$b", True)


def test_every_setting_reaches_the_site(tmp_path):
    names = re.findall(
        r"`((?:CLUEDO_[A-Z_]+)|[A-Z]+_URL)`", (ROOT / "docs/settings.md").read_text()
    )
    given = {name: name.lower() for name in [*names, "POSTGRES_PASSWORD"]}
    resolved = compose(tmp_path, "\n".join(f"{name}={value}" for name, value in given.items()))
    services = yaml.safe_load(resolved.stdout)["services"]
    assert "CLUEDO_PUSH_HOSTS" in given
    for name in ("app", "worker"):
        assert given.items() <= services[name]["environment"].items()


def test_the_network_has_ipv6_so_that_such_visitors_keep_their_addresses(tmp_path):
    resolved = compose(tmp_path, "CLUEDO_URL=https://cluedo.example\nPOSTGRES_PASSWORD=x")
    assert yaml.safe_load(resolved.stdout)["networks"]["default"]["enable_ipv6"] is True


def test_only_the_proxy_can_be_reached_from_outside(deployed):
    assert [name for name, each in deployed.services.items() if "ports" in each] == ["proxy"]
    assert deployed.apps[0].manage("check", "--deploy", "--fail-level", "WARNING").returncode == 0


def test_plain_http_leads_to_https(deployed):
    with closing(HTTPConnection("127.0.0.1", deployed.plain_port)) as plain:
        plain.request("GET", "/rules/", headers={"Host": "localhost"})
        assert plain.getresponse().headers["Location"].startswith("https://localhost")
    assert "max-age" in deployed.request("/rules/").headers["Strict-Transport-Security"]


def test_someone_signs_up_and_plays_on_a_secure_socket(deployed):
    token = "x" * 32
    form = {"username": "Ada", "password1": "a long walk home", "password2": "a long walk home"}
    headers = {"Cookie": f"cluedo_csrf={token}", "X-CSRFToken": token, "Origin": deployed.url}
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    answer = deployed.request("/accounts/signup/", urlencode(form), headers)
    session = SimpleCookie("; ".join(answer.headers.get_all("Set-Cookie")))["cluedo_session"]
    assert (answer.status, session["secure"]) == (302, True)
    app = deployed.apps[0]
    game = app.start_game([app.token("Ada"), app.token("Bo")], "classic")
    address = f"{deployed.url.replace('https', 'wss')}/ws/games/{game}/"
    how = {"origin": deployed.url, "ssl": deployed.trust, "proxy": None, "open_timeout": 30}
    how["additional_headers"] = {"Cookie": f"cluedo_session={session.value}"}

    # The threaded client uses one TLS socket from two threads, and has hung in a handshake.
    async def roll_in_one_of_four_tabs():
        async with asyncio.timeout(120), AsyncExitStack() as tabs:
            sockets = [await tabs.enter_async_context(connect(address, **how)) for _ in range(4)]
            await sockets[0].send("id=1&version=1&type=roll")
            for socket in sockets:
                while not (await socket.recv()).startswith("<!--update game 1 2-->"):
                    pass

    asyncio.run(roll_in_one_of_four_tabs())


def test_the_proxy_compresses_static_files_and_the_site_its_pages(deployed):
    either = {"Accept-Encoding": "zstd, gzip"}
    assert (
        deployed.request("/static/js/live/page.js", None, either).headers["Content-Encoding"]
        == "zstd"
    )
    assert deployed.request("/rules/", None, either).headers["Content-Encoding"] == "gzip"


def test_a_large_body_is_refused(deployed):
    assert deployed.request("/api/v1/lobbies", b"x" * 100_000).status == 401
    for _ in range(10):
        refused = deployed.request("/api/v1/lobbies", b"x" * 140_000)
        assert (refused.status, json.loads(refused.body)["error"]) == (413, "too_large")
    # With no length given ahead, the proxy stops it before the site has anything to refuse.
    streamed = deployed.request("/api/v1/lobbies", iter([b"x" * 140_000]))
    assert (streamed.status, streamed.body) == (413, b"")


def test_a_visitor_is_counted_by_their_own_address_whatever_they_claim(deployed):
    deployed.request("/rules/", None, {"X-Forwarded-For": "192.0.2.7"}, source="127.0.0.9")
    keys = deployed.apps[0].shell(
        "import os, redis; print(redis.from_url(os.environ['REDIS_URL']).keys('*requests-from*'))"
    )
    assert "127.0.0.9" in keys
    assert "192.0.2.7" not in keys


def test_the_hosting_guides_commands_back_up_and_restore(deployed, tmp_path):
    guide, old = (ROOT / "docs/hosting.md").read_text(), deployed.apps[0]
    backing_up = re.search(r"compose exec app (.*)", guide)[1].replace("/data/", "")
    restoring = re.search(r"--entrypoint sh app -c \\\n *'(.*)' < site.backup", guide)[1]
    tokens = [old.token("Cy"), old.token("Di")]
    game = old.start_game(tokens, "modern")

    def run(site, script, folder, **options):
        cluedo = f'cluedo() {{ {shlex.join([site.program[0], str(ROOT / "manage.py")])} "$@"; }}'
        command = ["sh", "-c", f"{cluedo}; {script}"]
        subprocess.run(command, cwd=folder, env=site.env, check=True, **options)

    run(old, backing_up, tmp_path)
    with installed(programs.postgresql) as database, (tmp_path / "site.backup").open("rb") as file:
        new, volume = Site(tmp_path, DATABASE_URL=database.url), tmp_path / "data"
        volume.mkdir()
        run(new, restoring, volume, stdin=file)
        assert (volume / "site.backup").stat().st_mode & 0o077 == 0
        with new:
            was, now = (site.api(tokens[0], f"games/{game}")[1] for site in (old, new))
    assert (now["hand"], now["events"]) == (was["hand"], was["events"])


def test_health_reports_each_service_and_the_site_outlives_most(deployed):
    well = {"ok": True, "database": "up", "redis": "up", "worker": "up"}
    assert deployed.health() == well
    assert deployed.request("/healthz?all").status == 200
    for name, service in (("redis", deployed.redis), ("worker", deployed.worker)):
        service.stop()
        try:
            eventually(lambda n=name: deployed.health() == well | {"ok": False, n: "down"}, name)
            assert [deployed.request(f"/healthz{q}").status for q in ("", "?all")] == [200, 503]
        finally:
            service.start()
        eventually(lambda: [deployed.health() for _ in range(8)] == [well] * 8, "good health")


def test_the_proxy_goes_round_a_dead_server_and_logs_no_address(deployed):
    try:
        deployed.apps[0].kill()
        assert {deployed.request("/rules/").status for _ in range(6)} == {200}
        deployed.apps[1].kill()
        assert deployed.request("/join/sesame/", None, {"Referer": "/join/sesame/"}).status == 502
    finally:
        for app in deployed.apps:
            app.start()
    assert "502" in deployed.proxy_log.read_text()
    assert "sesame" not in deployed.proxy_log.read_text()
