"""What rivals' choices give away: for each hand, how likely its holder was to play as they did.

No weight is ever zero, so a bluff can mislead but never rules the truth out.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from games.deduction.partitions import Hands
from games.deduction.positions import Position

from .history import Exchange

Weights = NDArray[np.float64]

# Two sorts of player: how common each is, and how often it names its own card while still unsure.
_SORTS = np.array([[0.9], [0.1]])
_BLUFFING = np.array([[0.01], [0.25]])
# How often a player who has solved a kind names a card of their own in it.
_COVERING = 0.75
# How much less likely it is that someone names a card again after being shown it.
_FORGETTING = 0.02
# The same three for a room on a board, which is often just the one that could be reached.
_BLUFFING_A_ROOM = np.array([[0.13], [0.25]])
_COVERING_A_ROOM = 0.5
_FORGETTING_A_ROOM = 0.1
# Candidates of a kind that a player loses with each suggestion of their own, and of another's.
_LEARNT_BY_ASKING = 0.4
_LEARNT_BY_WATCHING = 0.05
# The chance of solving a kind between two turns is this over the square of its candidates.
_SOLVING = 0.8
_FEWEST_CANDIDATES = 1.5
# How often a player stays with the card that they named last time.
_STAYING = 0.5
# How much less likely a player is to play on once they have named the whole answer.
_DAWDLING = 0.03

_LEAST_WEIGHT = 1e-5
# A game that outlasts this is not being played to win, and its later choices tell nothing.
_MOST_EXCHANGES = 80


class Tells:
    def __init__(self, position: Position, history: Sequence[Exchange], *, on_board: bool) -> None:
        self._position = position
        self._history = history[:_MOST_EXCHANGES]
        self._by_chance = position.kinds[-1] if on_board else ()

    def of_rival(self, seat: str, hands: Hands) -> Weights:
        asking = _SORTS
        for kind in range(len(self._position.kinds)):
            naming = self._naming(seat, kind, hands)
            asking = asking * (naming / naming.max())
        weights: Weights = asking.sum(axis=0)
        for index, exchange in enumerate(self._history):
            if exchange.shower == seat:
                weights *= self._showing(index, hands)
        weights /= weights.max()
        return weights.clip(_LEAST_WEIGHT)

    def of_envelope(self, you: str, hands: Hands, *, accuse_at_once: bool) -> Weights:
        weights = np.ones(len(hands))
        for index, (seat, cards, shower, _) in enumerate(self._history):
            if shower or seat == you:
                continue
            if accuse_at_once or any(later.seat == seat for later in self._history[index + 1 :]):
                weights[hands == self._position.mask(cards)] = _DAWDLING
        return weights

    def _naming(self, seat: str, kind: int, hands: Hands) -> Weights:
        """A player names cards that they lack until the kind is solved, and their own after it.

        When they solved it is unknown, so both states are carried along, for each sort of player.
        """
        cards = self._position.kinds[kind]
        own = np.bitwise_count(hands & self._position.mask(cards)).astype(float)
        lacked, each_own = len(cards) - own, 1 / np.maximum(own, 1)
        by_chance = cards == self._by_chance
        bluffing = (_BLUFFING_A_ROOM if by_chance else _BLUFFING) * (own > 0)
        covering = (_COVERING_A_ROOM if by_chance else _COVERING) * (own > 0)
        unsure, solved = np.ones_like(bluffing), np.zeros_like(bluffing)
        learnt, last, found = 0.0, None, lacked == 1
        for exchange in self._history:
            if exchange.seat != seat:
                learnt += _LEARNT_BY_WATCHING
                continue
            left = np.maximum(lacked - learnt, _FEWEST_CANDIDATES)
            solving = np.where(found, 1, _SOLVING / left**2 if last else 0)
            unsure, solved = unsure * (1 - solving), solved + unsure * solving
            card = exchange.cards[kind]
            holds = hands & self._position.bits[card] != 0
            picking = np.maximum(1 / left, _STAYING if card == last else 0)
            unsure *= np.where(holds, bluffing * each_own, (1 - bluffing) * picking)
            solved *= np.where(holds, covering * each_own, (1 - covering) * picking)
            learnt, last = learnt + _LEARNT_BY_ASKING, card
            found = ~holds & (exchange.shower is None)
        either: Weights = unsure + solved
        return either

    def _showing(self, index: int, hands: Hands) -> Weights:
        """A card that the suggester went on to name again is seldom the one that they saw."""
        seat, cards, _, seen = self._history[index]
        again = {card for e in self._history[index + 1 :] if e.seat == seat for card in e.cards}
        weights = np.zeros(len(hands))
        for card in [seen] if seen else cards:
            forgetting = _FORGETTING_A_ROOM if card in self._by_chance else _FORGETTING
            holds = hands & self._position.bits[card] != 0
            weights += holds * (forgetting if card in again and not seen else 1)
        weights /= np.bitwise_count(hands & self._position.mask(cards))
        return weights
