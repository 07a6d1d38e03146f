"""What follows a guest who signs in as somebody else: all that involves no other player."""

from itertools import count

from accounts.models import User
from accounts.services.owners import Owner
from games.models import Game, Lobby, Message, SavedCast, Status
from games.selectors.guests import own_tables

from . import broadcasts, people
from .lobbies import sharing


def hand_over(old: Owner, new: Owner) -> None:
    if not (old.user and new.user):
        return
    guest, user = old.user, new.user
    for block in guest.blocks.exclude(blocked=user).select_related("blocked"):
        people.block(user=user, other=block.blocked)
    for step in guest.dismissed_hints.values_list("step", flat=True):
        user.dismissed_hints.get_or_create(step=step)
    _move_casts(guest, user)
    _move_tables(guest, user)


def _move_casts(guest: User, user: User) -> None:
    for cast in guest.saved_casts.all():
        taken = dict(user.saved_casts.values_list("title", "names"))
        if taken.get(cast.title) == cast.names:
            cast.delete()
            continue
        if cast.title in taken:
            numbered = (f"{cast.title[: SavedCast.MAX_TITLE - 4]} {n}" for n in count(2))
            cast.title = next(title for title in numbered if title not in taken)
        cast.user = user
        cast.save()


def _move_tables(guest: User, user: User) -> None:
    # Locked first, so that nobody sits down at one, and no bot moves, while it changes hands.
    waiting = Lobby.objects.filter(status=Status.OPEN, pk__in=guest.memberships.values("lobby"))
    list(waiting.order_by("pk").select_for_update(no_key=True))
    ids = list(own_tables(guest).values_list("pk", flat=True))
    tables, games = Lobby.objects.filter(pk__in=ids), Game.objects.filter(lobby__in=ids)
    list(games.filter(ending="").order_by("pk").select_for_update(no_key=True))
    guest.memberships.filter(lobby__in=ids).update(user=user, alias=user.guest_name)
    guest.seats.filter(game__in=games).update(user=user, alias=user.guest_name)
    guest.notes.filter(game__in=games).update(user=user)
    sharing.change_keeper(old=guest, new=user, lobbies=ids, with_notes=True)
    Message.objects.filter(lobby__in=ids).update(author=user)
    for rows in (tables, games):
        for field in rows.model._meta.fields:
            if field.related_model is User:
                rows.filter(**{field.name: guest}).update(**{field.name: user})
    for lobby in tables.filter(status__in=(Status.OPEN, Status.PLAYING)):
        broadcasts.lobby_changed(lobby, also=[guest.pk])
