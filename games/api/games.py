from typing import Any

from django.http import HttpRequest
from ninja import Query, Router

from games.models import Seat
from games.refusals import RefusalError
from games.selectors import games, records
from games.selectors.games import GameAccess
from games.services.lobbies import rematches
from games.services.play import seats, turns

from . import schemas
from .auth import caller, paged, response_schemas
from .lobbies import describe, member

router = Router(tags=["games"])

_SINCE = Query(0, ge=0)  # type: ignore[type-arg]


def _view(access: GameAccess, since: int) -> dict[str, Any]:
    return {**access.view(since=since), "clock": access.clock()}


def _listed(seat: Seat) -> dict[str, Any]:
    game = seat.game
    return {
        "id": game.id,
        "lobby": game.lobby_id,
        "edition": game.edition,
        "pace": game.pace,
        "rated": game.rated,
        "version": game.version,
        "you": seat.suspect,
        "seats": list(map(member, game.seats.all())),
        "waiting_for": game.waiting_for or None,
        "deadline": game.deadline if game.turn_seconds else None,
        "over": game.over,
        "winner": game.winner or None,
        "started_at": game.started_at,
    }


@router.get("games", response=response_schemas(schemas.GamePage))
def list_my_games(request: HttpRequest, asked: Query[schemas.GameQuery]) -> dict[str, Any]:
    """The caller's games, the latest begun first."""
    status = asked.status.strip().lower()
    if status not in games.STATUSES:
        raise RefusalError("unknown_id", "status")
    return paged(games.my_games(caller(request), status), asked, _listed)


@router.get("games/{game_id}", response=response_schemas(schemas.View))
def get_view(request: HttpRequest, game_id: str, since: int = _SINCE) -> dict[str, Any]:
    """The game as the caller may know it, with the events numbered after `since`."""
    return _view(games.game_access(game_id=game_id, user=caller(request)), since)


@router.post("games/{game_id}/actions", response=response_schemas(schemas.View))
def act(
    request: HttpRequest, game_id: str, body: schemas.Action, since: int = _SINCE
) -> dict[str, Any]:
    """Take one of the view's `actions`. Sent twice with one `version`, it counts once."""
    user, action = caller(request), body.model_dump()
    return _view(turns.act(game_id=game_id, user=user, version=body.version, action=action), since)


@router.post("games/{game_id}/answering", response=response_schemas(schemas.AnsweringSettings))
def set_answering(
    request: HttpRequest, game_id: str, body: schemas.Answering | None = None
) -> dict[str, Any]:
    """Change the seat's private standing orders, and get them back."""
    access = games.game_access(game_id=game_id, user=caller(request))
    seat = seats.set_answering(access=access, **(body or schemas.Answering()).model_dump())
    return {
        "automatic": seat.answers_automatically,
        "order": seat.hand.order,
        "end_turn": seat.ends_turn_when_shown,
    }


@router.get("games/{game_id}/record", response=response_schemas(dict[str, Any]))
def get_record(request: HttpRequest, game_id: str) -> dict[str, Any]:
    """The whole game with nothing hidden, once it is over."""
    return records.record(game_id=game_id, user=caller(request))


@router.post("games/{game_id}/rematch", response=response_schemas(schemas.Lobby))
def rematch(request: HttpRequest, game_id: str) -> dict[str, Any]:
    """Open a finished game's lobby again, or join those who have."""
    lobby = rematches.rematch(access=games.game_access(game_id=game_id, user=caller(request)))
    return describe(lobby.id, caller(request))
