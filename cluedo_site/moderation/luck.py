"""How unlikely someone's accusations were. No Django.

An honest accusation that had a chance of p, from what its seat had seen, is right about p of the
time. Someone who is told cards is right far more often than that.
"""

from collections.abc import Sequence
from typing import NamedTuple

LONG_ODDS = 0.5
# The least number of long-odds wins, and the most that luck may explain, for a flag.
REPEATED = 2
UNLIKELY = 0.01


class Accusation(NamedTuple):
    chance: float
    correct: bool

    @property
    def long_odds_win(self) -> bool:
        return self.correct and self.chance <= LONG_ODDS


def by_luck(accusations: Sequence[Accusation]) -> float:
    """The chance that an honest player gets at least as many of these right."""
    exactly = [1.0]
    for accusation in accusations:
        p = accusation.chance
        exactly = [a * (1 - p) + b * p for a, b in zip([*exactly, 0], [0, *exactly], strict=True)]
    return sum(exactly[sum(accusation.correct for accusation in accusations) :])


def is_flagged(accusations: Sequence[Accusation]) -> bool:
    repeated = sum(accusation.long_odds_win for accusation in accusations) >= REPEATED
    return repeated and by_luck(accusations) <= UNLIKELY
