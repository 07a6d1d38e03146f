from random import Random

import pytest

from games.bots import LEVELS, choose
from games.bots.expert.beliefs import beliefs_of
from games.bots.levels import BOTS
from games.bots.simulation import Match
from games.deduction import ENVELOPE
from games.rules import CLASSIC, EDITIONS, fold
from tests.support.table import classic

REFERENCES = [name for name in BOTS if name not in LEVELS and "expert" not in name]


def played(bot, edition, game, **house):
    rules = EDITIONS[edition].house_rules({"cards_in_rooms": True, **house})
    return Match(edition, (bot, bot), 1, house_rules=rules).play(game)[1]


def naming_a_card_that_lies_in_a_room():
    """Nobody answers Scarlett, although only the other two cards are in the envelope."""
    table = classic(players=("scarlett", "mustard"), cards_in_rooms=True)
    hidden = next(
        c
        for room, c in table.state.secrets.room_cards.items()
        if room != "study" and c in CLASSIC.suspects + CLASSIC.weapons
    )
    table.suggest(
        *((hidden, "wrench") if hidden in CLASSIC.suspects else ("plum", hidden)), "study"
    )
    assert table.view("scarlett")["events"][-1]["type"] == "unanswered"
    return table, hidden


@pytest.mark.slow
@pytest.mark.parametrize("edition", ["classic", "modern"])
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_looks_in_the_rooms_and_finishes(level, edition):
    state = fold(played(level, edition, 0))
    assert state.ending in ("solved", "last_player")
    looked = [room for seat, room in state.peeked if seat == state.winner]
    assert len(looked) >= (2 if level == "expert" else 3)


@pytest.mark.parametrize("bot", BOTS)
def test_an_unanswered_suggestion_is_no_proof_while_a_room_is_unseen(bot):
    table, _ = naming_a_card_that_lies_in_a_room()
    assert choose(table.view("scarlett"), bot, Random(0)) == {"type": "end_turn"}


def test_the_expert_allows_for_a_card_that_nobody_showed_being_in_a_room():
    table, hidden = naming_a_card_that_lies_in_a_room()
    chances = beliefs_of(table.view("scarlett"), on_board=True).held[ENVELOPE]
    assert 0.2 < chances[CLASSIC.cards.index(hidden)] < 0.8


@pytest.mark.slow
@pytest.mark.parametrize("bot", REFERENCES)
def test_a_reference_opponent_never_concludes_wrongly(bot):
    for game, (edition, dice) in enumerate([("classic", 1), ("classic", 0), ("modern", 2)] * 4):
        events = played(bot, edition, game, dice=dice)
        assert [event["correct"] for event in events if event.type == "accused"] == [True], game
