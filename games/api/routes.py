"""The JSON API. It calls the same services, and returns the same views, as the pages."""

from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from ninja import NinjaAPI, Query
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import HttpBearer

from accounts.models import User
from accounts.services import user_for_token
from games.refusals import RefusedError
from games.rules import SUSPECTS, View
from games.selectors import games, records
from games.selectors import lobbies as lobby_selectors
from games.services import lobbies, seats, turns
from games.views.responses import json_refusal

from . import schemas


class _Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return user_for_token(token.strip())


api = NinjaAPI(title="Cluedo", version="1", urls_namespace="api", auth=_Bearer(), docs_url=None)
api.add_decorator(never_cache, mode="view")

_SINCE = Query(0, ge=0)  # type: ignore[type-arg]


def _gives(answer: object) -> dict[object, object]:
    return {200: answer, frozenset({401, 403, 404, 409, 413, 422, 429, 503}): schemas.Refusal}


def _caller(request: HttpRequest) -> User:
    return cast(User, request.auth)  # type: ignore[attr-defined]


def _describe(lobby_id: str, user: User) -> dict[str, Any]:
    lobby = lobby_selectors.visible_lobby(lobby_id=lobby_id, user=user)
    members = sorted(lobby.members.all(), key=lambda member: SUSPECTS.index(member.suspect))
    me, game = lobby_selectors.membership(lobby, user), lobby_selectors.latest_game(lobby)
    return {
        "id": lobby.id,
        "code": lobby.code if me else None,
        "status": lobby.status,
        "edition": lobby.edition,
        "rules": lobby.rules,
        "visibility": lobby.visibility,
        "pace": lobby.pace,
        "help": lobby.help,
        "host": lobby.host.username if lobby.host else None,
        "you": me.suspect if me else None,
        "seats": [{"suspect": member.suspect, "name": member.user.username} for member in members],
        "game": game.id if game else None,
    }


@api.post("lobbies", response=_gives(schemas.Lobby))
def create_lobby(request: HttpRequest, body: schemas.NewLobby) -> dict[str, Any]:
    if body.turn_seconds is not None:
        raise RefusedError("no_clocks", "turn_seconds")
    if body.on_timeout.strip().lower() != "wait":
        raise RefusedError("no_clocks", "on_timeout")
    lobby = lobbies.create(
        host=_caller(request),
        edition=body.edition,
        house_rules=body.rules,
        visibility=body.visibility,
        pace=body.pace,
        help=body.help,
        suspect=body.suspect,
    )
    return _describe(lobby.id, _caller(request))


@api.get("lobbies/{lobby_id}", response=_gives(schemas.Lobby))
def get_lobby(request: HttpRequest, lobby_id: str) -> dict[str, Any]:
    return _describe(lobby_id, _caller(request))


@api.post("lobbies/{lobby_id}/join", response=_gives(schemas.Lobby))
def join_lobby(
    request: HttpRequest, lobby_id: str, body: schemas.Joining | None = None
) -> dict[str, Any]:
    body = body or schemas.Joining()
    lobbies.join(
        lobby_id=lobby_id, user=_caller(request), code=body.code or "", suspect=body.suspect
    )
    return _describe(lobby_id, _caller(request))


@api.post("lobbies/{lobby_id}/start", response=_gives(schemas.Started))
def start_game(
    request: HttpRequest, lobby_id: str, body: schemas.Starting | None = None
) -> dict[str, str]:
    game = lobbies.start(
        lobby_id=lobby_id, host=_caller(request), first=body.first if body else None
    )
    return {"game": game.id}


@api.get("games/{game_id}", response=_gives(View))
def get_view(request: HttpRequest, game_id: str, since: int = _SINCE) -> View:
    return games.sitting(game_id=game_id, user=_caller(request)).view(since=since)


@api.post("games/{game_id}/actions", response=_gives(View))
def act(request: HttpRequest, game_id: str, body: schemas.Action, since: int = _SINCE) -> View:
    user, action = _caller(request), body.model_dump()
    after = turns.act(game_id=game_id, user=user, version=body.version, action=action)
    return after.view(since=since)


@api.post("games/{game_id}/answering", response=_gives(schemas.AnsweringSettings))
def set_answering(
    request: HttpRequest, game_id: str, body: schemas.Answering | None = None
) -> dict[str, Any]:
    body = body or schemas.Answering()
    sitting = games.sitting(game_id=game_id, user=_caller(request))
    seat = seats.set_answering(sitting=sitting, automatic=body.automatic, order=body.order)
    return {"automatic": seat.answers_automatically, "order": seat.hand.order}


@api.get("games/{game_id}/record", response=_gives(dict[str, Any]))
def get_record(request: HttpRequest, game_id: str) -> dict[str, Any]:
    return records.record(game_id=game_id, user=_caller(request))


@api.post("games/{game_id}/rematch", response=_gives(schemas.Lobby))
def rematch(request: HttpRequest, game_id: str) -> dict[str, Any]:
    lobby = lobbies.rematch(sitting=games.sitting(game_id=game_id, user=_caller(request)))
    return _describe(lobby.id, _caller(request))


@api.exception_handler(AuthenticationError)
def _unauthorized(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    response = json_refusal(RefusedError("unauthorized"))
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    return json_refusal(RefusedError("bad_json"))


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    fault = error.errors[0]
    place = [str(part) for part in fault["loc"] if part not in ("body", "query")]
    codes = {"missing": "missing_field", "extra_forbidden": "unknown_field"}
    code = codes.get(fault["type"], "bad_value") if place else "bad_json"
    return json_refusal(RefusedError(code, ".".join(place)))
