"""The one place where a state becomes something that a person or a program may read.

Every field is named here on purpose. Nothing reaches a viewer by default.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NotRequired

# Before Python 3.12, only this TypedDict can be described in the API's schema.
from typing_extensions import TypedDict

from .actions import Offer, legal_actions
from .events import Event
from .state import State


@dataclass(frozen=True)
class Entry:
    """An event in a game's history, with the number and time that all viewers share."""

    n: int
    at: str
    event: Event


class SeatView(TypedDict):
    suspect: str
    name: str
    guest: bool
    # The seat of the player whose device they share.
    shares_with: str | None
    # Its level, if a bot has the seat.
    bot: str | None
    # The id of the character that the bot plays.
    rival: str | None
    cards: int
    bonus: int
    out: bool
    tries_left: int
    summoned: bool
    listening: bool
    hand: NotRequired[list[str]]


class SuggestionView(TypedDict):
    seat: str
    cards: list[str]
    passed: list[str]
    asked: str | None
    shown: bool
    card: str | None


class Remark(TypedDict):
    """What a rival said, just before event `n`. The whole table hears it."""

    n: int
    seat: str
    occasion: str
    line: int


class View(TypedDict):
    version: int
    edition: str
    rules_version: int
    rules: dict[str, Any]
    # What this table calls any of the cards, or the victim.
    # The cast. Players' names are in `seats`.
    names: dict[str, str]
    # The number of the story that pages tell of it.
    story: int
    over: bool
    ending: str | None
    winner: str | None
    you: str | None
    seats: list[SeatView]
    turn: str | None
    waiting_for: str | None
    phase: str
    roll: list[int] | None
    suggestion: SuggestionView | None
    tokens: dict[str, str]
    weapons: dict[str, str]
    face_up: list[str]
    room_cards: dict[str, str | None]
    hand: list[str]
    bonus: list[str]
    shown: dict[str, list[str]]
    envelope: list[str] | None
    actions: list[Offer]
    events: list[dict[str, Any]]
    # Those that go with these events.
    remarks: list[Remark]


def view(
    state: State,
    viewer: str | None,
    *,
    version: int,
    names: Mapping[str, str],
    history: Iterable[Entry],
    guests: Collection[str] = (),
    bots: Mapping[str, str] | None = None,
    rivals: Mapping[str, str] | None = None,
    cast: Mapping[str, str] | None = None,
    shares_with: Mapping[str, str] | None = None,
    story: int = 0,
    remarks: Iterable[Remark] = (),
) -> View:
    """The game as one seat may know it, or with no seat, as a spectator may.

    `names` are the players'. The view has those in `seats`, and the `cast` as its own `names`.
    """
    hand = state.secrets.hands[viewer] if viewer else None
    shown: dict[str, list[str]] = {}
    for suggester, card in sorted(hand.shown if hand else ()):
        shown.setdefault(suggester, []).append(card)
    knows_envelope = state.over or viewer in state.saw_envelope
    events = [{"n": e.n, "at": e.at, **e.event.seen_by(viewer)} for e in history]
    numbers = {event["n"] for event in events}
    return {
        "version": version,
        "edition": state.edition.id,
        "rules_version": state.edition.version,
        "rules": dict(vars(state.rules)),
        "names": dict(cast or {}),
        "story": story,
        "over": state.over,
        "ending": state.ending.value if state.ending else None,
        "winner": state.winner,
        "you": viewer,
        "seats": [
            _seat(
                state,
                seat,
                names[seat],
                seat in guests,
                (bots or {}).get(seat),
                (rivals or {}).get(seat),
                (shares_with or {}).get(seat),
            )
            for seat in state.seats
        ],
        "turn": None if state.over else state.turn,
        "waiting_for": state.waiting_for,
        "phase": state.phase.value,
        "roll": list(state.roll) or None,
        "suggestion": _suggestion(state, viewer),
        "tokens": {suspect: state.tokens[suspect] for suspect in state.edition.suspects},
        "weapons": {weapon: state.weapons[weapon] for weapon in state.edition.weapons},
        "face_up": list(state.face_up),
        "room_cards": {
            room: card if state.over or (viewer, room) in state.peeked else None
            for room, card in sorted(state.secrets.room_cards.items())
        },
        "hand": list(hand.cards) if hand else [],
        "bonus": list(hand.bonus) if hand else [],
        "shown": shown,
        "envelope": list(state.secrets.envelope) if knows_envelope else None,
        "actions": legal_actions(state, viewer),
        "events": events,
        "remarks": [remark for remark in remarks if remark["n"] in numbers],
    }


def open_view(state: State, *, version: int, history: Iterable[Entry], **who_is_who: Any) -> View:
    """A moment with every card face up. Only for replaying a game that has ended."""
    history = list(history)
    result = view(state, None, version=version, history=history, **who_is_who)
    for seat in result["seats"]:
        seat["hand"] = list(state.secrets.hands[seat["suspect"]].cards)
    result["suggestion"] = _suggestion(state, state.suggestion.seat if state.suggestion else None)
    result["room_cards"] = dict(sorted(state.secrets.room_cards.items()))
    result["envelope"] = list(state.secrets.envelope)
    result["events"] = [{"n": e.n, "at": e.at, **e.event.revealed()} for e in history]
    return result


def _seat(
    state: State,
    seat: str,
    name: str,
    guest: bool,
    bot: str | None,
    rival: str | None,
    shares_with: str | None,
) -> SeatView:
    hand = state.secrets.hands[seat]
    result: SeatView = {
        "suspect": seat,
        "name": name,
        "guest": guest,
        "shares_with": shares_with,
        "bot": bot,
        "rival": rival,
        "cards": len(hand.cards),
        "bonus": len(hand.bonus),
        "out": seat in state.out,
        "tries_left": 0 if seat in state.out else state.rules.tries - (seat in state.missed),
        "summoned": seat in state.summoned,
        "listening": seat in state.listening,
    }
    if state.over:
        result["hand"] = list(hand.cards)
    return result


def _suggestion(state: State, viewer: str | None) -> SuggestionView | None:
    latest = state.suggestion
    if latest is None:
        return None
    card = None
    witnesses = (latest.seat, latest.asked, *latest.overheard_by)
    if latest.asked and latest.shown and viewer in witnesses:
        _, card = state.secrets.hands[latest.asked].shown[-1]
    return {
        "seat": latest.seat,
        "cards": list(latest.cards),
        "passed": list(latest.passed),
        "asked": latest.asked,
        "shown": latest.shown,
        "card": card,
    }
