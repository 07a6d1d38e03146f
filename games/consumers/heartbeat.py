"""Game pages' heartbeats. Those that come within a second are answered by the same few queries."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Any

from accounts.models import User
from accounts.notifications import outbox
from accounts.services import online, sessions
from core.work_queue import Lane, work_queue
from games.selectors.change_markers import ChangeMarkers, Viewer, read_markers
from games.services.lobbies import presence
from games.services.play import seats


@dataclass(frozen=True, eq=False)
class Beat:
    viewer: Viewer
    lobby_id: str
    user: User
    session_key: str
    # The users who have seats.
    players: Sequence[int]
    # The version that its player has looked at, if that has yet to be stored.
    seen: int = 0


@dataclass(frozen=True)
class Reading:
    markers: ChangeMarkers
    connected: set[int]
    unread: int
    muted: bool
    television: bool


def read(beats: Sequence[Beat]) -> dict[Beat, Reading]:
    """Left out are those whose session has ended, or who are locked out, or have no game."""
    good = sessions.still_good({beat.session_key: beat.user for beat in beats})
    beats = [beat for beat in beats if beat.session_key in good]
    markers = read_markers([beat.viewer for beat in beats])
    unread = outbox.unread_counts({beat.user.pk for beat in beats})
    televisions = {presence.television_place(beat.lobby_id) for beat in beats}
    players = {(beat.lobby_id, user) for beat in beats for user in beat.players}
    here = presence.connected_among(players | televisions)
    return {
        beat: Reading(
            markers[beat.viewer],
            {user for user in beat.players if (beat.lobby_id, user) in here},
            unread.get(beat.user.pk, 0),
            good[beat.session_key].muted,
            presence.television_place(beat.lobby_id) in here,
        )
        for beat in beats
        if beat.viewer in markers
    }


def _read_and_count_as_here(beats: Sequence[Beat]) -> dict[Beat, Reading]:
    readings = read(beats)
    seated = [beat for beat in readings if beat.viewer.seated]
    online.mark_online(*(beat.user.pk for beat in readings))
    new = [beat for beat in seated if beat.user.pk not in readings[beat].connected]
    presence.mark_all_connected(_places(seated), arrivals=_places(new))
    seen = {}
    for beat in seated:
        readings[beat].connected.add(beat.user.pk)
        if beat.seen:
            seen[beat.viewer.game_id, beat.user.pk] = min(beat.seen, readings[beat].markers.version)
    seats.save_seen_versions(seen)
    return readings


def _places(beats: Sequence[Beat]) -> set[presence.Place]:
    return {(beat.lobby_id, beat.user.pk) for beat in beats}


class Batcher:
    """It reads one batch at a time, and begins one at most once in `rest_seconds`."""

    def __init__(self, rest_seconds: float) -> None:
        self._rest_seconds, self._free_at = rest_seconds, 0.0
        self._waiting: list[Beat] = []
        self._next: asyncio.Task[dict[Beat, Reading]] | None = None
        self._running: asyncio.Task[Any] | None = None

    async def reading(self, beat: Beat) -> Reading | None:
        if self._next is None or self._next.done():
            self._waiting, self._next = [], asyncio.create_task(self._take_turn())
        self._waiting.append(beat)
        return (await asyncio.shield(self._next)).get(beat)

    async def _take_turn(self) -> dict[Beat, Reading]:
        if self._running and not self._running.done():
            await asyncio.wait([self._running])
        await asyncio.sleep(self._free_at - monotonic())
        beats, self._running, self._next = self._waiting, self._next, None
        self._free_at = monotonic() + self._rest_seconds
        return await work_queue.run(Lane.SOCKETS, lambda: _read_and_count_as_here(beats))


# A new socket waits for its reading, and after a restart they all come together.
on_joining, on_beating = Batcher(0), Batcher(1)
