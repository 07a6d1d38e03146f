"""What the tests of each way to install the site share."""

import re
import shutil
import subprocess
from contextlib import contextmanager, suppress

import psutil
import pytest

from tests.cluedo_site.server.test_live import listen
from tests.support.director import Director


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=1800, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.strip()


@contextmanager
def serving(site):
    """For a server under another program, such as uv or buildah, which it would outlive."""
    try:
        site.start()
        yield
    finally:
        if site.process.poll() is None:
            for each in psutil.Process(site.process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        site.kill()


def play_a_game(site):
    ada, bo = site.people("Ada", "Bo")
    tokens = [site.token("Ada"), bo["token"]]
    game = site.start_game(tokens, "modern")
    views = [site.api(token, f"games/{game}")[1] for token in tokens]
    seats = {view["you"]: token for view, token in zip(views, tokens, strict=True)}
    director, view = Director(views), views[0]
    with listen(site, f"/ws/games/{game}/", ada) as socket:
        while not view["over"]:
            token, version = seats[view["waiting_for"]], view["version"]
            action = director.choose(site.api(token, f"games/{game}")[1])
            _, view = site.api(token, f"games/{game}/actions", {"version": version, **action})
            # A busy server sends other messages in between.
            while not (pushed := socket.recv(timeout=30)).startswith("<!--update game "):
                pass
            assert pushed.startswith(f"<!--update game {version} ")
    for path in ("/", f"/games/{game}/", f"/games/{game}/replay/", "/rules/", "/api/v1/docs"):
        status, page = site.fetch(path, headers={"Cookie": f"cluedo_session={ada['session']}"})
        assets = re.findall(r'"(/static/[^"#]+)', page)
        assert (status, {site.fetch(asset)[0] for asset in assets}) == (200, {200})
