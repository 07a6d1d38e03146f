"""Seeded games on cardboard, as the first player would write them down."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from games.boxed.hand_sizes import share_out
from games.boxed.table import Entry, Player, Setup
from games.deduction import ENVELOPE


@dataclass(frozen=True)
class BoxedGame:
    setup: Setup
    # From each card to its holder.
    truth: dict[str, str]
    chance: Random

    def suggestion(self, number: int, asker: str, cards: tuple[str, ...]) -> Entry:
        shown: list[tuple[str, str]] = []
        for seat in self.setup.after(asker):
            held = [card for card in cards if self.truth[card] == seat]
            if held and (self.setup.everyone_shows or not shown):
                seen = self.setup.me in (asker, seat)
                shown.append((seat, self.chance.choice(held) if seen else ""))
        return Entry(str(number), "suggestion", asker, cards, tuple(shown))

    def random_suggestions(self) -> Iterator[Entry]:
        seats = list(self.setup.seats)
        for n in count():
            cards = tuple(map(self.chance.choice, self.setup.kinds))
            yield self.suggestion(n, seats[n % len(seats)], cards)


def dealt(
    seed: int, players: int, kinds: Sequence[int] = (10, 8, 12), *, everyone_shows: bool = False
) -> BoxedGame:
    chance = Random(seed)
    names = tuple(tuple(f"{k} {n}" for n in range(s)) for k, s in zip("SWR", kinds, strict=True))
    sizes = share_out(sum(kinds) - len(kinds), players)
    seats = tuple(Player(f"p{n}", f"Player {n}", size, True) for n, size in enumerate(sizes))
    setup = Setup(names, seats, "p0", everyone_shows=everyone_shows)
    truth = dict.fromkeys(map(chance.choice, setup.kinds), ENVELOPE)
    rest = [card for card in setup.cards if card not in truth]
    chance.shuffle(rest)
    truth |= {card: f"p{n % players}" for n, card in enumerate(rest)}
    hand = tuple(card for card in setup.cards if truth[card] == "p0")
    return BoxedGame(replace(setup, hand=hand), truth, chance)
