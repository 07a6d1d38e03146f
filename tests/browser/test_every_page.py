"""Every page, in each state that looks different, for axe and for small screens."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from games.rules import SUSPECTS
from tests.support.director import Director

from .players import DESKTOP, PHONE

pytestmark = pytest.mark.slow

WCAG_22_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
NARROWEST = {**PHONE, "viewport": {"width": 320, "height": 568}}

SCROLLS_SIDEWAYS = """() => [...document.querySelectorAll("html, body *")]
  .filter((e) => e.localName === "html" || /auto|scroll/.test(getComputedStyle(e).overflowX))
  .filter((e) => e.scrollWidth > Math.min(e.clientWidth, screen.width) + 1)
  .map((e) => e.localName + "." + e.className)"""
# Squares on the board have the list as their equal, and links in a sentence follow its size.
TOO_SMALL_TO_TAP = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((e) => e.checkVisibility() && !e.closest("#targets, .skip"))
  .filter((e) => getComputedStyle(e).display !== "inline")
  .map((e) => e.closest("label") ?? e)
  .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44)
  .map((e) => e.outerHTML.slice(0, 90) + ` ${e.offsetWidth}x${e.offsetHeight}`)"""


def signed_out_pages(site, people, page):
    code = site.api(people[5]["token"], "lobbies", {"edition": "modern"})[1]["code"]
    owner = re.search(r"/accounts/owner/\S+", site.log.read_text())[0]
    accounts = [f"/accounts/{path}/" for path in ("login", "password/reset", "signup")]
    for path in ("/", "/rules/", "/nowhere/", "/join/?code=x", f"/join/{code}/", owner, *accounts):
        page.goto(path)
        yield path
    page.get_by_label("Name").fill("admin")
    page.get_by_label("Password", exact=True).fill("x")
    page.get_by_label("Password (again)").fill("y")
    page.get_by_role("button", name="Sign up").click()
    page.wait_for_selector(".errorlist")
    yield "a refused sign-up"


def signed_in_pages(site, people, page):
    lobby = site.api(people[0]["token"], "lobbies", {"edition": "modern", "visibility": "public"})[
        1
    ]
    site.api(people[5]["token"], f"lobbies/{lobby['id']}/join", {})
    accounts = [f"/accounts/{path}" for path in ("", "password/change/", "logout/")]
    for path in (*accounts, "/", "/lobbies/", f"/lobbies/{lobby['id']}/", "/lobbies/new/"):
        page.goto(path)
        yield path
    page.get_by_text("House rules").click()
    yield "house rules"


def game_pages(site, people, player, game, view_of, act):
    page, seen = player.page, set()
    director = Director([view_of(game, suspect) for suspect in SUSPECTS])
    player.open_game(game)
    while not (view := view_of(game))["over"]:
        player.wait_for_version(view["version"])
        step = page.locator("[data-step]").get_attribute("data-step")
        if step not in seen:
            seen.add(step)
            yield f"the game, at {step}"
        if step == "roll" and "dialogs" not in seen:
            seen.add("dialogs")
            yield from dialogs(player)
        act(game, **director.choose(view_of(game, view["waiting_for"])))
    assert {"wait", "roll", "move"} <= seen
    page.reload()
    yield "the ending"
    for tab in ("notebook", "log", "chat", "menu"):
        page.goto(f"/games/{game}/?tab={tab}")
        yield tab
    for query in ("at=9", "at=999&as=mustard"):
        page.goto(f"/games/{game}/replay/?{query}")
        yield f"replay {query}"


def dialogs(player):
    page = player.page
    if page.locator("#open-accuse").count():
        player.press("#open-accuse")
        page.wait_for_selector("#review")
        yield "accusing"
        for card in ("plum", "rope", "kitchen"):
            player.pick("accuse", card)
        player.press("#review")
        page.wait_for_selector("#do-accuse")
        yield "confirming"
        page.keyboard.press("Escape")
    player.press("#hide-cards")
    yield "hidden cards"
    player.press("#hide-cards")


@pytest.fixture
def tour(site, visitor, people, new_game, view_of, act, question):
    """Yield a name and the page, at each stop."""

    def stops(edition, **options):
        options["reduced_motion"] = "reduce"
        stranger, ada, bo = (visitor(person, **options) for person in (None, *people[:2]))
        yield from ((name, stranger.page) for name in signed_out_pages(site, people, stranger.page))
        game = new_game(edition, players=6)
        yield from ((name, ada.page) for name in game_pages(site, people, ada, game, view_of, act))
        yield from ((name, ada.page) for name in signed_in_pages(site, people, ada.page))
        asked, weapon = question(players=2, visibility="public")
        yield "being asked, with a recap", bo.open_game(asked).page
        yield "watching", visitor(people[4], **options).open_game(asked).page
        act(asked, "show", card=weapon)
        act(asked, "end_turn")
        act(asked, "move", to="dining-room")
        yield "suggesting", bo.open_game(asked).page
        bo.page.goto(f"/games/{asked}/resign/")
        yield "resigning", bo.page

    return stops


@pytest.mark.parametrize(
    ("theme", "screen", "edition"),
    [
        ("light", DESKTOP, "classic"),
        ("dark", DESKTOP, "modern"),
        ("light", PHONE, "modern"),
        ("dark", PHONE, "classic"),
    ],
    ids=["light-desktop", "dark-desktop", "light-phone", "dark-phone"],
)
def test_axe_finds_nothing_against_wcag_22_aa(tour, theme, screen, edition):
    axe, findings = Axe(), []
    for name, page in tour(edition, color_scheme=theme, **screen):
        for violation in axe.run(page, options=WCAG_22_AA).response["violations"]:
            findings.append((name, violation["id"], violation["nodes"][0]["html"][:200]))
    assert findings == []


@pytest.mark.parametrize(
    ("screen", "edition"), [(NARROWEST, "classic"), (PHONE, "modern")], ids=["320", "390"]
)
def test_nothing_scrolls_sideways_and_every_control_is_44_pixels(tour, screen, edition):
    faults = []
    for name, page in tour(edition, **screen):
        faults += [(name, fault) for fault in page.evaluate(SCROLLS_SIDEWAYS)]
        faults += [(name, fault) for fault in page.evaluate(TOO_SMALL_TO_TAP)[:3]]
    assert faults == []
