"""A whole game and the pages round it, in each language, on a phone 360 pixels wide."""

import pytest

from games.rules import CLASSIC, SUSPECTS
from tests.support.director import Director

from .inspection import SCROLLS_SIDEWAYS
from .players import PHONE

SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 740}, "reduced_motion": "reduce"}
LONG_NAMES = {
    card: f"{letter}benteuerspielplatzwarts"
    for card, letter in zip([*CLASSIC.cards, "victim"], "ABCDEFGHIJKLMNOPQRSTUV", strict=True)
}
# Words that leave their button or cell, unless they are cut short with an ellipsis.
SPILLS = """() => [...document.querySelectorAll("a, button, label, summary, th, td, h1, h2")]
  .filter((e) => e.checkVisibility() && e.clientWidth > 1 && !e.matches(".skip, .brand"))
  .filter((e) => e.innerText.trim() && e.scrollWidth > e.clientWidth + 2)
  .filter((e) => getComputedStyle(e).textOverflow !== "ellipsis")
  .map((e) => `${e.localName}.${e.className}: ${e.innerText.slice(0, 40)}`)"""
SPLIT_WORDS = r"""() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), split = new Set();
  for (let text; (text = texts.nextNode()); ) {
    if (text.parentElement.closest("svg, textarea, .unseen")) continue;
    for (const word of text.data.matchAll(/\p{L}+/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (range.getClientRects().length > 1) split.add(word[0]);
    }
  }
  return [...split];
}"""


def pages_for_anyone(page):
    for path in ("/", "/rules/", "/learn/", "/tv/", "/accounts/signup/", "/daily/past/", "/daily/"):
        page.goto(path)
        # The page that waits for a case has a heading too.
        page.wait_for_selector(".grid" if path == "/daily/" else "main h1")
        yield path
    for press in ("#hint button", "details:has([action$='give-up/']) summary", ".danger"):
        page.locator(press).first.click()
        page.wait_for_load_state()
    page.wait_for_selector("#share-line")
    yield "the daily case, given up"
    page.goto("/notebook/new/")
    page.locator("[name=box]").first.check()
    page.locator("[name=players]").fill("Ada, Bo, Cy")
    yield "a new notebook"
    page.locator("#start .primary").click()
    for index in (0, 1, 6, 12, 13, 14):
        page.locator("#my-cards [name=hand]").nth(index).check()
    yield "its cards"
    page.locator("#my-cards .primary").click()
    page.wait_for_selector("#entry")
    yield "the notebook for the boxed game"
    page.goto("/learn/")
    page.locator("#learn").click()
    page.wait_for_selector(".coach")
    yield "the first case"


def pages_for_a_player(page, lobby):
    table = f"/lobbies/{lobby}/"
    settings = ("/accounts/", "/accounts/data/", "/accounts/time-off/", "/notices/settings/")
    for path in ("/", table, f"{table}cast/", "/players/Ada/", "/leaderboard/", *settings):
        page.goto(path)
        page.evaluate("document.querySelectorAll('main details').forEach((e) => (e.open = true))")
        yield path


def whole_game(player, game, view_of, act):
    page, seen = player.page, set()
    director = Director([view_of(game, suspect) for suspect in SUSPECTS[:3]])
    player.open_game(game)
    while not (view := view_of(game))["over"]:
        player.wait_for_version(view["version"])
        step = page.locator("[data-step]").get_attribute("data-step")
        if step not in seen:
            seen.add(step)
            player.skip_scenes()
            yield f"the game, at {step}"
            if step == "roll":
                yield from in_mid_game(player, game)
        act(game, **director.choose(view_of(game, view["waiting_for"])))
    assert {"wait", "roll", "move"} <= seen
    page.reload()
    yield "the ending"
    for path in ("?tab=log", "?tab=chat", "replay/?at=9"):
        page.goto(f"/games/{game}/{path}")
        yield path
    page.goto(f"/games/{game}/review/")
    page.wait_for_selector("main details")
    page.evaluate("document.querySelectorAll('main details').forEach((e) => (e.open = true))")
    yield "the review"


def in_mid_game(player, game):
    page = player.page
    for path in ("accuse/", "?tab=menu", "?tab=notebook"):
        page.goto(f"/games/{game}/{path}")
        yield path
    player.take_pen("why")
    player.press("[id$=-envelope]:has(.filled)")
    page.wait_for_selector("#dialog-title")
    yield "why"
    player.open_game(game)


@pytest.fixture
def tour(site, visitor, people, new_game, view_of, act):
    def stops(language, names):
        stranger, ada = (
            visitor(each, locale=language, **SMALL_PHONE) for each in (None, people[0])
        )
        game = new_game(help="solver", names=names)
        yield from ((name, ada.page) for name in whole_game(ada, game, view_of, act))
        lobby = site.api(people[0]["token"], "lobbies", {"edition": "classic", "names": names})[1]
        yield from ((name, ada.page) for name in pages_for_a_player(ada.page, lobby["id"]))
        if not names:
            yield from ((name, stranger.page) for name in pages_for_anyone(stranger.page))

    return stops


def broken_layout(page):
    """A name of 24 letters has to be split somewhere. No other word may be."""
    split = [word for word in page.evaluate(SPLIT_WORDS) if word not in LONG_NAMES.values()]
    return page.evaluate(SCROLLS_SIDEWAYS) + page.evaluate(SPILLS) + split


@pytest.mark.parametrize(
    ("language", "names"),
    [("de", {}), ("es", {}), ("fr", {}), ("en-us", LONG_NAMES)],
    ids=["de", "es", "fr", "long names"],
)
@pytest.mark.release
def test_no_long_word_breaks_the_layout(tour, language, names):
    faults = []
    for name, page in tour(language, names):
        assert page.locator("html").get_attribute("lang") == language
        faults += [(name, fault) for fault in broken_layout(page)[:3]]
    assert faults == []


def test_a_word_that_spills_is_found(visitor):
    page = visitor(**SMALL_PHONE).page
    page.goto("/")
    page.locator("#play-now").evaluate("(e) => (e.style = 'width: 1em; white-space: nowrap')")
    assert [fault for fault in broken_layout(page) if fault.startswith("button")]
    page.locator("h1").evaluate("(e) => (e.textContent = 'Long'.repeat(20))")
    assert "Long" * 20 in broken_layout(page)


def test_the_daily_notebook_has_room_for_the_longest_german_names(visitor):
    page = visitor(locale="de", **SMALL_PHONE).page
    page.goto("/daily/")
    page.locator(".grid th", has_text="Arbeitszimmer").wait_for()
    assert broken_layout(page) == []
