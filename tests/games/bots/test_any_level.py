"""What the site relies on, whichever level it seats."""

import json
from dataclasses import replace
from random import Random

import pytest

from games import rules
from games.bots import LEVELS, choose
from games.bots.selfplay import play_game
from games.rules import EDITIONS
from tests.support.random_play import play_randomly, random_table
from tests.support.table import ENVELOPE, classic, modern

HOUSE_RULES = [
    (edition.id, dice, stay)
    for edition in EDITIONS.values()
    for dice in edition.dice_choices
    for stay in (True, False)
]

pytestmark = pytest.mark.parametrize("level", LEVELS)


def decide(table, level, seed=0, **options):
    return choose(table.view(table.state.waiting_for), level, Random(seed), **options)


def take_over(table, level, steps, **options):
    """Let the bot act for every seat, and give the actions that it took."""
    taken = []
    while len(taken) < steps and not table.state.over:
        taken.append(decide(table, level, len(taken), **options))
        fields = dict(taken[-1])
        table.do(fields.pop("type"), **fields)
    return taken


def whole_game(level, edition, dice, stay, seed):
    chance, edition = Random(seed), EDITIONS[edition]
    house = {"dice": dice, "stay_and_suggest": stay, "sealed_envelope": seed % 2 == 0}
    seats = min(2 + seed % 5, edition.max_seats)
    bots = dict.fromkeys(chance.sample(edition.suspects, seats), level)
    return rules.fold(play_game(edition, bots, chance, house_rules=edition.house_rules(house)))


def knowing_the_answer(table):
    """Scarlett's suggestion goes unanswered, and the turn comes round to her again."""
    table.suggest(*ENVELOPE)
    table.skip_to("scarlett")
    return table


@pytest.mark.slow
def test_a_game_among_bots_is_played_out_under_every_house_rule(level):
    for seed, house in enumerate(HOUSE_RULES):
        assert whole_game(level, *house, seed).ending in ("solved", "last_player"), house


@pytest.mark.release
def test_blocking_and_summoning_never_bring_a_stalemate(level):
    for seed in range(100, 160):
        state = whole_game(level, *HOUSE_RULES[seed // 5 % len(HOUSE_RULES)], seed)
        assert state.ending != "abandoned", seed


@pytest.mark.slow
def test_a_bot_can_take_over_a_seat_in_any_phase(level):
    phases = set()
    for seed in range(12):
        table = random_table(seed)
        for step, _ in enumerate(play_randomly(table, seed, 150)):
            state = table.state
            if not state.over and (state.phase not in phases or step % 15 == 0):
                phases.add(state.phase)
                action = rules.read_action(state.edition, decide(table, level))
                assert action.type != "resign"
                rules.act(state, state.waiting_for, action, Random(0), table.answering)
    assert phases == set(rules.Phase) - {"over"}


def test_the_same_view_and_chance_give_the_same_action(level):
    table = modern()
    for _ in range(30):
        view = table.view(table.state.waiting_for)
        stored = json.loads(json.dumps(view))
        assert choose(view, level, Random(5)) == choose(stored, level, Random(5))
        assert view == stored
        take_over(table, level, 1)


@pytest.mark.parametrize("game", [classic, modern])
def test_a_bot_that_knows_the_answer_goes_and_wins(level, game):
    table = knowing_the_answer(game())
    while not table.state.over and table.version < 40:
        take_over(table, level, 1) if table.state.turn == "scarlett" else table.skip()
    assert table.state.winner == "scarlett"


@pytest.mark.slow
@pytest.mark.parametrize("dice", [2, 0])
@pytest.mark.parametrize("game", [classic, modern])
def test_a_minder_keeps_suggesting_but_never_accuses_or_enters_the_centre(level, game, dice):
    table = knowing_the_answer(game())
    table.state = replace(table.state, rules=game(dice=dice).state.rules)
    taken = take_over(table, level, 120, may_accuse=False)
    assert len(taken) == 120
    assert not [a for a in taken if a["type"] == "accuse" or a.get("to") == "centre"]
    assert "suggest" in [action["type"] for action in taken[-30:]]


def test_a_bot_will_not_act_for_a_seat_that_is_not_awaited(level):
    with pytest.raises(ValueError, match="not waiting"):
        choose(classic().view("mustard"), level, Random(0))
