"""What every socket does: find out who it is, join their groups, and keep to the limits."""

from collections import Counter
from contextlib import suppress
from time import monotonic
from typing import Any
from urllib.parse import parse_qsl

from autobahn.exception import Disconnected
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, parse_cookie
from django.utils import translation

from accounts.models import User
from accounts.services import sanctions, sessions, sockets
from core import rate_limits
from core.circuit_breaker import redis_breaker
from core.errors import UserFacingError
from core.work_queue import BusyError, Lane, work_queue
from games.refusals import RefusalError
from games.rendering.updates import INBOX, INVALIDATE
from games.services.lobbies import presence

# In each process.
MAX_SOCKETS_PER_USER = 50
LONGEST_MESSAGE = 1024
MOST_MESSAGES, _IN_SECONDS = 100, 10
# Close codes. autobahn does not let a server send the standard 1009 and 1008.
TOO_LONG, TOO_OFTEN = 4413, 4429
# How long a check of its access holds for what a socket is sent. A page's heartbeats come sooner.
_TRUSTED_SECONDS = 30

_open_sockets: Counter[int | str] = Counter()


class BaseConsumer(AsyncWebsocketConsumer):
    """Refuses everyone, unless a subclass names the groups that they may join."""

    # The lobby at which this socket shows its user as connected.
    present_at: str | None = None
    # Whose limit on sockets this one counts towards.
    holder: int | str
    allows_locked_out = False
    closed = False
    trusted_until = 0.0
    _received, _counting_since = 0, 0.0

    def groups_for(self, user: User, **route: str) -> list[str]:
        raise RefusalError("not_found")

    async def joined(self) -> None:
        """Get ready, now that no message to its groups can be missed. It may still refuse."""

    async def receive_text(self, text: str) -> None:
        """Take a message from the page."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def send_unless_gone(message: Any) -> None:
            # A message for the page can overtake its disconnect event, which must still be handled.
            with suppress(Disconnected):
                await send(message)

        try:
            await super().__call__(scope, receive, send_unless_gone)
        finally:
            await self._leave_groups()

    async def connect(self) -> None:
        self.route = self.scope["url_route"]["kwargs"]
        cookies = parse_cookie(dict(self.scope["headers"]).get(b"cookie", b"").decode("latin-1"))
        self.session_key = cookies.get(settings.SESSION_COOKIE_NAME, "")
        # The page names its language in the address. It holds for this task alone.
        asked = dict(parse_qsl(self.scope["query_string"].decode("latin-1"))).get("language", "")
        translation.activate(asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE)
        try:
            # Without Redis it would not hear from other processes.
            if redis_breaker.is_open:
                raise BusyError
            await self._join(await work_queue.run(Lane.SOCKETS, self._count_and_authorise))
            await self.joined()
        except (UserFacingError, DatabaseError, BusyError):
            # The page polls until it can connect.
            self.present_at = None
            await self.force_close()
        else:
            await self.accept()

    def authorise(self) -> list[str]:
        """The groups to join. It sets `holder`."""
        if (user := sessions.user_for_session(self.session_key)) is None:
            raise RefusalError("unauthorized")
        rate_limits.count_user(user.pk)
        if not self.allows_locked_out:
            sanctions.must_not_be_locked_out(user)
        self.user, self.holder = user, user.pk
        return [sockets.user_group(user.pk), *self.groups_for(user, **self.route)]

    def recheck(self) -> None:
        """Refuse one whose access has ended since it was authorised."""
        if not sessions.revalidate(self.session_key, self.user):
            raise RefusalError("unauthorized")
        sanctions.must_not_be_locked_out(self.user)

    def trust(self) -> None:
        self.trusted_until = monotonic() + _TRUSTED_SECONDS

    async def is_still_allowed(self) -> bool:
        """Ask before sending any content, since the message that would close it can be lost.

        If not, the socket has been closed, or its page told to fetch what it lacks.
        """
        if monotonic() < self.trusted_until:
            return True
        try:
            await work_queue.run(Lane.SOCKETS, self.recheck)
        except UserFacingError:
            await self.force_close()
            return False
        except (DatabaseError, BusyError):
            await self.send_if_open(INVALIDATE)
            return False
        self.trust()
        return not self.closed

    def _count_and_authorise(self) -> list[str]:
        rate_limits.count_address(self._handshake())
        return self.authorise()

    def _handshake(self) -> HttpRequest:
        request, (address, _port) = HttpRequest(), self.scope.get("client") or ("", 0)
        passed = (value for name, value in self.scope["headers"] if name == b"x-forwarded-for")
        request.META["REMOTE_ADDR"] = address
        request.META["HTTP_X_FORWARDED_FOR"] = b",".join(passed).decode("latin-1")
        return request

    async def _join(self, groups: list[str]) -> None:
        if settings.RATE_LIMITS and _open_sockets[self.holder] >= MAX_SOCKETS_PER_USER:
            raise BusyError
        _open_sockets[self.holder] += 1
        self.groups = groups
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)

    async def _leave_groups(self) -> None:
        groups, self.groups = self.groups, []
        if groups:
            _open_sockets[self.holder] -= 1
            if not _open_sockets[self.holder]:
                del _open_sockets[self.holder]
        for group in groups:
            await self.channel_layer.group_discard(group, self.channel_name)

    async def websocket_disconnect(self, message: Any) -> None:
        self.closed = True
        await self._leave_groups()
        if lobby_id := self.present_at:
            with suppress(BusyError):
                await work_queue.run(
                    Lane.SOCKETS,
                    lambda: presence.mark_disconnected(lobby_id=lobby_id, user_id=self.user.pk),
                )
        raise StopConsumer

    async def dispatch(self, message: Any) -> None:
        # Channels would first visit the thread that all sockets share for queries, so one slow
        # query would delay every table. The handlers that query make such a trip themselves.
        if not self.closed or message["type"] == "websocket.disconnect":
            await getattr(self, message["type"].replace(".", "_"))({**message})
        # Channels holds on to it until the next one comes, and a move takes 12 KB.
        message.clear()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if monotonic() - self._counting_since > _IN_SECONDS:
            self._received, self._counting_since = 0, monotonic()
        self._received += 1
        if len(text_data or bytes_data or "") > LONGEST_MESSAGE:
            await self.force_close(code=TOO_LONG)
        elif settings.RATE_LIMITS and self._received > MOST_MESSAGES:
            await self.force_close(code=TOO_OFTEN)
        elif text_data:
            await self.receive_text(text_data)

    async def invalidate(self, message: dict[str, Any]) -> None:
        await self.send(INVALIDATE)

    async def inbox(self, message: dict[str, Any]) -> None:
        await self.send(INBOX)

    async def send_if_open(self, text: str) -> None:
        if not self.closed:
            await self.send(text)

    async def force_close(self, message: object = None, code: int | None = None) -> None:
        if message:
            # Its person's standing has changed, which a page that only reconnected might not learn.
            await self.send_if_open(INVALIDATE)
        # A client that ignores the close is sent nothing more, and its messages are dropped.
        if not self.closed:
            self.closed = True
            await self.close(code)
