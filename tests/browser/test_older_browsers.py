"""The scripts that stand in for what older browsers lack, against the real thing in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.servers import eventually

from .players import DESKTOP, PHONE

WITHOUT_HAS = """{
  const supports = CSS.supports;
  CSS.supports = (test) => !test.includes(":has(") && supports(test);
}"""
LOOKS = """() => {
  const steady = document.querySelectorAll("main *:not(#announcer *, .shield, #clock, #clock *)");
  const names = ["display", "visibility", "color", "backgroundColor", "width", "height"];
  return [...steady].map((each) => names.map((name) => getComputedStyle(each)[name]).join());
}"""
RULES = """() => [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])
  .map((rule) => rule.cssText).join().replaceAll("selector(:has(", "")"""


@pytest.mark.release
@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_game_looks_the_same_without_has(screen, visitor, people, new_game, act):
    game = new_game(players=6, rules={"dice": 0})
    current, older = (visitor(people[0], reduced_motion="reduce", **screen) for _ in range(2))
    older.page.add_init_script(WITHOUT_HAS)
    for each in (current, older):
        each.open_game(game)
    expect(older.page.locator("html")).to_have_css("opacity", "1")
    assert ":has(" in current.page.evaluate(RULES)
    assert ":has(" not in older.page.evaluate(RULES)

    def compare():
        def same():
            return older.page.evaluate(LOOKS) == current.page.evaluate(LOOKS)

        eventually(same, "the two pages to look the same", 30)

    compare()
    version = act(game, "move", to="lounge")["version"]
    for each in (current, older):
        each.wait_for_version(version)
    for control in ("#suggest-plum", "#hide-cards", "#tab-chat", "#tab-menu"):
        for each in (current, older):
            each.press(control)
        compare()


@pytest.mark.django_db
def test_the_policy_lets_older_firefox_place_the_board_and_others_add_no_style_element(client):
    directives = client.get("/rules/")["Content-Security-Policy"].split("; ")
    assert {"style-src 'self' 'unsafe-inline'", "style-src-elem 'self'"} <= set(directives)
