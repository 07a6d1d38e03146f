"""A finished game, with nothing hidden: its record, and any moment of it."""

from dataclasses import dataclass
from typing import Any

from accounts.models import User
from games import rules
from games.models import Game, Review
from games.models.serialization import unpack_event
from games.refusals import RefusalError

from .games import GameAccess
from .snapshots import Snapshot, load_snapshot

# Raise this when a field is renamed, dropped or changes its meaning.
_RECORD_FORMAT = 1


@dataclass(frozen=True)
class ReplayStep:
    game: Game
    view: rules.View
    # How many of the view's events came before this moment's own action.
    earlier: int


def record(*, game_id: str, user: User) -> dict[str, Any]:
    snapshot = finished_for(game_id, user)
    game, final = snapshot.game, snapshot.view(None, ())
    return {
        "format": _RECORD_FORMAT,
        "id": game.id,
        "edition": game.edition,
        "rules": final["rules"],
        "names": final["names"],
        "story": final["story"],
        "rules_version": game.rules_version,
        "started_at": game.started_at.isoformat(),
        "ended_at": game.moved_at.isoformat(),
        "ending": final["ending"],
        "winner": final["winner"],
        "envelope": final["envelope"],
        "face_up": final["face_up"],
        "room_cards": final["room_cards"],
        "seats": [
            {name: seat[name] for name in ("suspect", "name", "guest", "bot", "rival", "hand")}
            for seat in final["seats"]
        ],
        "events": [
            {
                "n": row.n,
                "at": row.at.isoformat(),
                "version": row.version,
                "actor": row.actor,
                **unpack_event(row).event.revealed(),
                "secret": sorted(row.secret),
                "audience": row.audience,
            }
            for row in snapshot.events()
        ],
    }


def replay_step(snapshot: Snapshot, *, version: int, viewer: str | None) -> ReplayStep:
    """The game as it stood at a version: as one seat saw it, or with everything open."""
    if viewer is not None and viewer not in snapshot.seats:
        raise RefusalError("unknown_id", "as")
    version = max(1, min(version, snapshot.game.version))
    rows = list(snapshot.events().filter(version__lte=version))
    history = [unpack_event(row) for row in rows]
    state = rules.fold(entry.event for entry in history)
    if viewer:
        view = rules.view(state, viewer, version=version, history=history, **snapshot.who_is_who)
    else:
        view = rules.open_view(state, version=version, history=history, **snapshot.who_is_who)
    return ReplayStep(snapshot.game, view, sum(row.version < version for row in rows))


def review(game: Game) -> dict[str, Any]:
    """Each seat's, or nothing until the background loop has got to it."""
    return Review.objects.filter(game=game).values_list("seats", flat=True).first() or {}


def finished_for(game_id: str, user: User) -> Snapshot:
    snapshot = load_snapshot(game_id)
    # It refuses those who may not see the game, before they can learn whether it is over.
    GameAccess(snapshot, user)
    return _if_over(snapshot)


def finished(game_id: str) -> Snapshot:
    """With no check of who asks."""
    return _if_over(load_snapshot(game_id))


def _if_over(snapshot: Snapshot) -> Snapshot:
    if not snapshot.game.over:
        raise RefusalError("game_not_over")
    return snapshot
