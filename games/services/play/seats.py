"""A seat's private settings. None of them changes anything that another player can see."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from django.db import DatabaseError, transaction

from games.models import Seat
from games.refusals import RefusalError
from games.selectors.games import GameAccess

from . import notes


@transaction.atomic
def set_answering(
    *,
    access: GameAccess,
    automatic: bool | None = None,
    order: Sequence[str] | None = None,
    end_turn: bool | None = None,
) -> Seat:
    """Takes effect from the next question; one already asked is still answered by hand."""
    seat = access.own_seat()
    if order is not None:
        seat.hand.order = [card.strip().lower() for card in order]
        if sorted(seat.hand.order) != sorted(seat.hand.cards):
            raise RefusalError("bad_order")
        seat.hand.save(update_fields=["order"])
    if automatic is not None:
        seat.answers_automatically, seat.chose_answering = automatic, True
        seat.save(update_fields=["answers_automatically", "chose_answering"])
    if end_turn is not None:
        seat.ends_turn_when_shown = end_turn
        seat.save(update_fields=["ends_turn_when_shown"])
    # These settings are shown in the notebook.
    notes.touch(access=access)
    return seat


def prefer_card(*, access: GameAccess, card: str) -> None:
    """Move a card to the front of the order for automatic answers."""
    others = [other for other in access.own_seat().hand.order if other != card]
    set_answering(access=access, order=[card, *others])


def mark_seen(*, access: GameAccess, version: int) -> None:
    version = min(version, access.game.version)
    if version > access.own_seat().seen_version:
        save_seen_versions({(access.game.id, access.user.pk): version})


def save_seen_versions(versions: Mapping[tuple[str, int], int]) -> None:
    """By game and user. Only a recap depends on this, so it never fails, nor waits for a move."""
    if not versions:
        return
    games, users = zip(*versions, strict=True)
    seats = Seat.objects.filter(game__in=games, user__in=users).only("game", "user", "seen_version")
    with suppress(DatabaseError), transaction.atomic():
        behind = []
        for seat in seats.select_for_update(no_key=True, skip_locked=True):
            if seat.seen_version < (seen := versions.get((seat.game_id, seat.user_id or 0), 0)):
                seat.seen_version = seen
                behind.append(seat)
        Seat.objects.bulk_update(behind, ["seen_version"])


def dismiss_accusation(*, access: GameAccess, event: int) -> None:
    n = min(event, access.game.event_count)
    Seat.objects.filter(pk=access.own_seat().pk, read_accusation__lt=n).update(read_accusation=n)


def mark_chat_read(*, access: GameAccess, up_to: int) -> None:
    n = min(up_to, access.game.lobby.message_count)
    with suppress(DatabaseError):
        Seat.objects.filter(pk=access.own_seat().pk, read_message__lt=n).update(read_message=n)
