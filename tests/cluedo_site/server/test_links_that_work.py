"""A link on a page works for whoever it is shown to, or the page says that it does not."""

import re

import pytest

from tests.support.site import words

WIFI = "192.168.1.20"


@pytest.fixture
def table(ada, settings, monkeypatch):
    """Gives the pages of a table that is on a television, as they are at this address."""
    settings.CLUEDO_URL = ""
    monkeypatch.setattr("core.network.addresses", lambda: [WIFI])
    monkeypatch.setattr("sys.argv", ["cluedo", "serve"])

    def read(listening, opened_at, **options):
        settings.SERVE_ADDRESS, options["headers"] = (listening, 8000), {"Host": opened_at}
        path = ada.client.post("/lobbies/new/", **options).url
        ada.client.post(f"{path}screen/", {"do": "begin"}, **options)
        return ada.client.get(path, **options).text

    return read


def invitation(page):
    return re.search(r'id="invitation-link" readonly value="(.*?)/join/', page)[1]


@pytest.mark.slow
@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost:8000", "[::1]:8000", "0.0.0.0:8000"])
def test_opened_at_loopback_a_site_on_the_network_gives_the_networks_address(table, host):
    page = table("0.0.0.0", host)
    assert invitation(page) == f"http://{WIFI}:8000"
    assert f"{WIFI}:8000/tv" in page
    assert host not in page
    assert "this computer" not in page


def test_an_address_that_reached_the_site_from_the_network_is_kept(table):
    page = table("0.0.0.0", "10.0.0.7:8000", REMOTE_ADDR="10.0.0.8")
    assert invitation(page) == "http://10.0.0.7:8000"


def test_on_loopback_alone_the_command_stands_beside_the_link(table):
    beside = table("127.0.0.1", "127.0.0.1:8000").split('id="invitation-link"')[1]
    beside = words(beside.split('id="invitation-code"')[0])
    assert "only on this computer" in beside
    assert "cluedo serve --host 0.0.0.0" in beside


@pytest.mark.slow
@pytest.mark.parametrize(
    ("listening", "shown"), [("0.0.0.0", WIFI), ("127.0.0.1", "this computer")]
)
def test_so_it_is_on_the_television(table, client, listening, shown):
    path = re.search(r'id="screen-link" href=".*?(/screen/.*?)"', table(listening, "localhost"))[1]
    assert shown in words(client.get(path, headers={"Host": "localhost"}).text)


def test_links_follow_a_laptop_off_the_network_and_on_to_another(table, monkeypatch):
    monkeypatch.setattr("core.network.addresses", list)
    page = table("0.0.0.0", "localhost:8000")
    assert ("only on this computer" in page, "--host" in page) == (True, False)
    monkeypatch.setattr("core.network.addresses", lambda: ["10.0.0.7"])
    assert invitation(table("0.0.0.0", "localhost:8000")) == "http://10.0.0.7:8000"


def test_a_containers_own_address_is_never_given(table):
    page = table("0.0.0.0", "localhost:8000", REMOTE_ADDR="172.17.0.1")
    assert (WIFI in page, "only on this computer" in page) == (False, True)


@pytest.fixture
def behind_a_tunnel(db, settings):
    settings.CLUEDO_URL = "https://cluedo.example"


def test_a_phone_at_the_old_wifi_address_is_led_to_the_tunnel(behind_a_tunnel, client, settings):
    answer = client.get("/rules/", headers={"Host": "192.168.1.7:8000"})
    assert answer.url == f"{settings.CLUEDO_URL}/rules/"


def test_the_owner_at_localhost_is_led_to_the_public_address(behind_a_tunnel, client):
    answer = client.get("/rules/?a=%23b", headers={"Host": "localhost:8000"})
    assert (answer.status_code, answer.url) == (302, "https://cluedo.example/rules/?a=%23b")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/healthz", {}),
        ("/api/v1/openapi.json", {}),
        ("/rules/", {"X-Forwarded-For": "203.0.113.9"}),
        ("/rules/", {"Sec-Fetch-Mode": "cors"}),
        ("/rules/", {"Host": "cluedo.example"}),
    ],
)
def test_programs_and_proxies_are_not_led_away(behind_a_tunnel, client, path, headers):
    assert client.get(path, headers={"Host": "127.0.0.1:8000", **headers}).status_code == 200
