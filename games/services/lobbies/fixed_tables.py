"""Tables that another app sets up. Each is dealt at once, for one game, and has no host."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import rules
from games.models import Actor, Game, Lobby, Member, OnTimeout
from games.services import staff
from games.services.play import turns

from . import invitations, locks


@transaction.atomic
def deal(
    *,
    players: Sequence[tuple[User, str]],
    parent_path: str,
    overseer_id: int | None,
    **settings: Any,
) -> tuple[Game, list[str]]:
    """The game, and each player's suspect. They come with their aliases, from whoever goes first.

    `settings` are a lobby's fields, which the caller has checked.
    """
    lobby = Lobby.objects.create(
        code=invitations.unused_code(),
        opened_at=timezone.now(),
        parent_path=parent_path,
        overseer_id=overseer_id,
        on_timeout=OnTimeout.SKIP,
        audience_allowed=False,
        **settings,
    )
    edition = lobby.definition
    drawn = turns.CHANCE.sample(edition.suspects, len(players))
    clockwise = sorted(drawn, key=edition.suspects.index)
    first = clockwise.index(drawn[0])
    suspects = clockwise[first:] + clockwise[:first]
    Member.objects.bulk_create(
        Member(lobby=lobby, user=user, alias=alias, suspect=suspect)
        for (user, alias), suspect in zip(players, suspects, strict=True)
    )
    opening = rules.deal(edition, lobby.house_rules, suspects, turns.CHANCE, suspects[0])
    return turns.open_game(lobby=lobby, opening=opening), suspects


@transaction.atomic
def stop(*, game_id: str, abort: bool = False) -> None:
    """End a game as `time_up`, or as staff would. It does nothing to one that is over."""
    if turns.lock_game(game_id).game.over:
        return
    if abort:
        staff.abort(game_id=game_id)
    else:
        turns.end(game_id=game_id, ending=rules.Ending.TIME_UP, actor=Actor.CLOCK)


@transaction.atomic
def resign(*, game_id: str, suspect: str) -> None:
    snapshot = turns.lock_game(game_id)
    turns.resign_locked(snapshot, snapshot.seats[suspect], Actor.PLAYER)


@transaction.atomic
def allow_chat(*, lobby_id: str, allowed: bool) -> None:
    lobby = locks.lock(lobby_id)
    lobby.chat_allowed = allowed
    lobby.save(update_fields=["chat_allowed"])
    staff.redo_chat(lobby)


@transaction.atomic
def mark_removed(*, lobby_id: str, user_id: int, removed: bool) -> None:
    """Someone who is removed keeps their game to look at, but can no longer write in its chat."""
    lobby = locks.lock(lobby_id)
    lobby.removals.filter(user=user_id).delete()
    if removed:
        lobby.removals.create(user_id=user_id, code=lobby.code)
    staff.redo_chat(lobby)
