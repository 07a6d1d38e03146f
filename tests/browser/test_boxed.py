"""The notebook for the boxed game, on a phone at a real table."""

import time

import pytest
from playwright.sync_api import expect

from .inspection import against_small_screens, against_wcag
from .players import PHONE

SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 640}}
HAND = ("Miss Scarlett", "Colonel Mustard", "Candlestick", "Kitchen", "Ballroom", "Lounge")
TEN = "Ada, Bo, Cy, Dárvíz, Эмма, Fenella Featherstonehaugh, Gus, Hal, Ivy, Jo"


def set_up(page, box="Classic, British", players="Ada\nBo\nCy", hand=HAND):
    page.goto("/notebook/new/")
    page.get_by_label(box).check()
    page.get_by_label("Who is playing?").fill(players)
    page.get_by_role("button", name="Next").click()
    for card in hand:
        page.get_by_role("checkbox", name=card, exact=True).first.check()
    page.get_by_label("Work out everything").check()
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#entry")).to_be_visible()
    return page


def tap(page, *names):
    """One tap for each name, once a second tap on the last entry would no longer be ignored."""
    page.wait_for_timeout(550)
    for name in names:
        form = page.locator("#entry")
        radio = form.get_by_role("radio", name=name, exact=True)
        button = form.get_by_role("button", name=name, exact=True)
        (button if button.count() else radio).click()


def entries(page):
    return page.locator("#entries .line p")


def eventually(page, script, argument):
    """`wait_for_function` would take a promise for a yes."""
    for _ in range(100):
        if page.evaluate(script, argument):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"Never true: {script}")


@pytest.fixture
def page(visitor):
    return set_up(visitor(**SMALL_PHONE).page)


def test_a_suggestion_takes_four_taps_or_five_with_the_card_and_can_be_explained(page):
    tap(page, "Professor Plum", "Rope", "Hall", "Cy", "Rope")
    tap(page, "Miss Scarlett", "Rope", "Study", "Cy")
    expect(entries(page)).to_have_text(
        [
            "2. Bo suggested Miss Scarlett, the Rope and the Study. Cy showed a card.",
            "1. Ada suggested Professor Plum, the Rope and the Hall. Bo passed. "
            "Cy showed the Rope.",
        ]
    )
    expect(page.locator("#asker")).to_have_value("p2")
    tap(page, "Miss Scarlett", "Dagger", "Kitchen")
    expect(page.locator("#tip")).to_have_text("Show Miss Scarlett.")
    page.locator("#pens-opener").click()
    page.get_by_label("Why? Explain").check()
    page.locator("#note-c10-p2").click()
    expect(page.locator("#dialog")).to_contain_text("You saw that Cy has the Rope")
    page.get_by_role("link", name="Close").click()
    page.get_by_label("Hide", exact=True).check()
    page.reload()
    expect(page.get_by_text("Rope").locator("visible=true")).to_have_count(0)


def test_the_advice_for_my_room_fills_in_the_form(page):
    tap(page, "Kitchen", "Use these")
    expect(page.locator("#entry [name^=card]:checked")).to_have_count(3)
    expect(page.locator("#tip")).to_contain_text("Kitchen: ask about")


def test_nothing_is_lost_to_a_dropped_connection_a_reload_or_a_second_tap(page):
    address = page.url
    page.route(
        "**/notebook/**", lambda r: r.abort() if r.request.method == "POST" else r.fallback()
    )
    tap(page, "Professor Plum", "Rope", "Hall")
    page.get_by_role("radio", name="Nobody").dblclick()
    expect(page.locator("#entry [name^=card]:checked, [name=shower]:checked")).to_have_count(0)
    tap(page, "Mrs White", "Dagger", "Study", "Cy")
    page.locator("#note-c2-p1").click()
    tap(page, "Mrs Peacock")
    expect(page.locator("#connection")).to_contain_text("Keep this page open")
    page.once("dialog", lambda question: question.accept())
    page.reload()
    expect(page.locator("#unsent li")).to_have_count(2)
    expect(page.locator("#asker")).to_have_value("p2")
    expect(page.get_by_role("radio", name="Mrs Peacock")).to_be_checked()
    page.unroute_all()
    expect(entries(page)).to_have_count(2)
    expect(page.locator("#standing")).to_contain_text("You can accuse!")
    page.goto("/rules/")
    page.go_back()
    assert page.url == address
    expect(entries(page)).to_have_count(2)
    expect(page.locator("#note-c2-p1 .ink")).to_have_accessible_name("my mark: doesn’t have it")


def test_offline_it_reloads_and_entries_can_be_changed_until_signing_out(site, visitor, people):
    page = set_up(visitor(people[1], service_workers="allow", **SMALL_PHONE).page)
    address, waiting = page.url, page.locator("#unsent li")
    tap(page, "Professor Plum", "Rope", "Hall", "Nobody")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    copy = "(await (await caches.match(address))?.text())"
    eventually(page, f"async (address) => {copy}?.includes('You can accuse!')", address)

    site.kill()
    page.goto("/notebook/")
    expect(page.locator("#connection")).to_contain_text("No connection")
    page.locator(".solved").click()
    page.get_by_role("link", name="New game").click()
    expect(page.locator("#toast")).to_contain_text("needs the connection")
    page.locator("#standing").get_by_role("link", name="Change").click()
    expect(page.locator("#changing")).to_be_visible()
    tap(page, "Cy", "Rope")
    expect(page.locator(".solved")).to_be_hidden()
    tap(page, "Mrs White", "Dagger", "Study", "Cy")
    page.wait_for_timeout(550)
    waiting.last.get_by_role("button", name="Remove").click()
    page.reload()
    expect(waiting.last.get_by_role("button", name="Put back")).to_be_visible()
    expect(page.locator("#asker")).to_have_value("p1")

    site.start()
    expect(waiting).to_have_count(0)
    expect(entries(page)).to_contain_text(["Removed: Bo suggested", "Cy showed the Rope."])
    page.locator(".my-menu summary").click()
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url(lambda url: url != address)
    page.wait_for_load_state()
    eventually(page, "async (address) => !(await caches.match(address))", address)


def test_a_refresh_that_finds_its_user_signed_out_lets_the_page_leave(visitor, people):
    page = set_up(visitor(people[4], **SMALL_PHONE).page)
    address = page.url

    def answer_late(route):
        with page.expect_response(lambda found: found.url == address and found.status == 404):
            signed_out = route.fetch(max_redirects=0)
        time.sleep(0.5)
        route.fulfill(response=signed_out)

    page.route("**/accounts/logout/", answer_late)
    page.locator(".my-menu summary").click()
    page.evaluate("() => { setInterval(() => dispatchEvent(new Event('online')), 700); }")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url(lambda url: url != address)


def test_it_works_without_scripts(visitor):
    page = set_up(visitor(java_script_enabled=False).page)
    tap(page, "Professor Plum", "Rope", "Hall", "Cy", "The weapon")
    expect(entries(page)).to_contain_text(["Cy showed the Rope."])
    page.locator("#pens-opener").click()
    page.get_by_label("Why? Explain").check()
    page.locator("#note-c10-p2").click()
    expect(page.locator("main")).to_contain_text("You saw that Cy has the Rope")


def tour(page):
    tap(page, "Professor Plum", "Rope", "Hall", "Cy", "Rope")
    tap(page, "Miss Scarlett", "Rope", "Study", "Me", "Miss Scarlett")
    expect(page.get_by_text("These entries cannot all be true")).to_be_in_viewport()
    yield "clash", page
    page.wait_for_timeout(550)
    page.locator("#standing").get_by_role("link", name="Change entry 2").click()
    expect(page.locator("#seen").get_by_label("Miss Scarlett")).to_be_checked()
    yield "change", page
    tap(page, "Cy", "Save")
    expect(entries(page).first).to_contain_text("Cy showed a card.")
    expect(page.locator("#advice")).to_contain_text("answers still fit")
    page.get_by_text("What to ask in each room").click()
    page.get_by_text("Which card to show").click()
    yield "notebook", page
    page.locator("#pens-opener").click()
    page.get_by_label("Why? Explain").check()
    page.locator("#note-c10-envelope").click()
    expect(page.locator("#dialog")).to_be_visible()
    yield "why", page
    page.goto(page.url.partition("#")[0] + "cards/")
    yield "cards", page
    page.get_by_role("link", name="A card is wrong").click()
    expect(page.get_by_label("Rope")).to_be_visible()
    yield "box", page
    page.goto("/notebook/new/")
    yield "new", page


def test_every_page_is_accessible_and_fits_a_small_phone(page):
    for stop in tour(page):
        assert against_wcag([stop]) + against_small_screens([stop]) == []


def test_ten_players_who_all_must_show_fit_across_a_phone(visitor):
    page = visitor(**SMALL_PHONE).page
    set_up(page, "Master Detective", TEN, ("Miss Peach", "Poison", "Gazebo"))
    page.locator("#hands button").first.click()
    expect(page.locator("#standing")).to_contain_text("Cards in each hand")
    tap(page, "Madame Rose", "Horseshoe", "Studio")
    page.locator('.replies[data-seat="p1"]').get_by_label("Horseshoe").check()
    page.locator('.replies[data-seat="p8"]').get_by_label("Showed a card").check()
    tap(page, "Save")
    expect(entries(page)).to_contain_text(["Bo showed the Horseshoe. Ivy showed a card."])
    expect(page.locator("#advice")).to_contain_text("The odds will come")
    expect(page.locator(".odds")).to_have_count(0)
    assert against_small_screens([("ten", page)]) == []
    name, last = (page.locator(f".grid tbody tr > :{end}-child").first for end in ("first", "last"))
    assert name.bounding_box()["y"] == last.bounding_box()["y"]
