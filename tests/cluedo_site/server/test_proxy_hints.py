"""Behind a proxy that is set up wrongly, the log names the header or setting."""

from ipaddress import ip_network

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.test import Client

from cluedo_site.routing import application
from cluedo_site.server import proxy_hints

TOKEN = "x" * 32
WELL = {
    "Host": "cluedo.example",
    "Origin": "https://cluedo.example",
    "Cookie": f"cluedo_csrf={TOKEN}",
    "X-CSRFToken": TOKEN,
    "X-Forwarded-For": "203.0.113.9",
    "X-Forwarded-Proto": "https",
}


@pytest.fixture
def hints(db, settings, monkeypatch, caplog):
    monkeypatch.setattr(proxy_hints, "_last_logged", {})
    monkeypatch.setattr(proxy_hints, "_unknown_names", {})
    settings.CLUEDO_URL, settings.CSRF_TRUSTED_ORIGINS = WELL["Origin"], [WELL["Origin"]]
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    settings.SECURE_SSL_REDIRECT, settings.TRUSTED_PROXIES = True, [ip_network("127.0.0.1")]
    return lambda: [r.getMessage() for r in caplog.records if r.name == proxy_hints.__name__]


def send_form(changes, path="/accounts/login/", **options):
    headers = {name: value for name, value in (WELL | changes).items() if value is not None}
    return Client(enforce_csrf_checks=True).post(path, headers=headers, **options).status_code


@pytest.mark.parametrize(
    ("changes", "status", "named"),
    [
        ({}, 200, None),
        ({"X-Forwarded-Proto": None}, 200, None),
        ({"Host": "127.0.0.1:8000"}, 200, None),
        ({"X-CSRFToken": "y" * 32}, 403, None),
        ({"Origin": "null"}, 403, "Referrer-Policy"),
        ({"Origin": None}, 403, "Referrer-Policy"),
        ({"Origin": "http://cluedo.example"}, 403, "'http://cluedo.example' was refused. CLUEDO"),
        ({"Origin": None, "Referer": "https://b.example/secret"}, 403, "'https://b.example' was"),
        ({"Cookie": None}, 403, "Set-Cookie"),
        ({"X-Forwarded-Proto": "http"}, 301, "X-Forwarded-Proto is 'http'"),
        ({"X-Forwarded-For": None}, 200, "no X-Forwarded-For"),
        ({"Host": "app:8000"}, 400, "'app:8000' was refused. CLUEDO_URL"),
    ],
)
def test_each_mistake_is_named_once(hints, changes, status, named):
    assert [send_form(changes) for _ in range(2)] == [status] * 2
    assert [named in line for line in hints()] == ([True] if named else [])


def test_a_proxy_with_https_in_front_of_a_site_without(hints, settings):
    settings.CLUEDO_URL, settings.CSRF_TRUSTED_ORIGINS = "http://cluedo.example", []
    settings.SECURE_PROXY_SSL_HEADER, settings.SECURE_SSL_REDIRECT = None, False
    assert send_form({}) == 403
    (line,) = hints()
    assert "'https://cluedo.example' was refused. CLUEDO_URL, now 'http://cluedo.example'" in line


def test_a_proxy_at_a_public_address(hints):
    assert send_form({}, REMOTE_ADDR="198.51.100.1") == 200
    assert ["CLUEDO_BEHIND_PROXY=on" in line for line in hints()] == [True]


def test_a_proxy_that_does_not_pass_sockets(hints):
    assert Client().get("/ws/home/", headers=WELL).status_code == 404
    assert ["Upgrade" in line for line in hints()] == [True]


@pytest.mark.django_db(transaction=True)
def test_a_socket_from_another_address(hints):
    async def connect():
        socket = WebsocketCommunicator(application, "/ws/home/", [(b"origin", b"http://b.example")])
        accepted, _code = await socket.connect(30)
        await socket.disconnect()
        return accepted

    assert not async_to_sync(connect)()
    assert ["'http://b.example' was refused" in line for line in hints()] == [True]


def test_a_health_check_over_plain_http_is_no_mistake(hints):
    assert Client().get("/healthz", headers={"X-Forwarded-Proto": "http"}).status_code == 200
    assert hints() == []


@pytest.mark.parametrize("host", ["bad host", "a.example:port", "[", "é.example"])
@pytest.mark.parametrize("accept", ["text/html", "application/json"])
def test_a_host_that_is_no_name_is_refused_and_logs_no_error(client, caplog, host, accept):
    answer = client.get("/", headers={"Host": host, "Accept": accept})
    assert (answer.status_code, "could not be read" in answer.text) == (400, True)
    assert "ERROR" not in caplog.text
