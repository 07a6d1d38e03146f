"""One tablet, passed round: what only a browser can show."""

import pytest
from playwright.sync_api import expect

from .inspection import against_small_screens, against_wcag
from .players import PHONE, SET_HIDDEN, Player, Thumb

SECRETS = "#hand, #marks, .secret"


@pytest.fixture
def shared_game(site, people):
    """Ada goes first as Scarlett, and Maya is Mustard."""

    def start(player):
        lobby = site.api(
            people[0]["token"], "lobbies", {"edition": "classic", "rules": {"dice": 0}}
        )
        player.page.goto(f"/lobbies/{lobby[1]['id']}/?sharing")
        for name in ("Maya", "Leo"):
            player.page.get_by_label("Their name").fill(name)
            player.press("#add-sharer")
            expect(player.page.locator(".places")).to_contain_text(name)
            expect(player.page.get_by_label("Their name")).to_be_empty()
        player.press("#start")
        expect(player.page.get_by_role("heading", name="Pass to Ada")).to_be_visible()
        return player.page

    return start


def lift(player, seat):
    player.press(f"#lift-{seat}")
    player.page.locator("#marks").wait_for(state="attached")
    player.page.wait_for_load_state()


def play_a_turn(player):
    player.take({"type": "move", "to": "lounge"})
    player.take({"type": "suggest", "suspect": "plum", "weapon": "rope"})
    player.press('[data-step="finish"] #do-end_turn')


def test_no_tab_and_no_lost_connection_brings_back_the_last_player(visitor, people, shared_game):
    tablet = visitor(people[0], Thumb, **PHONE, reduced_motion="reduce")
    page, pushed = shared_game(tablet), []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda data: pushed.append(data))
    )
    lift(tablet, "scarlett")
    other = page.context.new_page()
    other.goto(page.url)
    other.evaluate(SET_HIDDEN, True)
    expect(other.locator("#hand")).to_be_hidden()

    play_a_turn(tablet)
    for tab in (page, other):
        expect(tab.get_by_role("heading", name="Pass to Maya")).to_be_visible()
        expect(tab.locator(SECRETS)).to_have_count(0)
    other.close()
    assert "<!--invalidate-->" in pushed
    assert [text for text in pushed if "<!--update" in text] == []

    lift(tablet, "mustard")
    expect(page.locator("#recap")).to_contain_text("Ada suggested")
    tablet.press("#tab-notebook")
    page.context.set_offline(True)
    cell = '#marks [name=cell][value="rope:envelope"]'
    tablet.press(cell)
    tablet.press("#lower")
    expect(page.locator("#marks")).to_be_hidden()
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name="Pass to Maya")).to_be_visible()

    lift(tablet, "white")
    expect(page.locator(f"{cell} .ink")).to_have_count(0)
    tablet.press("#lower")
    lift(tablet, "mustard")
    expect(page.locator(f"{cell} .ink")).to_have_count(1)


def test_without_scripts_back_does_not_bring_back_the_last_player(visitor, people, shared_game):
    tablet = visitor(people[0], Player, java_script_enabled=False)
    page = shared_game(tablet)
    lift(tablet, "scarlett")
    play_a_turn(tablet)
    for _ in range(3):
        expect(page.get_by_role("heading", name="Pass to Maya")).to_be_visible()
        expect(page.locator(SECRETS)).to_have_count(0)
        page.go_back()
    lift(tablet, "mustard")
    tablet.press("#lower-plainly")
    expect(page.locator(SECRETS)).to_have_count(0)


def test_axe_finds_nothing_and_all_fits_a_phone(visitor, people, shared_game):
    tablet = visitor(people[0], Thumb, **PHONE, reduced_motion="reduce")
    page = shared_game(tablet)

    def stops():
        yield "the curtain", page
        lift(tablet, "mustard")
        tablet.press("#tab-menu")
        tablet.press("#own-phone")
        link = page.locator("#phone-link").input_value()
        yield "the link", page
        page.goto(link[link.index("/phone/") :])
        yield "where it leads", page

    for stop in stops():
        assert against_wcag([stop]) + against_small_screens([stop]) == []
