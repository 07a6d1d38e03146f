"""What a question is worth before it is answered: the expected information about the envelope.

It is in bits. Whoever answers is taken to show a card that the asker has already placed, if they
can, and otherwise any that fits. That is how a careful player answers.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .counting import Choices, Odds
from .positions import ENVELOPE, Position
from .propagation import Grid

_Table = NDArray[Any]

# Shares of one, two or three cards are whole numbers of sixths.
_SIXTHS = 6


def estimates(
    weights: Mapping[str, Mapping[str, float]],
    kinds: Sequence[Sequence[str]],
    asked: Sequence[str],
    *,
    everyone_shows: bool = False,
) -> _Table:
    """By suspect and weapon, for the one room in `kinds`, when these seats are asked in turn.

    `weights` are in proportion to the chance of each card's holders, as `Odds.counts` are.
    The three cards are taken to lie independently, which lets all questions be weighed at once.
    """
    suspects, weapons, (room,) = (
        np.array([_places(weights[card], asked) for card in kind]) for kind in kinds
    )
    joint = np.einsum("kc,abco->abko", room, _answers(len(asked), everyone_shows))
    joint = np.einsum("wjb,abko->awjko", weapons, joint)
    joint = np.einsum("sia,awjko->swijko", suspects, joint)
    return _information(joint.reshape(len(suspects), len(weapons), -1, joint.shape[-1]))


def exactly(position: Position, odds: Odds, cards: Sequence[str], asked: Sequence[str]) -> float:
    """It costs a count for each answer that might come."""
    choices = Choices(Grid(position))
    weights = {holder: np.ones(len(hands), np.int64) for holder, hands in choices.hands.items()}
    by_answer = []
    for seat in asked:
        hands = choices.hands[seat]
        placed = [card for card in cards if odds.holds(seat, card)]
        showable = hands & position.mask(placed or cards)
        share = _SIXTHS // np.bitwise_count(showable).clip(1).astype(np.int64)
        for card in cards:
            shows = share * (showable & position.bits[card] != 0)
            by_answer.append(_by_envelope(choices, weights | {seat: shows}))
        weights[seat] = (showable == 0).astype(np.int64)
    by_answer.append(_SIXTHS * _by_envelope(choices, weights))
    return float(_information(np.array(by_answer).T / (_SIXTHS * odds.deals)))


def _by_envelope(choices: Choices, weights: dict[str, _Table]) -> _Table:
    if not all(each.any() for each in weights.values()):
        return np.zeros_like(weights[ENVELOPE])
    # `deals` ignores the weight of a holder whose hand is settled, so it is applied here.
    settled = {holder: each for holder, each in weights.items() if len(each) == 1}
    ones = {holder: np.ones_like(each) for holder, each in settled.items()}
    factor = prod(int(each[0]) for each in settled.values())
    deals: _Table = choices.deals(weights | ones)[ENVELOPE] * factor
    return deals


def _information(joint: _Table) -> _Table:
    """The mutual information of the last two axes."""
    apart = joint.sum(-1, keepdims=True) * joint.sum(-2, keepdims=True)
    ratio = np.divide(joint, apart, out=np.ones_like(joint), where=joint > 0)
    information: _Table = (joint * np.log2(ratio)).sum((-1, -2))
    return information


def _places(weights: Mapping[str, float], asked: Sequence[str]) -> _Table:
    """A card's chances: a row for outside the envelope and one for inside, by `_answers`' place."""
    total, table = sum(weights.values()), np.zeros((2, 2 * len(asked) + 1))
    for holder, weight in weights.items():
        place = 2 * asked.index(holder) + (weight == total) if holder in asked else -1
        table[int(holder == ENVELOPE), place] += weight / total
    return table


@cache
def _answers(seats: int, everyone_shows: bool) -> _Table:
    """The chance of each answer, given the places of the three cards.

    A seat is two places: the second is for a card that the asker knows it to hold. The last place
    is out of everyone's hands. An answer is a seat and one of the cards, or lastly nobody's.
    Where everyone shows, it is only which cards were shown, as bits: who showed them adds little.
    """
    places = 2 * seats + 1
    table = np.zeros((places, places, places, 8 if everyone_shows else 3 * seats + 1))
    for lying in product(range(places), repeat=3):
        able = sorted({place // 2 for place in lying} - {seats})
        choices = []
        for seat in able:
            preferred = max(place for place in lying if place // 2 == seat)
            choices.append([card for card, place in enumerate(lying) if place == preferred])
        if everyone_shows:
            answers = [sum(1 << card for card in shown) for shown in product(*choices)]
        else:
            answers = [3 * able[0] + card for card in choices[0]] if able else [-1]
        table[lying][answers] = 1 / len(answers)
    return table
