"""`manage.py serve` with nothing else installed."""

import re
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.support.servers import Site, eventually, spare_port

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running


def test_it_serves_pages_and_their_static_files(site):
    status, page = site.fetch("/")
    assets = re.findall(r'"(/static/[^"#]+)', page)
    assert (status, len(assets) > 4) == (200, True)
    assert {site.fetch(asset)[0] for asset in assets} == {200}


def test_debug_is_off(site):
    status, page = site.fetch("/nowhere/")
    assert (status, "There is nothing here" in page, "URLconf" in page) == (404, True, False)


@pytest.mark.parametrize("host", ["stranger.example", "bad host"])
def test_a_strangers_host_name_is_refused(site, host):
    assert site.fetch("/", headers={"Host": host})[0] == 400


def test_its_health_is_told_under_any_name(site):
    assert site.fetch("/healthz", headers={"Host": "cluedo_app_1:8000"})[0] == 200


def test_its_data_is_private(site):
    data = site.folder / "data"
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (data, *data.iterdir())} == {0}


def test_a_port_in_use_is_explained(site):
    result = site.manage("serve", "--port", str(site.port))
    assert result.returncode == 1
    assert f"Cannot listen on 127.0.0.1:{site.port}" in result.stderr
    assert "Cluedo is at" not in result.stdout


@pytest.mark.parametrize(
    "name",
    [
        "DATABASE_URL",
        "REDIS_URL",
        "EMAIL_URL",
        "CLUEDO_RATE_LIMITS",
        "CLUEDO_SECRET_KEY",
        "CLUEDO_LOG_LEVEL",
        "CLUEDO_ENV_FILE",
    ],
)
def test_a_wrong_setting_stops_it_with_a_line_that_names_the_setting(tmp_path, name):
    result = Site(tmp_path, **{name: "nonsense"}).manage("serve")
    assert result.returncode == 1
    assert re.fullmatch(f"{name} must .*\n", result.stderr)


@pytest.mark.parametrize("command", ["serve", "worker"])
@pytest.mark.parametrize(("name", "scheme"), [("DATABASE_URL", "postgres"), ("REDIS_URL", "redis")])
def test_a_service_that_does_not_answer_stops_it_too(tmp_path, command, name, scheme):
    address = f"{scheme}://cluedo:sesame@127.0.0.1:{spare_port()}/0"
    result = Site(tmp_path, **{name: address}).manage(command)
    assert result.returncode == 1
    assert f"check {name}" in result.stderr
    assert "sesame" not in result.stderr
    assert "Traceback" not in result.stderr


def test_the_deployment_check_is_clean_for_an_https_address_alone(tmp_path):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert Site(tmp_path, CLUEDO_URL="https://cluedo.example").manage(*check).returncode == 0
    assert Site(tmp_path, CLUEDO_URL="http://cluedo.example").manage(*check).returncode == 1


def test_it_prints_the_owners_link_until_there_is_an_owner(tmp_path):
    with Site.migrated(tmp_path) as site:
        link = eventually(
            lambda: re.search(r"/accounts/owner/\S+", site.log.read_text()), "the link"
        )
        assert "Create the owner" in site.fetch(link[0])[1]
        make = "from accounts.services.users import *; create_user(name='Olive', owner=True)"
        assert site.manage("shell", "-c", make).returncode == 0
        site.kill()
        site.log.write_text("")
        site.start()
        assert site.fetch(link[0])[0] == 404
        lines = site.log.read_text().splitlines()
        assert lines.pop(2).endswith(f"--host 0.0.0.0 --port {site.port}")
        assert lines == [
            f"Cluedo is at {site.url}/",
            "Only this computer can open it. For phones on your Wi-Fi, use:",
            f"Its data folder is {tmp_path / 'data'}",
            "Leave this window open while you play. To stop, press Ctrl+C. Your games are kept.",
        ]


def test_a_worker_may_start_first_but_not_on_a_newer_database(tmp_path):
    site = Site(tmp_path)
    with site.worker("first") as log:
        eventually(lambda: "The worker is running" in log.read_text(), "the worker")
    with closing(sqlite3.connect(tmp_path / "data/cluedo.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES (?, ?, CURRENT_TIMESTAMP)",
            ["games", "9999_time_travel"],
        )
    assert "from a newer release" in site.manage("worker").stderr


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_a_failed_system_check_stops_it_before_it_migrates(tmp_path, command):
    result = Site(tmp_path, CLUEDO_URL="http://0.0.0.0:8000").manage(command)
    assert (result.returncode, "cluedo.E001" in result.stderr) == (1, True)
    assert (tmp_path / "data/cluedo.sqlite3").stat().st_size == 0
