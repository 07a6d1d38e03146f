"""An opponent that a young child can beat."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from .bot import Cards, cheapest
from .reference import CrossOff

# The questions that it asks before it tries to win.
HEAD_START = 7


class Gentle(CrossOff):
    """Tours the rooms asking about anything, to give the others a head start. Then it is easy."""

    @cached_property
    def dawdling(self) -> bool:
        return len(self.suggestions_made()) < HEAD_START

    def accusation(self) -> Cards | None:
        return None if self.dawdling else super().accusation()

    def would_name(self, kind: Cards) -> list[str]:
        if not self.dawdling:
            return super().would_name(kind)
        if kind != self.board.rooms:
            return list(kind)
        visits = Counter(cards[-1] for cards in self.suggestions_made())
        return cheapest(kind, visits.__getitem__)

    def answer(self, cards: Sequence[str], suggester: str) -> str:
        """Helpfully, a card that the asker has not seen."""
        seen = self.view["shown"].get(suggester, [])
        return self.least(cards, lambda card: card in seen)
