"""The game page's socket: moves go out on it, and the player's actions come in.

An action is its form's fields and an `id`. The answer is JSON: that `id`, an HTTP `status`, and
either the new `version` or a refusal. It meets the checks that the form would, with the socket's
origin in place of a CSRF token. A heartbeat has `beat` and the page's versions, and is told
whether there is `news`. If it has an old list of who is connected, the new one is sent first.
A socket's first heartbeat brings the `mark` that the page was last given, so that a page which
has missed nothing need fetch nothing.
"""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from random import randrange
from typing import Any

from django.db import Error as DatabaseError
from django.utils import timezone

from accounts.models import User
from core import rate_limits
from core.http import int_param
from core.work_queue import BusyError, Lane, work_queue
from games.deduction import TELLING
from games.refusals import RefusalError
from games.rendering.move_updates import MoveRenderer
from games.rendering.updates import INBOX, INVALIDATE
from games.selectors import games, notes
from games.selectors.change_markers import Viewer, read_markers
from games.services import broadcasts
from games.services.job_errors import log_failure
from games.services.play import turns

from . import heartbeat
from .answering import AnsweringConsumer
from .connected_players import ConnectedPlayers
from .notebook_feed import Move, NotebookFeed

# Markers do not cover everything, so now and then a page is told to fetch anyway.
_BEATS_TO_A_FIRST_FETCH, _BEATS_TO_A_FETCH = (8, 16), (20, 40)
# While moves wait longer than this, spectators are left to their heartbeats, and no page fetches
# without news.
_CROWDED_SECONDS = 0.5
# An audience is shown a move a moment after the players, so that they do not wait for it.
_PLAYERS_FIRST_SECONDS = 0.15


def _is_crowded() -> bool:
    return work_queue.longest_wait(Lane.MOVES) > _CROWDED_SECONDS


class GameConsumer(AnsweringConsumer):
    # The versions of the game and the clock that were last pushed.
    _pushed = 0, 0
    _feeding: asyncio.Task[None] | None = None
    # An audience member's notes. A player's come with each move.
    _own_note: dict[str, Any] | None = None

    def groups_for(self, user: User, **route: str) -> list[str]:
        access = games.game_access(game_id=route["game_id"], user=user)
        if access.is_shared:
            # It would be sent the keeper's cards, whoever held the device.
            raise RefusalError("not_found")
        self.game_id, lobby_id = access.game.id, access.game.lobby_id
        self._players, self._renderer = ConnectedPlayers(access), MoveRenderer(self.game_id)
        self._notebook, self._unfed = NotebookFeed(self.game_id), list[Move]()
        viewer = Viewer(self.game_id, user.pk, bool(access.seat), bool(access.in_audience))
        players = list(access.occupants.values())
        self._beat = heartbeat.Beat(viewer, lobby_id, user, self.session_key, players)
        self._seen = access.seat.seen_version if access.seat else 0
        groups = [
            broadcasts.game_group(self.game_id, access.suspect),
            broadcasts.lobby_group(lobby_id),
        ]
        if access.seat:
            self.present_at = lobby_id
            self._notebook.start_at(access.view_with(()))
            groups.append(broadcasts.chat_group(lobby_id))
        if access.in_audience:
            self._notebook.start_at(access.view_with(()))
            self._own_note = notes.for_audience_socket(notes.note_for(game=access.game, user=user))
            groups.append(broadcasts.audience_member_group(self.game_id, user.pk))
        if access.game.lesson:
            # To be called back when a table that they wait at starts.
            groups.append(broadcasts.home_group(user.pk))
        return groups

    def recheck(self) -> None:
        super().recheck()
        viewer = self._beat.viewer
        if viewer.in_audience and not read_markers([viewer]):
            raise RefusalError("unauthorized")

    async def joined(self) -> None:
        # It holds for this task alone.
        timezone.activate(self.user.zone)
        # It may have missed something while it had no socket.
        self._beats_to_fetch = randrange(*_BEATS_TO_A_FIRST_FETCH)  # noqa: S311
        # The session again, because a sign-out before it joined its groups would have been missed.
        self._take(await heartbeat.on_joining.reading(self._beat))

    def _take(self, reading: heartbeat.Reading | None) -> None:
        if reading is None:
            raise RefusalError("unauthorized")
        self.trust()
        self._players.reset(reading.connected)
        self._markers, self._unread = reading.markers, reading.unread
        # A mute can run out with nothing to announce it.
        self._others = f"{reading.markers.others}{reading.muted:d}{reading.television:d}"

    @property
    def _mark(self) -> str:
        return f"{self._others}.{self._unread}"

    async def moved(self, message: dict[str, Any]) -> None:
        if message["reader"] is None and _is_crowded():
            return
        if self._own_note:
            await asyncio.sleep(_PLAYERS_FIRST_SECONDS)
            if any(event["type"] in TELLING for event in message["view"]["events"]):
                message["notes"] = self._own_note
        # The `force_close` for a seat that changed hands can be lost.
        if message["reader"] not in (None, self.user.pk):
            await self.force_close()
        elif await self.is_still_allowed():
            self._pushed = message["view"]["version"], message["clock"]["version"]
            shown = self._renderer.show(message, muted=self.user.muted)
            await self.send(shown + self._notebook_now(message))

    async def note_changed(self, message: dict[str, Any]) -> None:
        self._own_note = message["note"]
        await self.invalidate(message)

    def _notebook_now(self, move: Move) -> str:
        """What needs a thread follows later, so that counting the odds delays no move."""
        if self._feeding is None and not self._notebook.may_block(move):
            return self._notebook.show([move])
        self._unfed.append(move)
        self._feeding = self._feeding or asyncio.create_task(self._feed_notebook())
        return ""

    async def _feed_notebook(self) -> None:
        while self._unfed and not self.closed:
            moves, self._unfed = self._unfed, []
            try:
                work = partial(self._notebook.show, moves)
                html = await work_queue.run(Lane.POLLS, work, gone=self.gone)
            except Exception as error:
                if not isinstance(error, BusyError | DatabaseError):
                    log_failure(self.game_id, error)
                html = INVALIDATE
            if html:
                await self.send_if_open(html)
        self._feeding = None

    async def presence_changed(self, message: dict[str, Any]) -> None:
        user_id, connected = message["user"], message["connected"]
        if not self._players.note(user_id=user_id, connected=connected):
            return
        if user_id == self.user.pk and not connected:
            # It was another of their tabs that closed. By asking, this one arrives again.
            await self.invalidate(message)
        elif await self.is_still_allowed():
            await self.send(self._players.update().html())

    async def answer(self, fields: Mapping[str, str]) -> dict[str, object]:
        if "beat" in fields:
            return await self._news(fields)
        version = await work_queue.run(Lane.MOVES, lambda: self._act(fields), gone=self.gone)
        return {"version": version}

    def _act(self, fields: Mapping[str, str]) -> int:
        rate_limits.count_user(self.user.pk)
        self.recheck()
        self.trust()
        version = int_param(fields, "version")
        after = turns.act(game_id=self.game_id, user=self.user, version=version, action=fields)
        return after.game.version

    async def _news(self, page: Mapping[str, str]) -> dict[str, object]:
        """Count the person as here, and say whether their page should ask for its updates."""
        mark, pushed = page.get("mark", self._mark), self._pushed
        # The socket's first is answered from what was read as it joined.
        if "mark" not in page:
            seen = int_param(page, "seen") or 0
            beat = replace(self._beat, seen=seen if seen > self._seen else 0)
            self._take(await heartbeat.on_beating.reading(beat))
            self._seen = max(self._seen, min(seen, self._markers.version))
        if (here := self._players.update()).version != page.get("here", here.version):
            await self.send_if_open(here.html())
        (others, _, unread), now = mark.partition("."), self._markers
        if unread not in ("", str(self._unread)):
            await self.send_if_open(INBOX)
        has = int_param(page, "game") or 0, int_param(page, "clock") or 0
        # What was pushed while it waited is no news. The page would notice a gap before that.
        stored = now.version, now.clock_version
        is_behind = has != stored if self._pushed == pushed else self._pushed < stored
        # The solver's odds follow their move, and may have been lost with the last socket.
        noted = int_param(page, "notes")
        if noted is not None and self._pushed == pushed and not self._feeding:
            is_behind |= noted < now.note_version + self._notebook.last_telling
        if not _is_crowded():
            self._beats_to_fetch -= 1
        if news := is_behind or others != self._others or self._beats_to_fetch < 0:
            self._beats_to_fetch = randrange(*_BEATS_TO_A_FETCH)  # noqa: S311
        return {"news": news, "mark": self._mark}
