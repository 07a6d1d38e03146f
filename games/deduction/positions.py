"""A position: the cards, the size of each hand, and facts about who holds what."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from games.rules import View, edition_of

ENVELOPE = "envelope"
FACE_UP = "face-up"

# The source of what a seat knows before anyone has moved: its hand and the face-up cards.
GIVEN = 0


class Fact(NamedTuple):
    # The holder has all of the cards, none of them, at least one, or not all of them.
    type: Literal["has", "lacks", "one_of", "not_solution"]
    holder: str
    cards: tuple[str, ...]
    # The number of an event, or of a fact in a file.
    source: int = GIVEN


@dataclass(frozen=True)
class Position:
    # The envelope holds one card of each kind, and the hands share out the rest.
    kinds: tuple[tuple[str, ...], ...]
    hand_sizes: Mapping[str, int]
    facts: tuple[Fact, ...]

    @cached_property
    def cards(self) -> tuple[str, ...]:
        return tuple(card for kind in self.kinds for card in kind)

    @cached_property
    def holders(self) -> tuple[str, ...]:
        return (*self.hand_sizes, ENVELOPE)

    @cached_property
    def bits(self) -> Mapping[str, int]:
        return {card: 1 << index for index, card in enumerate(self.cards)}

    def mask(self, cards: Iterable[str]) -> int:
        bits, mask = self.bits, 0
        for card in cards:
            mask |= bits[card]
        return mask

    def named(self, mask: int) -> tuple[str, ...]:
        return tuple(card for card, bit in self.bits.items() if mask & bit)

    def knowing(self, facts: Iterable[Fact]) -> "Position":
        """The same table, with these facts instead."""
        return replace(self, facts=tuple(facts))


def position_of(view: View) -> Position:
    """What the viewer learnt in play. The cards that are opened when a game ends are left out."""
    sizes = {seat["suspect"]: seat["cards"] for seat in view["seats"]}
    facts = list(facts_in(view["events"], tuple(sizes)))
    # Each room with a card is a holder, under its own id.
    sizes |= dict.fromkeys(view["room_cards"], 1)
    if view["you"]:
        facts.append(Fact("has", view["you"], tuple(view["hand"])))
    if view["face_up"]:
        sizes[FACE_UP] = len(view["face_up"])
        facts.append(Fact("has", FACE_UP, tuple(view["face_up"])))
    return Position(tuple(edition_of(view).kinds.values()), sizes, tuple(facts))


def facts_in(events: Iterable[Mapping[str, Any]], seats: tuple[str, ...]) -> Iterator[Fact]:
    """What a viewer's events tell them. An answer must follow its suggestion."""
    named: tuple[str, ...] = ()
    for event in events:
        match event["type"]:
            case "suggested":
                named = tuple(event["cards"])
            case "passed":
                yield Fact("lacks", event["seat"], named, event["n"])
            case "showed" if event["card"]:
                yield Fact("has", event["seat"], (event["card"],), event["n"])
            # Only a seat that can answer is asked, so that tells as much as an unseen answer.
            case "asked" | "showed":
                yield Fact("one_of", event["seat"], named, event["n"])
            case "glimpsed" if event["card"]:
                yield Fact("has", event["of"], (event["card"],), event["n"])
            case "peeked" if event["card"]:
                yield Fact("has", event["room"], (event["card"],), event["n"])
            case "enquired" if event["holder"]:
                yield Fact("has", event["holder"], (event["card"],), event["n"])
            case "enquired":
                yield from (Fact("lacks", seat, (event["card"],), event["n"]) for seat in seats)
            case "accused":
                yield from _accusation(event)


def _accusation(event: Mapping[str, Any]) -> Iterator[Fact]:
    if not event["correct"]:
        yield Fact("not_solution", ENVELOPE, tuple(event["cards"]), event["n"])
    if envelope := event["cards"] if event["correct"] else event["envelope"]:
        yield Fact("has", ENVELOPE, tuple(envelope), event["n"])
