"""Boxes that are too big to count at once."""

from itertools import islice
from math import factorial

import pytest

from games.boxed import table
from games.boxed.assessing import explanation
from games.deduction import ENVELOPE
from games.deduction.positions import Fact, Position
from games.deduction.propagation import ContradictionError, Grid
from games.deduction.reasons import conflict
from games.deduction.search import has_a_deal, impossible_cells
from games.deduction.solving import solve
from tests.support.boxed_games import dealt
from tests.support.sat import forced_cells

from .positions import brute_force, random_position

KINDS = tuple(tuple(f"{kind}{n}" for n in range(12)) for kind in "abc")
CARDS = [card for trio in zip(*KINDS, strict=True) for card in trio]
TEN = {f"P{n}": 3 + (n > 6) for n in range(10)}


def confined(hands, cards):
    """So many hands of three can hold only the first so many cards."""
    facts = (Fact("lacks", f"P{n}", tuple(CARDS[cards:]), n + 1) for n in range(hands))
    return Position(KINDS, TEN, tuple(facts))


@pytest.mark.slow
def test_the_search_rules_out_just_the_cells_that_no_deal_has():
    beyond_the_plain_rules = 0
    for seed in range(120):
        position = random_position(seed, (3, 3, 3), 3, 4 + seed % 9, lies=0.1)
        try:
            grid = Grid(position)
        except ContradictionError:
            continue
        cells, envelopes = brute_force(position)
        assert has_a_deal(grid) == bool(envelopes), seed
        if envelopes:
            allowed = {(h, c) for c in position.cards for h in grid.possible_holders(c)}
            assert set(impossible_cells(grid)) == allowed - set(cells), seed
            beyond_the_plain_rules += bool(allowed - set(cells))
    assert beyond_the_plain_rules > 10


@pytest.mark.parametrize(("players", "entries"), [(3, 40), (6, 25), (10, 22)])
def test_forced_cells_of_36_cards_agree_with_a_sat_solver(players, entries):
    game = dealt(players, players, (12, 12, 12))
    position = table.position(game.setup, list(islice(game.random_suggestions(), entries)))
    solution = solve(position)
    cells = {(h, c): solution.holds(h, c) for h in position.holders for c in position.cards}
    assert {cell: held for cell, held in cells.items() if held is not None} == forced_cells(
        position
    )
    assert all(holder in solution.places[card] for card, holder in game.truth.items())
    assert (solution.odds is None) == (solution.open > 21) == (players > 3)


def test_hands_that_use_up_some_cards_leave_none_of_them_to_the_rest():
    solution = solve(position := confined(5, 15))
    assert {solution.places[card] for card in CARDS[:15]} == {("P0", "P1", "P2", "P3", "P4")}
    assert solution.holds(ENVELOPE, CARDS[15]) is None
    assert explanation(position, "P9", "a0", held=False).sources == (1, 2, 3, 4, 5)


def test_a_clash_in_a_big_box_has_no_fact_to_spare():
    with pytest.raises(ContradictionError):
        solve(position := confined(7, 14))
    assert len(conflict(position)) == 5


@pytest.mark.slow
def test_a_count_is_exact_or_else_not_given():
    def with_21_open(sizes):
        facts = (Fact("has", "Me", tuple(CARDS[3:15])), Fact("has", ENVELOPE, tuple(CARDS[:3])))
        return solve(Position(KINDS, {"Me": 12, **sizes}, facts)).odds

    odds = with_21_open({f"P{n}": 1 + (n < 7) for n in range(14)})
    assert odds.deals == factorial(21) // 2**7
    assert odds.counts["c11"]["P13"] == factorial(20) // 2**7
    assert with_21_open({f"P{n}": 1 + (n < 1) for n in range(20)}) is None
