"""An evening from a link: guests, the television, the scenes, and the lone player's shortcuts."""

import pytest
from playwright.sync_api import expect

from games.rules import SUSPECTS
from tests.support.director import Director

from .players import PHONE, Thumb

SHORT_PHONE = {**PHONE, "viewport": {"width": 360, "height": 640}}
# Record what the page would have shown and said, in order.
WATCH = """() => {
  window.seen = [];
  navigator.vibrate = () => seen.push("buzz");
  new MutationObserver((changes) => changes.forEach(({ target, addedNodes }) => {
    if (target.matches?.("#backdrop [data-beat].in")) seen.push(target.dataset.beat);
    if (target.id === "announcer" && /wrong/.test(addedNodes[0]?.textContent)) seen.push("said");
  })).observe(document.body, { subtree: true, childList: true, attributeFilter: ["class"] });
}"""
IN_VIEW = """(selector) => {
  const [box, stage, tray] = [selector, ".stage", ".tray"]
    .map((each) => document.querySelector(each).getBoundingClientRect());
  return box.top >= stage.top - 1 && box.bottom <= tray.top + 1
    && box.left >= 0 && box.right <= innerWidth;
}"""
CUT_SHORT = """() => [...document.querySelectorAll(".seats bdi, .card > span, .verdict")]
  .filter((e) => e.scrollWidth > e.clientWidth + 1 && e.clientWidth).map((e) => e.textContent)"""


def test_a_guest_and_a_television_follow_a_table_into_its_game(visitor, people):
    host, tv = visitor(people[0]).page, visitor().page
    gran = visitor(kind=Thumb, **SHORT_PHONE)
    host.goto("/")
    host.locator("#new-table").click()
    host.locator("#more-opener").click()
    host.get_by_role("button", name="Show it on a TV").click()
    tv.goto("/tv/")
    tv.get_by_label("Type the code here").fill(host.locator("#screen-code").inner_text())
    tv.keyboard.press("Enter")
    gran.page.goto(host.locator("#invitation-link").input_value())
    gran.page.get_by_label("Your name").fill("grandpa")
    gran.page.get_by_role("button", name="Sit down").dblclick()
    expect(tv.locator(".company .taken")).to_have_text(["Ada", "grandpa"])
    host.locator("#rules-opener").click()
    host.get_by_role("button", name="No dice").click()
    expect(gran.page.locator("#line .changed").last).to_have_text("No dice")
    host.select_option("#first", "mustard")
    host.get_by_role("button", name="Start the game").click()

    expect(gran.page.locator(".scene")).to_contain_text("These are your cards")
    gran.page.reload()
    expect(gran.page.locator(".scene")).to_have_count(0)
    gran.take({"type": "move", "to": "lounge"})
    expect(gran.page.locator("#spotlight")).to_contain_text("You looked at the card in the Lounge")
    for card in ("plum", "rope"):
        assert gran.page.evaluate(IN_VIEW, ".board")
        gran.pick("suggest", card)
    expect(tv.locator("#stage")).to_contain_text("grandpa suggested Professor Plum")

    host.goto(f"{host.url}?tab=menu")
    host.get_by_role("button", name="Stop showing it").click()
    expect(tv.get_by_role("heading")).to_have_text("The show is over")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_envelope_is_opened_before_anything_gives_the_result(
    visitor, people, new_game, view_of, act, motion
):
    game = new_game()
    suspect, weapon, room = Director([view_of(game, seat) for seat in SUSPECTS[:3]]).envelope
    page = visitor(people[1], reduced_motion=motion).open_game(game).page
    page.evaluate(WATCH)
    page.clock.install()
    act(game, "accuse", suspect=suspect, weapon=weapon, room="hall" if room != "hall" else "study")
    expect(page.locator("#backdrop .outcome")).to_be_attached()
    assert page.evaluate("document.elementFromPoint(100, 70).closest('#backdrop') !== null")
    assert (page.evaluate("document.getAnimations().length") == 0) or motion != "reduce"
    page.clock.run_for(10_000)
    page.wait_for_function("seen.length === 6")
    seen = page.evaluate("seen")
    assert (seen[:4], set(seen[4:])) == (["turned"] * 3 + ["wrong"], {"said", "buzz"})

    act(game, "roll")
    page.reload()
    expect(page.locator(".scene")).to_have_count(0)
    with page.expect_response(lambda sent: "accusation=" in (sent.request.post_data or "")):
        page.locator("#wrong").get_by_role("button", name="Got it").click()
    page.reload()
    expect(page.locator(".wrong-accusation")).to_have_count(0)
    act(game, "accuse", suspect=suspect, weapon=weapon, room=room)
    expect(page.locator("#backdrop .scene")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".scene")).to_have_count(0)
    expect(page.locator("#all-cards")).to_contain_text("Ada accused these, and was wrong.")


def test_alone_the_page_sends_a_forced_answer_but_among_people_it_asks(
    site, visitor, people, question
):
    game, _weapon = question()
    assert visitor(people[1]).open_game(game).page.locator(".forced").count() == 0
    token, options = people[2]["token"], {"bot_pace": "instant", "rules": {"dice": 0}}
    for _ in range(40):
        lobby = site.api(token, "lobbies", {"edition": "classic", **options})[1]["id"]
        site.api(token, f"lobbies/{lobby}/bots", {"level": "easy"})
        game = site.api(token, f"lobbies/{lobby}/start", {"first": "mustard"})[1]["game"]
        while (view := site.api(token, f"games/{game}")[1])["waiting_for"] == "mustard":
            pass
        if view["actions"] and len(view["actions"][0].get("card", ())) == 1:
            break
    expect(visitor(people[2]).open_game(game).page.locator("#log")).to_contain_text("You showed")


def test_six_seats_fit_a_small_phone_and_the_enlarged_board_follows_the_move(
    visitor, people, new_game, act
):
    game = new_game(players=6, rules={"dice": 0})
    ada = visitor(people[0], Thumb, reduced_motion="reduce", **SHORT_PHONE).open_game(game)
    ada.press("#enlarge")
    assert ada.page.locator(".board").bounding_box()["width"] / 25 > 30
    act(game, "move", to="lounge")
    ada.wait_for_version(2)
    assert ada.page.evaluate(CUT_SHORT) == []
    act(game, "end_turn")
    act(game, "move", to="dining-room")
    act(game, "end_turn")
    ada.wait_for_version(5)
    assert ada.page.evaluate(IN_VIEW, ".token.white")
