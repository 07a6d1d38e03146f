"""What a viewer has seen of the cards, written down as a careful player would."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from string import ascii_lowercase

from games.rules import View, edition_of

from .positions import ENVELOPE, FACE_UP, Fact, facts_in

# The types of event that `recorded` reads.
TELLING = ("suggested", "passed", "showed", "glimpsed", "peeked", "enquired", "accused")
# What a person can write in a cell.
MARKS = ("lacks", "has", "maybe", "1", "2", "3", "4", "5")
PENS = (*MARKS, "cycle", "erase")
_NEXT_MARK = {"": "lacks", "lacks": "has", "has": "maybe"}


@dataclass
class Facts:
    # From a card to the seat or room that holds it, or ENVELOPE or FACE_UP.
    holders: dict[str, str] = field(default_factory=dict)
    # Pairs of a card and a seat that does not hold it.
    lacking: set[tuple[str, str]] = field(default_factory=set)
    # A seat, and three cards of which it showed one to someone else.
    one_of: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)

    def write(self, told: Iterable[Fact]) -> None:
        """Where two disagree about who holds a card, the first is kept."""
        for kind, holder, cards, _source in told:
            if kind == "has":
                self.holders |= {card: holder for card in cards if card not in self.holders}
            elif kind == "lacks":
                self.lacking.update((card, holder) for card in cards)
            elif kind == "one_of" and (holder, cards) not in self.one_of:
                self.one_of.append((holder, cards))

    def holds(self, holder: str, card: str) -> bool | None:
        """None where it is not known."""
        if card in self.holders:
            return self.holders[card] == holder
        return False if (card, holder) in self.lacking else None


def recorded(view: View) -> Facts:
    """Only what was seen or said. Nothing is worked out from one fact and another."""
    facts = Facts(holders=dict.fromkeys(view["face_up"], FACE_UP))
    if you := view["you"]:
        facts.holders |= dict.fromkeys(view["hand"], you)
        facts.lacking |= {(c, you) for c in edition_of(view).cards if c not in view["hand"]}
    seats = tuple(seat["suspect"] for seat in view["seats"])
    facts.write(facts_in((event for event in view["events"] if event["type"] in TELLING), seats))
    return facts


def with_plain_conclusions(facts: Facts, view: View) -> Facts:
    """A copy in which a card that nobody has, or the last of its kind, is in the envelope."""
    holders, lacking = dict(facts.holders), set(facts.lacking)
    others = columns(view)[:-1]
    for cards in edition_of(view).kinds.values():
        left = [card for card in cards if facts.holds(ENVELOPE, card) is not False]
        unheld = [card for card in left if all(facts.holds(h, card) is False for h in others)]
        if len(found := unheld or left) == 1:
            holders[found[0]] = ENVELOPE
            lacking.update((card, ENVELOPE) for card in cards if card not in found)
    return Facts(holders, lacking, facts.one_of)


def columns(view: View) -> list[str]:
    """The holders that a notebook has a column for."""
    return [*(seat["suspect"] for seat in view["seats"]), *view["room_cards"], ENVELOPE]


def letters(facts: Facts) -> dict[tuple[str, str], str]:
    """For a card and a seat, a letter for each "one of these three" that is still unexplained."""
    found: dict[tuple[str, str], str] = {}
    counts: Counter[str] = Counter()
    for seat, cards in facts.one_of:
        counts[seat] += 1
        if seat in map(facts.holders.get, cards):
            continue
        letter = ascii_lowercase[(counts[seat] - 1) % len(ascii_lowercase)]
        for card in cards:
            if facts.holds(seat, card) is None:
                found[card, seat] = found.get((card, seat), "") + letter
    return found


def mark_after(old: str, pen: str) -> str:
    """A cell's mark once one of PENS has touched it. No mark is the empty string."""
    return {"cycle": _NEXT_MARK.get(old, ""), "erase": ""}.get(pen, pen)
