"""Sockets. They only listen: a page acts over HTTP, and asks there for anything it missed."""

from contextlib import suppress
from typing import Any, cast

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError
from django.http import QueryDict
from django.urls import re_path
from django.utils import timezone, translation
from redis import RedisError

from accounts import standing
from accounts.models import User
from accounts.refusals import RefusalError
from accounts.sockets import user_group

from .display import clock, table
from .display.updates import INBOX, POKE
from .identifiers import ID_PATTERN
from .refusals import RefusedError
from .selectors import games, lobbies
from .services import presence, pushes


class Listener(AsyncWebsocketConsumer):
    """Refuses everyone, unless a subclass names the groups that they may hear."""

    # The lobby at which this socket shows its user as connected.
    present_at: str | None = None
    open_to_the_locked_out = False

    def groups_for(self, user: User, **route: str) -> list[str]:
        raise RefusedError("not_found")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def send_if_open(message: Any) -> None:
            # A push can overtake the news that the page has gone. That news must still be
            # handled, or the socket's groups and presence would be left behind.
            with suppress(Disconnected):
                await send(message)

        try:
            await super().__call__(scope, receive, send_if_open)
        except RedisError:
            # The page polls until it can connect again.
            await send_if_open({"type": "websocket.close"})

    async def connect(self) -> None:
        self.user = cast(User, self.scope["user"])
        self.route = self.scope["url_route"]["kwargs"]
        try:
            if not self.user.is_authenticated:
                raise RefusedError("unauthorized")
            if not self.open_to_the_locked_out:
                standing.must_not_be_locked_out(self.user)
            groups = await database_sync_to_async(self.groups_for)(self.user, **self.route)
            self.groups = [user_group(self.user.pk), *groups]
            for group in self.groups:
                await self.channel_layer.group_add(group, self.channel_name)
        except (RefusalError, DatabaseError):
            self.present_at = None
            await self.close()
        else:
            await self.accept()

    async def disconnect(self, code: int) -> None:
        if self.present_at:
            with suppress(DatabaseError):
                depart = database_sync_to_async(presence.depart)
                await depart(lobby_id=self.present_at, user_id=self.user.pk)

    async def dispatch(self, message: Any) -> None:
        # Channels would first visit the thread that all sockets share for queries, so one slow
        # query would delay every table. The handlers that query make that trip themselves.
        await getattr(self, get_handler_name(message))(message)

    async def poke(self, message: dict[str, Any]) -> None:
        await self.send(POKE)

    async def inbox(self, message: dict[str, Any]) -> None:
        await self.send(INBOX)

    async def hang_up(self, message: dict[str, Any]) -> None:
        # Leave at once, so that a client that ignores the close hears nothing more.
        for group in self.groups:
            await self.channel_layer.group_discard(group, self.channel_name)
        await self.close()


class _Inbox(Listener):
    """For pages that have nothing else to hear."""

    open_to_the_locked_out = True

    def groups_for(self, user: User, **route: str) -> list[str]:
        return []


class _Home(Listener):
    def groups_for(self, user: User, **route: str) -> list[str]:
        return [pushes.home_group(user.pk)]

    async def inbox(self, message: dict[str, Any]) -> None:
        # The home page lists the notices that await an answer.
        await super().inbox(message)
        await self.poke(message)


class _LobbyList(Listener):
    def groups_for(self, user: User, **route: str) -> list[str]:
        return [pushes.LOBBY_LIST]


class _Lobby(Listener):
    def groups_for(self, user: User, **route: str) -> list[str]:
        lobby = lobbies.visible_lobby(lobby_id=route["lobby_id"], user=user)
        if not lobbies.belongs(lobby, user):
            return [pushes.lobby_group(lobby.id)]
        self.present_at = lobby.id
        return [pushes.lobby_group(lobby.id), pushes.chat_group(lobby.id)]


class _Game(Listener):
    def groups_for(self, user: User, **route: str) -> list[str]:
        sitting = games.sitting(game_id=route["game_id"], user=user)
        lobby_id = sitting.game.lobby_id
        groups = [pushes.game_group(sitting.game.id, sitting.suspect), pushes.lobby_group(lobby_id)]
        if sitting.seat:
            self.present_at = lobby_id
            groups.append(pushes.chat_group(lobby_id))
        return groups

    async def moved(self, message: dict[str, Any]) -> None:
        if message["reader"] not in (None, self.user.pk):
            # The seat has changed hands, and the word to hang up was lost.
            await self.hang_up(message)
            return
        game_id, view = self.route["game_id"], message["view"]
        with translation.override(self._language()), timezone.override(self.user.zone):
            moves = table.update(game_id, view, base=view["version"] - 1)
            html = moves.html() + clock.update(game_id, view, message["clock"]).html()
        await self.send(html)

    def _language(self) -> str:
        """The language of the page, which names it in the socket's address."""
        asked = QueryDict(self.scope["query_string"]).get("language")
        return asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


_ROUTES: dict[str, Any] = {
    r"^ws/notices/$": _Inbox,
    r"^ws/home/$": _Home,
    r"^ws/lobbies/$": _LobbyList,
    rf"^ws/lobbies/(?P<lobby_id>{ID_PATTERN})/$": _Lobby,
    rf"^ws/games/(?P<game_id>{ID_PATTERN})/$": _Game,
    r"": Listener,
}
routes: list[Any] = [re_path(path, consumer.as_asgi()) for path, consumer in _ROUTES.items()]
