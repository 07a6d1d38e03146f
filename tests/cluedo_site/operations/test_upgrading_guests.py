"""A site of guests and signed-out visitors, as `stored_guests.py` made it. Never change it."""

import json
from datetime import datetime
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from cluedo_site.operations import worker
from cluedo_site.operations.backups import archive
from games.models import Game
from tests.support.calendar import DAY
from tests.support.site import PASSWORD, words

from .stored_site import SITES, in_place

pytestmark = [pytest.mark.slow, pytest.mark.both_databases]

RELEASE = "guests/45d45d1"
KNOWN = json.loads((SITES / f"{RELEASE}.json").read_text())
GAME = f"/games/{KNOWN['game']}/"


def each_browser_has_its_own_things(fetch):
    """`fetch` takes a browser's name and a path, and gives the status and the page."""

    def page(who, path):
        status, text = fetch(who, path)
        assert status == 200, (who, path)
        return text

    for who in ("ada", "gran", "kim"):
        game = page(who, GAME)
        for shown in ("Gran", "Kim", "Uncle Ted", "Dog lead", "Hello from the sofa"):
            assert shown in words(game)
        assert ("An old note" in game) == (who == "gran")
    screen = words(page("writer", KNOWN["screen"]))
    assert all(name in screen for name in ("Ada", "Gran", "Kim"))
    for who in ("gran", "both", "writer"):
        has_its_entry_and_mark(page(who, KNOWN[who]["notebook"]))
        assert fetch("puzzler", KNOWN[who]["notebook"])[0] == 404
    has_its_entry_and_mark(page("both", KNOWN["both"]["uneven"]))
    for who in ("gran", "both", "puzzler", "writer"):
        assert ("You solved the case!" in page(who, KNOWN["both"]["solved"])) == (who != "writer")
    assert "ink mark-maybe" in page("both", KNOWN["both"]["begun"]).partition('"plum:ada"')[2][:300]


def has_its_entry_and_mark(page):
    assert "Cy showed" in words(page)
    assert "ink mark-maybe" in page.partition('"c3:p1"')[2][:300]


@pytest.mark.django_db(transaction=True)
def test_its_backup_is_restored_and_everything_follows_its_owners(settings, tmp_path, time_machine):
    settings.DATA_DIR, backup = tmp_path, SITES / f"{RELEASE}.backup"
    time_machine.move_to(datetime.fromisoformat(archive.verify(backup).taken_at) + 20 * DAY)
    call_command("restore", str(backup), stdout=StringIO())
    settings.SECRET_KEY = (tmp_path / "secret-key").read_text()
    worker.clear_old()
    assert set(Game.objects.values_list("admits_audience", flat=True)) == {False}
    browsers = {who: Client() for who, known in KNOWN.items() if isinstance(known, dict)}
    for who, client in browsers.items():
        client.cookies["cluedo_session"] = KNOWN[who]["session"]

    def fetch(who, path):
        response = browsers[who].get(path)
        return response.status_code, response.text

    each_browser_has_its_own_things(fetch)
    for who in ("both", "gran"):
        form = {"username": who.title(), "password1": PASSWORD, "password2": PASSWORD}
        assert browsers[who].post("/accounts/signup/", form).status_code == 302
    each_browser_has_its_own_things(fetch)

    browsers["ada"].post(f"{GAME}actions/", {"type": "resign"})
    browsers["kim"].post(f"{GAME}actions/", {"type": "resign"})
    seats = browsers["gran"].get(f"{GAME}record/").json()["seats"]
    assert {seat["name"].lower(): seat["hand"] for seat in seats} == {
        who: KNOWN[who]["hand"] for who in ("ada", "gran", "kim")
    }


def test_it_is_upgraded_in_place(tmp_path):
    with in_place(tmp_path, RELEASE) as site:
        each_browser_has_its_own_things(
            lambda who, path: site.fetch(
                path, headers={"Cookie": f"cluedo_session={KNOWN[who]['session']}"}
            )
        )
    assert "ERROR" not in site.log.read_text()
