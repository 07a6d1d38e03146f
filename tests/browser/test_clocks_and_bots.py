import re

from playwright.sync_api import expect

from .players import PHONE


def test_the_clock_counts_down_and_the_others_can_then_nudge_skip_and_pause(
    visitor, people, new_game
):
    ada, bo = visitor(people[0]), visitor(people[1], **PHONE)
    game = new_game(players=2, turn_seconds=10)
    for player in (ada, bo):
        player.open_game(game)
    expect(ada.page.locator("#delay")).to_contain_text("Your time is up")
    bo.press("#nudge")
    expect(bo.page.locator("#nudge")).to_be_disabled()
    expect(ada.page.locator("#bell [data-unread]")).to_have_text("1")
    bo.press("#skip")
    expect(bo.page.get_by_role("timer")).to_have_text(re.compile(r"0:(10|0\d)"))
    expect(ada.page.locator("#affairs")).to_contain_text("Bo skipped your turn")

    ada.press("#tab-menu")
    ada.press("#propose-pause")
    bo.press("#agree")
    expect(bo.page.locator("#clock")).to_contain_text("Paused until")
    expect(bo.page.locator("#do-roll")).to_be_hidden()
    ada.press("#propose-resume")
    bo.press("#agree")
    bo.press("#do-roll")
    ada.wait_for_version(3)


def test_play_now_starts_a_game_in_which_bots_take_their_turns(visitor, people):
    player = visitor(people[2])
    page = player.page
    page.goto("/")
    page.get_by_role("button", name="Play now").click()
    player.press("#do-roll")
    last_bot = page.locator(".seats li:has(.rival) bdi").last.inner_text()
    page.locator("#targets .move button").first.click()
    expect(page.locator("#log")).to_contain_text(re.compile("Cyrille (walked|entered)"))
    if page.locator("#do-end_turn").count():
        player.press("#do-end_turn")
    expect(page.locator("#log")).to_contain_text(f"{last_bot} rolled")


def test_why_opens_its_reasons_and_leads_to_the_log(visitor, people, question, act):
    game, weapon = question(help="solver")
    act(game, "show", card=weapon)
    player = visitor(people[0], **PHONE).open_game(game)
    player.press("#tab-notebook")
    player.take_pen("why")
    player.press(f"#note-{weapon}-envelope")
    expect(player.page.locator("#dialog-title")).to_contain_text("The envelope cannot hold")
    player.page.get_by_role("link", name="turn 1").click()
    expect(player.page.locator("#log .showed")).to_be_focused()


def test_a_running_clock_is_rewritten_in_place_and_only_when_it_changes(visitor, people, new_game):
    ada = visitor(people[0]).open_game(new_game(players=2, turn_seconds=600))
    changes = ada.page.get_by_role("timer").evaluate("""(face) => new Promise((done) => {
      const seen = [];
      new MutationObserver((records) => {
        seen.push(...records.map((record) => [record.type, face.textContent]));
        if (seen.length > 2) done(seen);
      }).observe(face, { subtree: true, childList: true, characterData: true, attributes: true });
    })""")
    assert {kind for kind, _text in changes} == {"characterData"}
    assert len({text for _kind, text in changes}) == len(changes)
