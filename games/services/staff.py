"""What staff can do to a game. Whether this member of staff may is for the caller to decide."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import rules
from games.models import Actor, Lobby, Reason, Seat
from games.refusals import RefusalError, rules_refusals
from games.selectors.snapshots import Snapshot

from . import broadcasts
from .clocks import absence, clocks
from .lobbies import locks, seating
from .notices import lobby_notices, notices
from .play import agreements, bulletins, ratings, turns


@contextmanager
def _running(game_id: str, deed: str) -> Iterator[Snapshot]:
    with transaction.atomic():
        snapshot = turns.lock_game(game_id)
        if snapshot.game.over:
            raise RefusalError("game_over")
        yield snapshot
        notices.staff_acted(snapshot, deed)


def pause(*, game_id: str, seconds: int) -> None:
    """The players cannot vote to end this one."""
    with _running(game_id, "paused") as snapshot:
        agreements.pause(snapshot, seconds, by_staff=True)
        clocks.store(snapshot)


def resume(*, game_id: str) -> None:
    with _running(game_id, "resumed") as snapshot:
        if not snapshot.game.paused_until:
            raise RefusalError("not_paused")
        agreements.resume(snapshot)
        clocks.store(snapshot)


def add_time(*, game_id: str, seconds: int) -> None:
    with _running(game_id, "time_added") as snapshot:
        game, seat, now = snapshot.game, snapshot.awaited, timezone.now()
        if seat is None or not seat.person_plays:
            raise RefusalError("no_clock_running")
        clocks.charge_time_used(snapshot, now)
        clocks.start_wait(game, game.seconds_left + seconds, now)
        notices.cancel_overdue(game)
        notices.cancel_reminder(game)
        bulletins.post(game, "time_added", seat=seat.suspect, seconds=seconds)
        clocks.store(snapshot)


def seat_a_bot(*, game_id: str, suspect: str) -> None:
    """It minds the seat, so the player can still come back for it."""
    with _running(game_id, "seated_bot") as snapshot:
        with rules_refusals():
            seat = snapshot.seats[rules.read_id(suspect, snapshot.seats, "seat")]
        if snapshot.game.fixed_terms:
            raise RefusalError("fixed_terms")
        if seat not in snapshot.voters:
            raise RefusalError("no_person_there")
        absence.mind(snapshot, seat, "staff_minded")


def abort(*, game_id: str) -> None:
    with transaction.atomic():
        snapshot = turns.lock_game(game_id)
        turns.end(game_id=game_id, ending=rules.Ending.ABORTED, actor=Actor.STAFF)
        bulletins.post(snapshot.game, "aborted")


@transaction.atomic
def set_void(*, game_id: str, void: bool) -> None:
    snapshot = turns.lock_game(game_id)
    if not snapshot.game.over or (void and snapshot.game.stopped):
        raise RefusalError("no_result")
    if snapshot.game.void != void:
        ratings.set_void(game_id=game_id, void=void)
        bulletins.post(snapshot.game, "voided" if void else "restored")
        notices.staff_acted(snapshot, "voided" if void else "restored")
        broadcasts.homes_changed(snapshot)


@transaction.atomic
def remove_left_name(*, game_id: str, suspect: str) -> None:
    """Take the name of a guest who has been cleared away off all their games at this table."""
    snapshot = turns.lock_game(game_id)
    lobby, seat = snapshot.game.lobby, snapshot.seats.get(suspect)
    if seat is None or seat.user_id or not seat.alias:
        raise RefusalError("not_found")
    Seat.objects.filter(game__lobby=lobby, user=None, alias=seat.alias).update(alias="")
    broadcasts.lobby_changed(lobby)


@transaction.atomic
def close_lobby(*, lobby_id: str) -> None:
    lobby = locks.lock(lobby_id)
    locks.must_be_open(lobby)
    lobby_notices.closed_by_staff(lobby)
    seating.close(lobby, Reason.STAFF)


@transaction.atomic
def remove_names(*, lobby_id: str, author: User | None) -> dict[str, Any]:
    """Take down all that one person named at a table and in its games, and say what that was.

    With no author, it is the casts of those who have been deleted.
    """
    lobby, author_id = locks.lock(lobby_id), author.pk if author else None
    games = lobby.games.filter(cast_by=author).exclude(names={})
    removed = {"name": "", "names": {}, "games": dict(games.values_list("pk", "names"))}
    if lobby.named_by_id == author_id:
        removed["name"], lobby.name, lobby.named_by = lobby.name, "", None
    if lobby.cast_by_id == author_id:
        removed["names"], lobby.names, lobby.cast_by = lobby.names, {}, None
    games.update(names={}, cast_by=None)
    _save_names(lobby)
    return removed


@transaction.atomic
def restore_names(*, lobby_id: str, author: User, removed: Mapping[str, Any]) -> None:
    """Undo `remove_names`, except where something else has been written since."""
    lobby = locks.lock(lobby_id)
    if removed["name"] and not lobby.name:
        lobby.name, lobby.named_by = removed["name"], author
    # The first release had no casts. The table may have become public.
    cast = removed.get("names", {})
    if cast and not (lobby.names or lobby.public):
        lobby.names, lobby.cast_by = cast, author
    for game_id, names in removed.get("games", {}).items():
        lobby.games.filter(pk=game_id).update(names=names, cast_by=author)
    _save_names(lobby)


def _save_names(lobby: Lobby) -> None:
    lobby.save(update_fields=["name", "named_by", "names", "cast_by"])
    broadcasts.lobby_changed(lobby)


@transaction.atomic
def set_hidden(*, lobby_id: str, n: int, hidden: bool) -> None:
    lobby = locks.lock(lobby_id)
    lobby.messages.filter(n=n).update(hidden=hidden)
    redo_chat(lobby)


def redo_chat(lobby: Lobby) -> None:
    """Have open pages fetch a locked table's whole chat again."""
    # They do so for a number with no message behind it.
    lobby.chat_redone = lobby.message_count = lobby.message_count + 1
    lobby.save(update_fields=["chat_redone", "message_count"])
    broadcasts.invalidate(broadcasts.chat_group(lobby.id))
