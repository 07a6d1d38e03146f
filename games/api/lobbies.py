from dataclasses import asdict
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router

from accounts.models import User
from core.links import shareable_link
from games import rules
from games.models import Lobby, Pace
from games.models.lobbies import AbstractSeat
from games.refusals import rules_refusals
from games.selectors import lobbies as selectors
from games.selectors.screens import screen_of
from games.services.lobbies import hosts, lobbies, screens

from . import schemas
from .auth import caller, paged, response_schemas

router = Router(tags=["lobbies"])


def describe(lobby_id: str, user: User) -> dict[str, Any]:
    lobby = selectors.visible_lobby(lobby_id=lobby_id, user=user)
    hosts.note_visit(lobby, user)
    if selectors.membership(lobby, user):
        screens.note_visit(lobby)
    game = selectors.latest_game(lobby)
    return {
        **_listed(lobby, user),
        "game": game.id if game else None,
        "on_screen": screen_of(lobby.id) is not None,
    }


def member(seat: AbstractSeat) -> dict[str, Any]:
    return {
        "suspect": seat.suspect,
        "name": seat.name,
        "guest": seat.guest,
        "bot": seat.bot or None,
        "rival": seat.rival or None,
    }


def _listed(lobby: Lobby, user: User) -> dict[str, Any]:
    places = {suspect: place for place, suspect in enumerate(lobby.definition.suspects)}
    members = sorted(lobby.members.all(), key=lambda m: places.get(m.suspect, 0))
    me = selectors.membership(lobby, user)
    return {
        "id": lobby.id,
        "name": lobby.name,
        "code": lobby.code if me else None,
        "status": lobby.status,
        **lobby.settings(),
        "rules": asdict(lobby.house_rules),
        "host": lobby.host_name or None,
        "you": me.suspect if me else None,
        "seats": list(map(member, members)),
    }


@router.get("lobbies", response=response_schemas(schemas.LobbyPage))
def list_lobbies(request: HttpRequest, asked: Query[schemas.LobbyQuery]) -> dict[str, Any]:
    """Public lobbies that are open, the newest first."""
    with rules_refusals():
        wanted = selectors.LobbyFilter(
            edition=asked.edition and rules.read_id(asked.edition, rules.EDITIONS, "edition"),
            pace=asked.pace and rules.read_id(asked.pace, Pace.values, "pace"),
            rated=asked.rated,
            free_seats=asked.free_seats,
        )
    user = caller(request)
    return paged(selectors.open_lobbies(user, wanted), asked, lambda lobby: _listed(lobby, user))


@router.post("lobbies", response=response_schemas(schemas.Lobby))
def create_lobby(request: HttpRequest, body: schemas.NewLobby) -> dict[str, Any]:
    """Open a table, with the caller as its host."""
    lobby = lobbies.create(host=caller(request), **body.given())
    return describe(lobby.id, caller(request))


@router.get("lobbies/{lobby_id}", response=response_schemas(schemas.Lobby))
def get_lobby(request: HttpRequest, lobby_id: str) -> dict[str, Any]:
    return describe(lobby_id, caller(request))


@router.post("lobbies/{lobby_id}/join", response=response_schemas(schemas.Lobby))
def join_lobby(
    request: HttpRequest, lobby_id: str, body: schemas.Joining | None = None
) -> dict[str, Any]:
    """Sit down, or change suspect. A private lobby takes its `code`."""
    body, user = body or schemas.Joining(), caller(request)
    lobbies.join(lobby_id=lobby_id, user=user, code=body.code or "", suspect=body.suspect)
    return describe(lobby_id, user)


@router.post("lobbies/{lobby_id}/settings", response=response_schemas(schemas.Lobby))
def change_lobby(request: HttpRequest, lobby_id: str, body: schemas.LobbyOptions) -> dict[str, Any]:
    """Change the options that are sent, and keep the rest. Only the host of an open table may."""
    lobbies.change(lobby_id=lobby_id, host=caller(request), **body.given())
    return describe(lobby_id, caller(request))


@router.post("lobbies/{lobby_id}/host", response=response_schemas(schemas.Lobby))
def take_over(request: HttpRequest, lobby_id: str) -> dict[str, Any]:
    """Become the host of an open table, whose host has been away. Anyone seated may."""
    hosts.take_over(lobby_id=lobby_id, user=caller(request))
    return describe(lobby_id, caller(request))


@router.post("lobbies/{lobby_id}/screen", response=response_schemas(schemas.Screen))
def show_on_screen(request: HttpRequest, lobby_id: str) -> dict[str, str]:
    """Pages that show the table, which end those before them. Only the host may.

    `url` is the television's. `watch_url` never shows the invitation.
    """
    screen = screens.begin(lobby_id=lobby_id, host=caller(request))
    return {
        "url": shareable_link(request, screen.get_absolute_url()),
        "watch_url": shareable_link(request, screen.watch_path),
        "code": screen.code,
    }


@router.post("lobbies/{lobby_id}/screen/end", response=response_schemas(schemas.Lobby))
def end_screen(request: HttpRequest, lobby_id: str) -> dict[str, Any]:
    """End the television's link and the watchers'. Only the host may."""
    screens.end(lobby_id=lobby_id, host=caller(request))
    return describe(lobby_id, caller(request))


@router.post("lobbies/{lobby_id}/bots", response=response_schemas(schemas.Lobby))
def add_bot(request: HttpRequest, lobby_id: str, body: schemas.NewBot) -> dict[str, Any]:
    """Seat one of the site's bots, as any `rival` unless one is named. Only the host may."""
    lobbies.add_bot(
        lobby_id=lobby_id,
        host=caller(request),
        level=body.level,
        suspect=body.suspect,
        rival=body.rival,
    )
    return describe(lobby_id, caller(request))


@router.post("lobbies/{lobby_id}/start", response=response_schemas(schemas.Started))
def start_game(
    request: HttpRequest, lobby_id: str, body: schemas.Starting | None = None
) -> dict[str, str]:
    """Deal the cards. Only the host may."""
    first = body.first if body else None
    return {"game": lobbies.start(lobby_id=lobby_id, host=caller(request), first=first).id}
