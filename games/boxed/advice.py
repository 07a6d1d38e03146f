"""What to ask and what to show at a real table. These are rules of thumb, and never facts."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from games.deduction import worth
from games.deduction.positions import ENVELOPE, Position
from games.deduction.solving import Solution

_SCALING_ROUNDS = 30


def questions(
    position: Position, solution: Solution, asked: Sequence[str], *, everyone_shows: bool = False
) -> dict[str, tuple[str, ...]]:
    """For each room, the three cards to name there, the most telling room first."""
    weights = solution.odds.counts if solution.odds else _estimated(position, solution)
    worths: dict[tuple[str, ...], float] = {}
    for room in position.kinds[-1]:
        kinds = (*position.kinds[:-1], (room,))
        values = worth.estimates(weights, kinds, asked, everyone_shows=everyone_shows)
        # Rounded, so that equal questions tie on every machine.
        worths |= zip(product(*kinds), values.round(6).ravel().tolist(), strict=True)
    # Among equals, name what is still in doubt: a player may not choose the most careful answer.
    doubtful = {card for card in position.cards if solution.holds(ENVELOPE, card) is None}
    best: dict[str, tuple[str, ...]] = {}
    for cards in sorted(worths, key=lambda cards: (-worths[cards], -len(doubtful & set(cards)))):
        best.setdefault(cards[-1], cards)
    return best


def showing_order(seen_by: Mapping[str, set[str]], asker: str) -> list[str]:
    """My cards, given in the order of the deck, from the best to show this player to the worst.

    One that they have seen tells them nothing. Next comes what others know already. Rooms are
    last among equals, since they take longest to ask about.
    """
    return sorted(seen_by, key=lambda card: (asker not in seen_by[card], -len(seen_by[card])))


def _estimated(position: Position, solution: Solution) -> dict[str, dict[str, float]]:
    """The chance of each card's holders, where there is no count. It must never be shown."""
    cards, holders = position.cards, position.holders
    chances = np.array([[float(h in solution.places[c]) for h in holders] for c in cards])
    sizes = np.array(list(position.hand_sizes.values()))
    ends = np.cumsum([len(kind) for kind in position.kinds])[:-1]
    # Iterative proportional fitting, to the hand sizes and one card of each kind in the envelope.
    for _ in range(_SCALING_ROUNDS):
        chances[:, :-1] *= sizes / np.maximum(chances[:, :-1].sum(axis=0), 1e-12)
        for kind in np.split(chances[:, -1], ends):
            kind /= kind.sum()
        chances /= chances.sum(axis=1, keepdims=True)
    rows = (dict(zip(holders, row, strict=True)) for row in chances.tolist())
    return dict(zip(cards, rows, strict=True))
