"""Apply events to a state.

Nothing here decides anything. Outcomes are read from the events, and the board and the kept bonus
cards from the version of the edition that the game began with. Stored games are folded with
this code, so what an existing event does to a state must not change.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import reduce
from typing import Any

from .board import CENTRE
from .cards import Bonus
from .editions import HouseRules, edition_of
from .events import Event
from .state import Ending, Hand, Phase, Secrets, State, Suggestion

_PHASE_OF_BONUS: Mapping[str, Phase] = {
    Bonus.HIDDEN_DOOR: Phase.HIDDEN_DOOR,
    Bonus.ENQUIRY: Phase.ENQUIRY,
    Bonus.MASTER_KEY: Phase.MASTER_KEY,
}


def fold(events: Iterable[Event]) -> State:
    """The state after these events, the first of which is `began`."""
    began, *rest = events
    state = State(
        edition=edition_of(began.public),
        rules=HouseRules(**began["rules"]),
        seats=tuple(began["seats"]),
        turn=began["first"],
        tokens=began["tokens"],
        weapons=began["weapons"],
        face_up=tuple(began["face_up"]),
        secrets=Secrets(deck=tuple(began["bonus_deck"])),
    )
    return reduce(apply, rest, state)


def apply(state: State, event: Event) -> State:
    return _APPLY[event.type](state, event)


def _secrets(state: State, **changes: Any) -> State:
    return replace(state, secrets=replace(state.secrets, **changes))


def _hand(state: State, seat: str, **changes: Any) -> State:
    hands = state.secrets.hands
    return _secrets(state, hands={**hands, seat: replace(hands[seat], **changes)})


def _suggestion(state: State, phase: Phase, **changes: Any) -> State:
    return replace(state, phase=phase, suggestion=replace(state.latest_suggestion, **changes))


def _token(state: State, suspect: str, to: str) -> State:
    return replace(state, tokens={**state.tokens, suspect: to})


def _discard(state: State, *cards: str) -> State:
    return _secrets(state, discards=tuple(sorted(state.secrets.discards + cards)))


def _without_one(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def _dealt(state: State, event: Event) -> State:
    hand = Hand(cards=tuple(event["cards"]))
    return _secrets(state, hands={**state.secrets.hands, event["seat"]: hand})


def _laid(state: State, event: Event) -> State:
    return _secrets(state, room_cards={**state.secrets.room_cards, event["room"]: event["card"]})


def _peeked(state: State, event: Event) -> State:
    return replace(state, peeked=state.peeked | {(event["seat"], event["room"])})


def _turn_began(state: State, event: Event) -> State:
    summoned = state.summoned - {state.turn}
    return replace(state, turn=event["seat"], phase=Phase.START, roll=(), summoned=summoned)


def _moved(state: State, event: Event) -> State:
    seat, to = event["seat"], event["to"]
    return replace(
        _token(state, seat, to),
        phase=Phase.IN_CORRIDOR if to in state.edition.board.squares else Phase.ENTERED,
        came_back=state.came_back | {seat} if to == CENTRE else state.came_back,
    )


def _suggested(state: State, event: Event) -> State:
    _, weapon, room = event["cards"]
    return replace(
        state,
        phase=Phase.ASKING,
        suggestion=Suggestion(event["seat"], tuple(event["cards"])),
        weapons={**state.weapons, weapon: room},
    )


def _summoned(state: State, event: Event) -> State:
    suspect = event["suspect"]
    summoned = state.summoned | ({suspect} & set(state.still_in))
    return replace(_token(state, suspect, event["to"]), summoned=summoned)


def _passed(state: State, event: Event) -> State:
    passed = (*state.latest_suggestion.passed, event["seat"])
    return _suggestion(state, Phase.ASKING, passed=passed)


def _showed(state: State, event: Event) -> State:
    seat, listeners = event["seat"], tuple(event["overheard_by"])
    latest = (event["to"], event["card"])
    earlier = (pair for pair in state.secrets.hands[seat].shown if pair != latest)
    state = _hand(state, seat, shown=(*earlier, latest))
    state = _suggestion(state, Phase.ANSWERED, asked=seat, shown=True, overheard_by=listeners)
    return replace(state, listening=state.listening - set(listeners))


def _went_out(state: State, event: Event) -> State:
    seat = event["seat"]
    state = _hand(_discard(state, *state.secrets.hands[seat].bonus), seat, bonus=())
    return replace(
        state,
        out=state.out | {seat},
        listening=state.listening - {seat},
        summoned=state.summoned - {seat},
    )


def _accused(state: State, event: Event) -> State:
    if event["correct"]:
        return state
    if event.public.get("stays_in"):
        return replace(state, missed=state.missed | {event["seat"]})
    state = replace(state, saw_envelope=state.saw_envelope | set(event.audience))
    return _went_out(state, event)


def _drew(state: State, event: Event) -> State:
    seat, card = event["seat"], event["bonus"]
    state = _secrets(state, deck=_without_one(state.secrets.deck, card))
    if card in state.edition.kept_bonus:
        return _hand(state, seat, bonus=tuple(sorted((*state.secrets.hands[seat].bonus, card))))
    return replace(_discard(state, card), phase=_PHASE_OF_BONUS.get(card, state.phase))


def _played(state: State, event: Event) -> State:
    seat, card = event["seat"], event["bonus"]
    state = _hand(state, seat, bonus=_without_one(state.secrets.hands[seat].bonus, card))
    return replace(
        _discard(state, card),
        phase=_PHASE_OF_BONUS.get(card, state.phase),
        listening=state.listening | {seat} if card == Bonus.EAVESDROP else state.listening,
    )


def _ended(state: State, event: Event) -> State:
    ending = Ending(event["ending"])
    return replace(state, phase=Phase.OVER, roll=(), ending=ending, winner=event["winner"])


def _no_change(state: State, event: Event) -> State:
    return state


_APPLY: Mapping[str, Callable[[State, Event], State]] = {
    "sealed": lambda state, event: _secrets(state, envelope=tuple(event["envelope"])),
    "dealt": _dealt,
    "laid": _laid,
    "peeked": _peeked,
    "turn_began": _turn_began,
    "rolled": lambda state, event: replace(state, phase=Phase.ROLLED, roll=tuple(event["dice"])),
    "blocked": _no_change,
    "moved": _moved,
    "suggested": _suggested,
    "summoned": _summoned,
    "passed": _passed,
    "asked": lambda state, event: _suggestion(state, Phase.ASKING, asked=event["seat"]),
    "showed": _showed,
    "unanswered": lambda state, _: _suggestion(state, Phase.ANSWERED),
    "accused": _accused,
    "resigned": _went_out,
    "withdrew": lambda state, event: _token(state, event["seat"], event["to"]),
    "reshuffled": lambda state, _: _secrets(state, deck=state.secrets.discards, discards=()),
    "drew": _drew,
    "played": _played,
    "glimpsed": _no_change,
    "enquired": _no_change,
    "skipped": _no_change,
    "ended": _ended,
}
