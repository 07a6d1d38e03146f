"""Count the ways to share out a set of cards, given the hands that each holder may have.

Let Z(X) be the number of a holder's hands that lie inside the set X. The product of everyone's
Z(X) counts choices of hands inside X, overlapping or not. Inclusion and exclusion over X keeps
the choices that cover every card, and since the sizes add up, those cannot overlap.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Hands = NDArray[np.int32]

# Sets are taken this many at a time, which keeps the tables small and in the processor's cache.
_BATCH = 1 << 14


def deals_by_hand(
    cards: int, hands: Sequence[Hands], weights: Sequence[NDArray[Any]]
) -> list[NDArray[Any]]:
    """For each hand of each holder, the sum over the deals that have it of their weights' product.

    A hand is a bit mask below 2**cards; a holder's hands are distinct, and all of one size.
    With int64 weights the steps may wrap round, but a result that fits is exact.
    """
    # A set is split in two halves. Few high halves occur among hands, so the sums over the low
    # half are made for those alone: one column for each holder and high half.
    low_bits = cards // 2
    lows, highs = 1 << low_bits, 1 << cards - low_bits
    every = np.concatenate(hands)
    sizes = [len(own) for own in hands]
    holder = np.repeat(np.arange(len(hands)), sizes)
    keys, column = np.unique(holder * highs + (every >> low_bits), return_inverse=True)
    low = every & lows - 1
    weight = np.concatenate(weights)
    narrow = np.zeros((lows, len(keys)), weight.dtype)
    narrow[low, column] = weight
    _sum_subsets(narrow, lows, len(keys))

    width = min(lows, _BATCH // highs)
    high_signs, low_signs = _signs(np.arange(highs)), _signs(np.arange(lows))
    inside = np.empty((len(hands), highs, width), weight.dtype)
    others = np.empty_like(inside)
    for start in range(0, lows, width):
        batch = slice(start, start + width)
        inside.fill(0)
        inside.reshape(-1, width)[keys] = narrow[batch].T
        _sum_subsets(inside, highs, width)
        np.outer(high_signs, low_signs[batch], out=others[0])
        _leave_one_out(inside, others)
        # The others must cover exactly the complement of the hand that was left out.
        _sum_subsets(others, highs, width)
        narrow[batch] = others.reshape(-1, width)[keys ^ highs - 1].T
    _sum_subsets(narrow, lows, len(keys))
    deals = narrow[low ^ lows - 1, column] * _signs(every ^ (1 << cards) - 1) * weight
    return np.split(deals, np.cumsum(sizes[:-1], dtype=int))


def _signs(sets: NDArray[Any]) -> NDArray[np.int64]:
    return np.where(np.bitwise_count(sets) & 1, np.int64(-1), np.int64(1))


def _sum_subsets(table: NDArray[Any], sets: int, width: int) -> None:
    """Add to each set's row, in place, the rows of all its subsets."""
    with np.errstate():
        # NumPy copies rows shorter than its buffer, which doubles the time of a whole count.
        # The setting belongs to this thread, and ends with the block.
        np.setbufsize(256)
        for bit in range(sets.bit_length() - 1):
            halves = table.reshape(-1, 2, width << bit)
            np.add(halves[:, 1], halves[:, 0], out=halves[:, 1])


def _leave_one_out(factors: NDArray[Any], products: NDArray[Any]) -> None:
    """Make each product the first times every factor but its own. The factors are spoilt."""
    for index in range(1, len(factors)):
        np.multiply(products[index - 1], factors[index - 1], out=products[index])
    later = factors[-1]
    for index in range(len(factors) - 2, -1, -1):
        products[index] *= later
        if index:
            later *= factors[index]
