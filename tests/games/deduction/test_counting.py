import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from math import factorial

import numpy as np
import pytest

from games.deduction.counting import count
from games.deduction.positions import Position
from games.deduction.propagation import ContradictionError
from games.rules import CLASSIC, SUSPECTS
from tests.support.sat import forced_cells

from .positions import brute_force, random_position

KINDS = tuple(CLASSIC.kinds.values())


def counted(position):
    try:
        return count(position)
    except ContradictionError:
        return None


@pytest.mark.slow
def test_every_count_agrees_with_brute_force_on_small_decks():
    contradictions = 0
    for seed in range(250):
        sizes = (1 + seed % 3, 3, 2 + seed // 3 % 2)
        position = random_position(seed, sizes, 1 + seed % 4, seed % 11, lies=0.15)
        cells, envelopes = brute_force(position)
        odds = counted(position)
        if not envelopes:
            contradictions += 1
            assert odds is None, seed
            continue
        assert (odds.deals, odds.envelopes) == (envelopes.total(), envelopes), seed
        expected = {c: {h: cells[h, c] for h in position.holders} for c in position.cards}
        assert odds.counts == expected, seed
    assert 10 < contradictions < 125


@pytest.mark.slow
def test_forced_cells_agree_with_a_sat_solver_on_whole_decks():
    for seed in range(80):
        position = random_position(seed, (6, 6, 9), 2 + seed % 5, 25 + seed % 40, lies=0.01)
        odds = counted(position)
        forced = odds and {
            (holder, card): held
            for holder in position.holders
            for card in position.cards
            if (held := odds.holds(holder, card)) is not None
        }
        assert forced == forced_cells(position), seed


@pytest.mark.slow
def test_six_unknown_hands_are_counted_exactly_in_little_memory():
    tracemalloc.start()
    odds = count(Position(KINDS, dict.fromkeys(SUSPECTS, 3), ()))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert odds.deals == 324 * factorial(18) // factorial(3) ** 6
    assert peak < 50e6


@pytest.mark.slow
def test_the_largest_count_that_21_cards_allow_does_not_overflow():
    kinds = tuple(CLASSIC.cards[start::3] for start in range(3))
    odds = count(Position(kinds, {f"P{n}": 1 for n in range(18)}, ()))
    assert odds.deals == 7**3 * factorial(18)
    assert odds.counts["rope"]["P0"] == 6 * 7**2 * factorial(17)


@pytest.mark.slow
def test_threads_that_count_at_once_get_the_answers_that_one_would():
    positions = [random_position(seed, (6, 6, 6), 5, 12) for seed in range(24)]
    with ThreadPoolExecutor(6) as threads:
        together = list(threads.map(count, positions))
    assert together == [count(position) for position in positions]


def test_counting_leaves_the_settings_of_numpy_alone():
    with np.errstate():
        np.setbufsize(4096)
        count(random_position(0, (3, 3, 3), 2, 0))
        assert np.getbufsize() == 4096
