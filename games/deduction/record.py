"""What a viewer has seen of the cards, written down as a careful player would."""

from dataclasses import dataclass, field

from games.rules import EDITIONS, View

from .positions import ENVELOPE, FACE_UP

# The types of event that `recorded` reads.
TELLING = ("suggested", "passed", "showed", "glimpsed", "enquired", "accused")


@dataclass
class Facts:
    # From a card to the seat that holds it, or ENVELOPE or FACE_UP.
    holders: dict[str, str] = field(default_factory=dict)
    # Pairs of a card and a seat that does not hold it.
    lacking: set[tuple[str, str]] = field(default_factory=set)
    # A seat, and three cards of which it showed one to someone else.
    one_of: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)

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
        facts.lacking |= {
            (c, you) for c in EDITIONS[view["edition"]].cards if c not in view["hand"]
        }
    named: tuple[str, ...] = ()
    for event in view["events"]:
        match event:
            case {"type": "suggested", "cards": cards}:
                named = tuple(cards)
            case {"type": "passed", "seat": seat}:
                facts.lacking |= {(card, seat) for card in named}
            case {"type": "showed", "seat": seat, "card": None}:
                if (seat, named) not in facts.one_of:
                    facts.one_of.append((seat, named))
            case {"type": "accused", "envelope": list(cards)}:
                facts.holders |= dict.fromkeys(cards, ENVELOPE)
            case {"type": "enquired", "card": card, "holder": None}:
                facts.lacking |= {(card, seat["suspect"]) for seat in view["seats"]}
            case (
                {"type": "showed", "seat": holder, "card": str(card)}
                | {"type": "glimpsed", "of": holder, "card": str(card)}
                | {"type": "enquired", "holder": holder, "card": card}
            ):
                facts.holders[card] = holder
    return facts
