"""The stored form of the rules' state and events. A change here needs a data migration."""

from collections.abc import Iterable
from typing import Any

from games import rules
from games.rules.state import Hand as HandState
from games.rules.state import Secrets, Suggestion

from .games import Actor, Event, Game, Seat

_SEAT_SETS = ("out", "summoned", "listening", "came_back", "saw_envelope")


def pack_state(game: Game, state: rules.State) -> None:
    """Put the public part of a state on a game's row, without saving it."""
    game.state = {
        "seats": list(state.seats),
        "turn": state.turn,
        "phase": state.phase.value,
        "roll": list(state.roll),
        "tokens": dict(state.tokens),
        "weapons": dict(state.weapons),
        "face_up": list(state.face_up),
        "suggestion": dict(vars(state.suggestion)) if state.suggestion else None,
        "peeked": sorted(state.peeked),
        "missed": sorted(state.missed),
        **{name: sorted(getattr(state, name)) for name in _SEAT_SETS},
    }
    game.waiting_for = state.waiting_for or ""
    game.winner = state.winner or ""
    game.ending = state.ending.value if state.ending else ""


def unpack_state(game: Game, seats: Iterable[Seat]) -> rules.State:
    stored = _tuples(game.state)
    hands = {
        seat.suspect: HandState(
            tuple(seat.hand.cards), tuple(seat.hand.bonus), tuple(map(tuple, seat.hand.shown))
        )
        for seat in seats
    }
    envelope, deck = game.envelope, game.bonus_deck
    secrets = Secrets(
        tuple(envelope.cards), hands, tuple(deck.cards), tuple(deck.discards), envelope.room_cards
    )
    return rules.State(
        edition=game.definition,
        rules=game.house_rules,
        seats=stored["seats"],
        turn=stored["turn"],
        phase=rules.Phase(stored["phase"]),
        roll=stored["roll"],
        tokens=stored["tokens"],
        weapons=stored["weapons"],
        face_up=stored["face_up"],
        suggestion=Suggestion(**_tuples(stored["suggestion"])) if stored["suggestion"] else None,
        secrets=secrets,
        # A game that an earlier release began may have neither.
        missed=frozenset(stored.get("missed", ())),
        peeked=frozenset(map(tuple, stored.get("peeked", ()))),
        ending=rules.Ending(game.ending) if game.ending else None,
        winner=game.winner or None,
        **{name: frozenset(stored[name]) for name in _SEAT_SETS},
    )


def unpack_answering(seat: Seat) -> rules.Answering:
    automatic = seat.answers_automatically or seat.minded or seat.hurried
    return rules.Answering(automatic, tuple(seat.hand.order))


def pack_event(game: Game, n: int, event: rules.Event, actor: Actor) -> Event:
    return Event(
        game=game,
        n=n,
        version=game.version,
        type=event.type,
        public=event.public,
        secret=event.secret,
        audience=list(event.audience),
        actor=Actor.STANDING_ANSWER if event.automatic else actor,
        at=game.moved_at,
    )


def unpack_event(row: Event) -> rules.Entry:
    automatic = row.actor == Actor.STANDING_ANSWER
    event = rules.Event(row.type, row.public, row.secret, tuple(row.audience), automatic)
    return rules.Entry(row.n, row.at.isoformat(), event)


def _tuples(stored: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(v) if isinstance(v, list) else v for name, v in stored.items()}
