"""The `tries` house rule, from the engine to the review."""

from random import Random

import pytest

from games import deduction
from games.bots.levels import BOTS
from games.deduction.positions import position_of
from games.models import Actor, Seat
from games.services.play import reviews
from tests.support.site import HANDS, StoredGame, refusal
from tests.support.table import ENVELOPE, arranged, classic, modern

WRONG = ("plum", "wrench", "hall")


def test_a_first_wrong_accusation_is_heard_by_all_shows_nothing_and_only_ends_the_turn():
    table = classic(tries=2)
    table.accuse(*WRONG)
    mine, theirs = table.view("scarlett"), table.view(None)
    assert (mine["turn"], mine["envelope"], table.state.out) == ("mustard", None, frozenset())
    assert mine["events"][-2:] == theirs["events"][-2:]
    assert "envelope" not in deduction.recorded(mine).holders.values()
    assert [f.cards for f in position_of(theirs).facts if f.type == "not_solution"] == [WRONG]


def test_each_seat_has_its_own_spare_try_and_the_second_is_the_last():
    table = classic(tries=2)
    for _seat in table.state.seats:
        table.accuse(*WRONG)
    assert not table.state.out
    table.accuse(*WRONG)
    assert (table.state.out, table.view("scarlett")["envelope"]) == ({"scarlett"}, list(ENVELOPE))


def test_the_second_try_needs_no_new_journey_to_the_centre():
    table = modern(tries=2, dice=0).put(scarlett="garage")
    table.do("move", to="centre")
    table.do("accuse", suspect="plum", weapon="wrench", room="garage")
    table.skip_to("scarlett")
    assert "accuse" in table.choices()


def test_there_are_one_or_two_and_a_rated_game_has_one(ada):
    for options, code in (({"rules": {"tries": 3}}, "bad_value"), ({"rated": True}, "rated_rules")):
        asked = {"edition": "classic", "rules": {"tries": 2}, **options}
        assert refusal(ada.api("lobbies", asked)) == (422, code)


@pytest.mark.parametrize("level", ["easy", "medium", "expert"])
def test_bots_play_on_after_their_seat_has_missed(level):
    table, chance = classic(tries=2, dice=0), Random(1)
    for _seat in table.state.seats:
        table.accuse(*WRONG)
    while not table.state.over:
        action = BOTS[level](table.view(table.state.waiting_for), chance).action()
        assert tuple(action.values()) != ("accuse", *WRONG)
        table.do(action.pop("type"), **action)
    assert table.state.winner


@pytest.mark.slow
def test_pages_the_record_and_the_review_tell_of_a_miss_and_then_a_win(trio, ada, bo):
    game = StoredGame(trio, arranged("classic", holds=HANDS, dice=0, tries=2))
    named = dict(zip(("suspect", "weapon", "room"), WRONG, strict=True))
    assert "first of your two tries" in ada.post(f"{game.url}accuse/", review=1, **named).text
    answer = ada.post(f"{game.url}actions/", version=1, type="accuse", **named).text
    assert "Wrong! You have one try left." in answer
    assert "they have one try left" in bo.read(game.url)
    for _other in trio[1:]:
        game.skip(Actor.CLOCK)
    assert "your last try" in ada.post(f"{game.url}accuse/", review=1, **named).text
    game.accuse()
    reviews.review_due()
    review = ada.read(f"{game.url}review/")
    assert ("Won on a" in review, "Went out" in review) == (True, False)
    assert "one try left" in bo.read(f"{game.url}replay/", at=2)
    record = ada.api(f"games/{game.id}/record").json()
    accused = [event for event in record["events"] if event["type"] == "accused"]
    assert (record["rules"]["tries"], [e.get("stays_in") for e in accused]) == (2, [True, None])
    assert not Seat.objects.exclude(accusation_odds=None).exists()
