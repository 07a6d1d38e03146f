"""A game's marks and jottings wait in the browser until the site has them."""

from playwright.sync_api import expect


def write_with_no_connection(player):
    player.page.route("**/notes/**", lambda route: route.abort())
    for cell in ("rope-white", "hall-white", "rope-white", "plum-white"):
        player.press(f"#note-{cell}")
    player.press("#undo")
    player.page.get_by_label("My own notes").fill("in a tunnel")
    player.page.get_by_label("My own notes").blur()
    expect(player.page.locator("#notes-state")).to_contain_text("Not saved yet")


def test_they_survive_a_reload(visitor, people, new_game):
    game = new_game()
    ada = visitor(people[0]).open_game(game)
    write_with_no_connection(ada)
    ada.page.reload()
    expect(ada.page.locator(".ink")).to_have_text(["✓", "✕"])
    ada.page.get_by_label("My own notes").press("Control+End")
    ada.page.keyboard.type(", and out")
    ada.page.unroute("**/notes/**")
    other = visitor(people[0]).open_game(game).page
    expect(other.get_by_label("My own notes")).to_have_value("in a tunnel, and out")
    expect(other.locator(".ink")).to_have_text(["✓", "✕"])
    expect(ada.page.locator("#notes-state")).to_have_text("Saved")


def test_text_that_is_saved_while_another_page_is_loading_reaches_it(visitor, people, new_game):
    game, held = new_game(), []
    writer, slow = visitor(people[0]).open_game(game).page, visitor(people[0]).page
    slow.route("**/grid.js*", lambda route: held.append(route))
    slow.goto(f"/games/{game}/", wait_until="commit")
    slow.wait_for_selector("#dialog", state="attached")
    writer.get_by_label("My own notes").fill("just now")
    expect(slow.locator("#saved-text data")).to_have_attribute("value", "just now")
    held[0].continue_()
    expect(slow.get_by_label("My own notes")).to_have_value("just now")


def test_they_are_not_left_for_the_next_person(site, visitor, people, new_game):
    game = new_game()
    player = visitor(people[0]).open_game(game)
    page, stored = player.page, "JSON.stringify(localStorage)"
    write_with_no_connection(player)
    page.goto("/")
    assert "tunnel" in page.evaluate(stored)
    page.unroute("**/notes/**")
    cookie = {"name": "cluedo_session", "value": people[1]["session"], "url": site.url}
    page.context.add_cookies([cookie])
    player.open_game(game).press("#note-study-white")
    expect(page.locator("#notes-state")).to_have_text("Saved")
    expect(page.locator(".ink")).to_have_count(1)
    page.context.clear_cookies()
    page.goto("/")
    assert "tunnel" not in page.evaluate(stored)
