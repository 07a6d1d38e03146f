"""Everything that is true of a game at one moment, secrets included."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from .editions import Edition, HouseRules


class Phase(StrEnum):
    START = "start"
    ROLLED = "rolled"
    IN_CORRIDOR = "in_corridor"
    ENTERED = "entered"
    ASKING = "asking"
    ANSWERED = "answered"
    HIDDEN_DOOR = "hidden_door"
    MASTER_KEY = "master_key"
    ENQUIRY = "enquiry"
    OVER = "over"


class Ending(StrEnum):
    SOLVED = "solved"
    LAST_PLAYER = "last_player"
    ALL_OUT = "all_out"
    ABANDONED = "abandoned"
    ABORTED = "aborted"
    TIME_UP = "time_up"


@dataclass(frozen=True)
class Hand:
    """What only one seat knows."""

    cards: tuple[str, ...]
    bonus: tuple[str, ...] = ()
    # Pairs of a suggester and a card that they were shown from this hand, the latest last.
    shown: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Suggestion:
    """What the whole table knows of the latest suggestion."""

    seat: str
    cards: tuple[str, ...]
    passed: tuple[str, ...] = ()
    # The seat at which the asking stopped, whether or not it has shown its card yet.
    asked: str | None = None
    shown: bool = False
    overheard_by: tuple[str, ...] = ()


@dataclass(frozen=True)
class Secrets:
    envelope: tuple[str, ...] = ()
    hands: Mapping[str, Hand] = field(default_factory=dict)
    # Neither pile has an order: a draw picks from the deck at random.
    deck: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    # From a room to the card that lies face down in it.
    room_cards: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class State:
    edition: Edition
    rules: HouseRules
    seats: tuple[str, ...]
    turn: str
    tokens: Mapping[str, str]
    weapons: Mapping[str, str]
    face_up: tuple[str, ...]
    secrets: Secrets = field(repr=False)
    phase: Phase = Phase.START
    roll: tuple[int, ...] = ()
    suggestion: Suggestion | None = None
    out: frozenset[str] = frozenset()
    summoned: frozenset[str] = frozenset()
    listening: frozenset[str] = frozenset()
    came_back: frozenset[str] = frozenset()
    saw_envelope: frozenset[str] = frozenset()
    # Seats that have accused wrongly and stayed in.
    missed: frozenset[str] = frozenset()
    # Pairs of a seat and a room whose card it has looked at.
    peeked: frozenset[tuple[str, str]] = frozenset()
    ending: Ending | None = None
    winner: str | None = None

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def still_in(self) -> tuple[str, ...]:
        return tuple(seat for seat in self.seats if seat not in self.out)

    @property
    def waiting_for(self) -> str | None:
        if self.phase is Phase.ASKING:
            return self.latest_suggestion.asked
        return None if self.over else self.turn

    @property
    def latest_suggestion(self) -> Suggestion:
        if self.suggestion is None:
            raise LookupError("nothing has been suggested")
        return self.suggestion

    def clockwise_from(self, seat: str) -> tuple[str, ...]:
        """The other seats, from the one on this seat's left to the one on its right."""
        index = self.seats.index(seat)
        return self.seats[index + 1 :] + self.seats[:index]

    def cards_that_answer(self, seat: str) -> list[str]:
        held = self.secrets.hands[seat].cards
        return [card for card in self.latest_suggestion.cards if card in held]
