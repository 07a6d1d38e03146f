"""A short game in Firefox and in WebKit, laid out as on a phone."""

import pytest
from django.conf import settings

from games.rules import WEAPONS
from tests.support.director import Director
from tests.support.servers import Site, eventually

from .other_engines import firefox, webkit

pytestmark = pytest.mark.release

SURFACES = {"light": "rgb(252, 249, 240)", "dark": "rgb(26, 43, 55)"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Without Chromium."""
    with Site.migrated(tmp_path_factory.mktemp("site")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_short_game_is_won(engine, tmp_path, site, people, new_game, view_of, act):
    game = new_game(players=2, rules={"dice": 0})
    envelope = Director([view_of(game), view_of(game, "mustard")]).envelope
    # If Bo holds no weapon, perhaps nobody answers.
    asked = next((c for c in view_of(game, "mustard")["hand"] if c in WEAPONS), "rope")
    with engine(tmp_path) as window:
        window.go(f"{site.url}/rules/")
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": people[0]["session"]}
        window.driver.add_cookie(cookie)
        window.go(f"{site.url}/games/{game}/")
        window.wait_for("document.querySelector('.board').offsetWidth > 200")
        board = window.evaluate("document.querySelector('.board').getBoundingClientRect().toJSON()")
        assert board["width"] <= window.evaluate("innerWidth")
        assert board["bottom"] <= window.evaluate("document.querySelector('.tabs').offsetTop")

        window.press("#route-lounge")
        for each in ("#suggest-mustard", f"#suggest-{asked}"):
            window.press(each)
        eventually(lambda: view_of(game)["suggestion"], "the suggestion")
        for offer in view_of(game, "mustard")["actions"]:
            if offer["type"] == "show":
                act(game, "show", card=offer["card"][0])
        window.shows("#do-end_turn")

        window.press("#tab-notebook")
        window.press("#note-rope-envelope")
        window.wait_for("document.querySelector('#notes-state').textContent === 'Saved'")
        window.press("#tab-board")

        window.press("#open-accuse")
        window.shows("dialog #review")
        for theme, colour in SURFACES.items():
            window.evaluate(f"document.documentElement.dataset.theme = '{theme}'")
            dialog = "getComputedStyle(document.querySelector('dialog'))"
            assert window.evaluate(f"{dialog}.backgroundColor") == colour
        for each in (*(f"#accuse-{card}" for card in envelope), "#review", "#do-accuse"):
            window.press(each)
        window.shows(".ending .solution .card")
        window.wait_for("!document.querySelector('dialog').offsetHeight")
    assert view_of(game)["winner"] == "scarlett"
