import pytest

from cluedo_site.server import proxy_hints
from cluedo_site.server.restart_command import restart_command


@pytest.fixture
def started(settings, monkeypatch):
    def start(script, *flags, host="127.0.0.1", port=8000):
        monkeypatch.setattr("sys.argv", [script, "serve", *flags])
        monkeypatch.setattr("sys.orig_argv", [".venv/bin/python", script, "serve", *flags])
        settings.CLUEDO_URL, settings.SERVE_ADDRESS = "", (host, port)

    monkeypatch.delenv("UV", raising=False)
    monkeypatch.setattr(proxy_hints, "_unknown_names", {})
    return start


def test_it_is_written_the_way_that_the_server_was_started(started, monkeypatch):
    started("manage.py", "--url=https://old.example", host="0.0.0.0", port=81)
    assert restart_command(url="https://new.example") == (
        ".venv/bin/python manage.py serve --host 0.0.0.0 --port 81 --url https://new.example"
    )
    started("manage.py", "--open")
    monkeypatch.setenv("UV", "/usr/bin/uv")
    assert restart_command(host="0.0.0.0") == "uv run manage.py serve --open --host 0.0.0.0"
    started("/my games/bin/cluedo")
    monkeypatch.setenv("PATH", "")
    assert restart_command() == "'/my games/bin/cluedo' serve"


@pytest.mark.parametrize(
    ("headers", "url"),
    [
        ({"Host": "a.example", "X-Forwarded-Proto": "https"}, "https://a.example"),
        ({"Host": "a.example", "X-Forwarded-Proto": "http"}, "http://a.example"),
        ({"Host": "a.example", "X-Forwarded-Proto": "; reboot"}, "https://a.example"),
        ({"Host": "a.example:8000"}, "http://a.example:8000"),
    ],
)
def test_an_unknown_name_prints_the_command_for_it(started, client, caplog, headers, url):
    started("cluedo")
    assert client.get("/", headers=headers, SERVER_PORT="8000").status_code == 400
    assert caplog.messages[0].splitlines()[-1].strip() == f"cluedo serve --url {url}"


def test_a_few_names_each_get_one_command_and_a_flood_gets_no_more(started, client, caplog):
    started("cluedo")
    for number in (0, 0, *range(20)):
        client.get("/", headers={"Host": f"{number}.example"})
    assert [line.rpartition("/")[2] for line in caplog.messages] == [
        f"{number}.example" for number in range(5)
    ]
