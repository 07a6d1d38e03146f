from playwright.sync_api import expect

from games.rules import SUSPECTS
from tests.support.director import Director

from .inspection import against_small_screens, against_wcag
from .players import PHONE


def test_a_wrong_accuser_is_told_why_and_then_how_close_everyone_was_with_no_reload(
    visitor, people, new_game, view_of, act
):
    game = new_game()
    suspect, weapon, room = Director([view_of(game, seat) for seat in SUSPECTS[:3]]).envelope
    page = visitor(people[0], reduced_motion="reduce", **PHONE).open_game(game).page
    act(game, "accuse", suspect=suspect, weapon=weapon, room="hall" if room != "hall" else "study")
    # Sooner than the heartbeat, which would bring it too.
    expect(page.locator("#why-wrong .why-wrong")).to_be_attached(timeout=15_000)

    act(game, "accuse", suspect=suspect, weapon=weapon, room=room)
    expect(page.locator(".closeness li")).to_have_count(3)
    while page.locator("#backdrop .scene").count():
        page.keyboard.press("Escape")
    expect(page.locator(".own-miss")).to_be_in_viewport(ratio=1)
    expect(page.locator("#status")).to_be_hidden()
    expect(page.locator(".stars .earned")).to_have_count(1)
    stops = [("the ending", page)]
    assert against_wcag(stops) + against_small_screens(stops) == []
