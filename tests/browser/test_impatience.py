"""Tapping twice, pressing Back and losing the connection, as people do."""

from playwright.sync_api import expect

from tests.support.site import PASSWORD

from .players import PHONE


def slow_link(page):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", {"offline": False, "latency": 400, **speeds})


def tap_twice(button):
    button.evaluate("(it) => { it.click(); setTimeout(() => it.click(), 150); }")


def lose_the_next_answer(page, address):
    page.route(address, lambda route: (route.fetch(), route.abort()), times=1)


def jot(page, text):
    page.locator("#notes-text").press("Control+End")
    with page.expect_response("**/notes/text/"):
        page.keyboard.type(text)
    expect(page.locator("#notes-state")).to_have_text("Saved")


def test_two_taps_sign_up_once_make_one_table_and_add_one_bot(visitor):
    page = visitor(**PHONE).page
    page.goto("/accounts/signup/")
    slow_link(page)
    page.get_by_label("Name").fill("Hasty")
    for label in ("Password", "Password (again)"):
        page.get_by_label(label, exact=True).fill(PASSWORD)
    tap_twice(page.get_by_role("button", name="Sign up"))
    tap_twice(page.locator("#new-table"))
    page.get_by_text("Add a bot", exact=True).click()
    expect(page.locator("#add-easy")).to_be_visible()
    page.wait_for_function("() => typeof submissions !== 'undefined'")
    tap_twice(page.locator("#add-easy"))
    expect(page.locator(".places .taken")).to_have_count(2)
    page.reload()
    expect(page.locator(".places .badge")).to_have_text(["you", "host", "Easy"])
    page.goto("/")
    expect(page.locator("#mine li")).to_have_count(1)


def test_a_message_whose_answer_was_lost_is_posted_once(visitor, people, new_game):
    page = visitor(people[0]).open_game(new_game()).page
    page.locator("#tab-chat").click()
    lose_the_next_answer(page, "**/chat/")
    page.locator("#chat-text").fill("yes")
    page.locator("#chat-send").click()
    expect(page.locator("#toast")).to_contain_text("has not answered yet")
    for count in (1, 2):
        page.locator("#chat-text").fill("yes")
        page.locator("#chat-send").click()
        expect(page.locator("#chat-text")).to_have_value("")
        expect(page.locator("#messages p")).to_have_count(count)


def test_a_page_brought_back_does_not_overwrite_later_jottings(visitor, people, new_game):
    game, ada = new_game(), visitor(people[0])
    page = ada.open_game(game).page
    jot(page, "first")
    page.goto("/")
    ada.open_game(game)
    jot(page, " second")
    page.go_back()
    page.go_back()
    jot(page, "!")
    page.reload()
    expect(page.locator("#notes-text")).to_have_value("first second!")


def test_undo_brings_back_overwritten_text_and_counts_once_over_a_bad_line(
    visitor, people, new_game
):
    page = visitor(people[0]).open_game(new_game()).page
    text, ink = page.locator("#notes-text"), page.locator(".grid .ink")
    for cell in ("#note-rope-white", "#note-plum-white"):
        page.locator(cell).click()
    jot(page, "Bo bluffs")
    with page.expect_response("**/notes/text/"):
        text.fill("oops")
    page.locator("#undo").click()
    expect(text).to_have_value("Bo bluffs")
    page.get_by_role("button", name="Change them back").click()
    expect(text).to_have_value("oops")

    page.context.set_offline(True)
    page.locator("#undo").click()
    expect(page.locator("#toast")).to_contain_text("as soon as there is")
    lose_the_next_answer(page, "**/notes/")
    page.context.set_offline(False)
    expect(page.locator("#notes-state")).to_have_text("Saved")
    page.reload()
    expect(text).to_have_value("Bo bluffs")
    expect(ink).to_have_count(2)


def test_long_jottings_from_an_offline_device_are_kept(visitor, people, new_game):
    game = new_game()
    laptop, phone = (visitor(people[0]).open_game(game).page for _ in range(2))
    phone.context.set_offline(True)
    phone.locator("#notes-text").fill("縄" * 4000)
    with laptop.expect_response("**/notes/text/"):
        laptop.locator("#notes-text").fill("館" * 4000)
    phone.context.set_offline(False)
    for page in (phone, laptop):
        expect(page.locator("#notes-text")).to_have_value("縄" * 4000 + "\n" + "館" * 4000)
        expect(page.locator("#notes-full")).to_be_visible()
    phone.locator("#notes-text").press("Control+End")
    phone.keyboard.press("Backspace")
    expect(laptop.locator("#notes-text")).to_have_value("縄" * 4000 + "\n" + "館" * 3999)


def test_the_grid_takes_marks_again_once_why_is_no_longer_offered(visitor, people, new_game):
    ada = visitor(people[0]).open_game(new_game(help="solver"))
    ada.take_pen("why")
    page = ada.page
    page.locator("#tab-menu").click()
    page.locator("#help-recorded").click()
    expect(page.locator(".likeliest")).to_have_count(0)
    page.locator("#note-rope-white").click()
    expect(page.locator("#note-rope-white .ink")).to_have_count(1)


def test_quick_arrow_keys_lose_no_step_and_do_not_change_the_seat(visitor, people, new_game, act):
    game = new_game(rules={"dice": 0})
    for room in ("lounge", "dining-room", "ballroom"):
        act(game, "move", to=room)
        act(game, "end_turn")
    for seat in ("white", "mustard"):
        act(game, "resign", seat=seat)
    page = visitor(people[0]).page
    page.goto(f"/games/{game}/replay/")
    page.locator("#as").focus()
    page.select_option("#as", "mustard")
    page.wait_for_url("**as=mustard")
    slow_link(page)
    for key in ["ArrowRight"] * 6 + ["ArrowLeft"]:
        page.keyboard.press(key)
    expect(page.locator('label[for="at"]')).to_have_text("Step 6 of 9")
    expect(page.locator("#as")).to_have_value("mustard")
