"""What `serve` prints for a home network. Tests keep to loopback, so nothing here listens."""

import socket
from io import BytesIO, StringIO, TextIOWrapper
from queue import SimpleQueue
from types import SimpleNamespace

import pytest
import zxingcpp
from django.core.management import call_command
from PIL import Image

from core import network

INTERFACES = {
    "lo": "127.0.0.1",
    "containers": "172.17.0.1",
    "guests": "192.168.56.1",
    "vpn": "100.64.0.7",
    "wifi": "192.168.1.20",
    "unplugged": "192.168.0.9",
    "no_router": "169.254.3.4",
}


@pytest.fixture
def serve(db, settings, monkeypatch):
    settings.CLUEDO_URL = ""
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in INTERFACES}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in INTERFACES.items()
    }
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("cluedo_site.operations.worker.prepare", lambda **roles: lambda: None)
    monkeypatch.setattr("cluedo_site.operations.worker.start", lambda **roles: lambda: None)
    monkeypatch.setattr("cluedo_site.server.runner.run", lambda app, host, port, ready: not ready())

    def run(host, out=None, **options):
        out = out or StringIO()
        call_command("serve", host=host, stdout=out, **options)
        out.seek(0)
        return out.read()

    return run


def scanned(text):
    rows = [line for line in text.splitlines() if "█" in line]
    halves = [[255 * (each in light) for each in row] for row in rows for light in ("█▀", "█▄")]
    image = Image.frombytes("L", (len(halves[0]), len(halves)), b"".join(map(bytes, halves)))
    large = image.resize((image.width * 8, image.height * 8), Image.Resampling.NEAREST)
    return zxingcpp.read_barcode(large).text


@pytest.mark.slow
def test_the_likeliest_address_comes_first(serve):
    assert network.addresses() == ["192.168.1.20", "100.64.0.7", "192.168.56.1", "172.17.0.1"]


def test_it_prints_the_network_address_with_a_code_that_scans(serve, settings):
    said = serve("0.0.0.0")
    assert said.splitlines()[:2] == [
        "Cluedo is at http://127.0.0.1:8000/",
        "On your network, it is at http://192.168.1.20:8000/",
    ]
    assert scanned(said) == f"{settings.SITE_URL}/" == "http://192.168.1.20:8000/"
    assert "http://192.168.1.20:8000/accounts/owner/" in said


def test_a_site_for_this_machine_alone_has_neither(serve):
    said = serve("127.0.0.1")
    assert ("█" in said, "192.168" in said) == (False, False)


def test_output_that_cannot_hold_the_code_still_gets_the_links(serve):
    said = serve("0.0.0.0", TextIOWrapper(BytesIO(), "ascii"))
    assert "http://192.168.1.20:8000/accounts/owner/" in said


def test_the_system_checks_see_where_it_listens(serve, settings):
    settings.CLUEDO_URL, warnings = "http://192.168.1.20:8000", StringIO()
    serve("127.0.0.1", stderr=warnings)
    assert "cluedo.W004" in warnings.getvalue()


def test_it_says_how_to_let_phones_in_and_how_to_stop(serve):
    said = serve("127.0.0.1")
    assert "serve --host 0.0.0.0" in said
    assert said.endswith("To stop, press Ctrl+C. Your games are kept.\n")


def test_open_leads_to_the_owners_page_until_there_is_an_owner(serve, monkeypatch, request):
    opened = SimpleQueue()
    monkeypatch.setattr("webbrowser.open", lambda url: opened.put(url) or True)
    serve("0.0.0.0")
    said = serve("0.0.0.0", open=True)
    link = opened.get(timeout=30)
    assert link.startswith("http://127.0.0.1:8000/accounts/owner/")
    assert link in said
    request.getfixturevalue("olive")
    serve("127.0.0.1", open=True)
    assert opened.get(timeout=30) == "http://127.0.0.1:8000/"
