"""What a page does when its scripts, a tap or somebody else's move come late."""

import re
import time

from playwright.sync_api import expect

from .players import PHONE

# As Safari does, it grants a wake lock only on a tap.
WAKE_LOCK = """{
  const request = async () => {
    if (!["click", "keyup"].includes(window.event?.type)) throw new Error("NotAllowedError");
    return { released: false };
  };
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
}"""
CARDS = ("plum", "rope", "hall")


def test_hide_covers_the_hand_before_the_scripts_have_run(visitor, people, new_game):
    page, held = visitor(people[0], **PHONE).open_game(new_game()).page, []
    page.get_by_label("Hide my cards").check()
    # A tab of its own, since a browser may restore a reloaded page's switches.
    address, page = page.url, page.context.new_page()
    page.route(re.compile("/table-bundle"), lambda route: held.append(route))
    page.goto(address, wait_until="commit")
    page.wait_for_selector("#dialog", state="attached")
    expect(page.locator("#hide-cards")).not_to_be_checked()
    seen = "(all) => all.filter((it) => it.checkVisibility({ opacityProperty: true })).length"
    assert page.locator("#hand .card").count() > 0
    assert page.locator("#hand .card").evaluate_all(seen) == 0
    held[0].continue_()
    expect(page.locator("#hide-cards")).to_be_checked()
    expect(page.locator("#actions")).to_have_css("opacity", "1")


def test_a_second_tap_that_is_handed_over_late_still_does_nothing(
    visitor, people, new_game, view_of
):
    game = new_game()
    page = visitor(people[0], **PHONE).open_game(game).page
    session, box = page.context.new_cdp_session(page), page.locator("#do-roll").bounding_box()
    spot = {"x": box["x"] + 30, "y": box["y"] + box["height"] / 2}
    page.evaluate(
        "document.addEventListener('click', () => { window.taps = (window.taps ?? 0) + 1 })"
    )

    def tap(when):
        for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": when}
            session.send("Input.dispatchTouchEvent", event)

    tap(first := time.time())
    expect(page.locator("#do-roll, .shield")).to_have_count(0)
    for when in (first + 0.4, time.time() + 1):
        tap(when)
    page.wait_for_function("() => taps > 1")
    assert page.evaluate("taps") == 2


def test_an_accusation_outlasts_a_resignation_and_a_refusal(visitor, people, new_game, act):
    game = new_game()
    ada = visitor(people[0]).open_game(game)
    ada.press("#open-accuse")
    for card in CARDS:
        ada.pick("accuse", card)
    ada.press("#review")
    # As if the resignation had come just before the press.
    ada.page.locator("dialog [name=version]").evaluate("(it) => { it.value = 0; }")
    ada.press("#do-accuse")
    expect(ada.page.locator("#toast")).to_contain_text("did not count")
    ada.press("#open-accuse")
    expect(ada.page.locator("dialog :checked")).to_have_count(3)
    ada.press("#review")
    expect(ada.page.locator("#do-accuse")).to_be_visible()
    ada.wait_for_version(act(game, "resign", seat="white")["version"])
    ada.press("#do-accuse")
    expect(ada.page.locator("#log")).to_contain_text("accused Professor Plum with the Rope")


def test_the_big_screen_asks_for_a_tap_where_it_needs_one_to_stay_awake(site, visitor, people):
    token, page = people[0]["token"], visitor().page
    lobby = site.api(token, "lobbies", {"edition": "cottage"})[1]
    page.add_init_script(WAKE_LOCK)
    page.goto(site.api(token, f"lobbies/{lobby['id']}/screen", {})[1]["url"])
    page.get_by_role("button", name="Keep this screen awake").click()
    expect(page.locator("#stay-awake")).to_be_hidden()
