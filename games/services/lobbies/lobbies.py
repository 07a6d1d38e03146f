"""Gather people at a table, and start their game."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.services import guests
from games import bots, rules
from games.identifiers import read_code
from games.models import Game, Lobby, Member, Reason
from games.refusals import RefusalError, rules_refusals
from games.selectors import lobbies as selectors
from games.services import broadcasts
from games.services.notices import lobby_notices
from games.services.play import ratings, turns

from . import hosts, invitations, locks, options, presence, rivals, seating, sharing


@transaction.atomic
def create(*, host: User, edition: str, suspect: str | None = None, **chosen: Any) -> Lobby:
    """It takes the options of `options.apply`."""
    lobby = Lobby(host=host, code=invitations.unused_code(), opened_at=timezone.now())
    options.apply(lobby, host, {"edition": edition, **chosen})
    if lobby.contested:
        guests.must_have_account(host)
    lobby.save()
    seating.seat(lobby, host, suspect)
    return lobby


@transaction.atomic
def change(*, lobby_id: str, host: User, suspect: str | None = None, **chosen: Any) -> Lobby:
    """Change an open table's options, if they fit those who are seated."""
    lobby = hosts.lock_as_host(lobby_id, host)
    # Also before, for the list that a table leaves by becoming private.
    broadcasts.lobby_changed(lobby)
    options.apply(lobby, host, chosen)
    members = list(lobby.members.select_related("user"))
    options.must_fit(lobby, members)
    lobby.matching = None
    lobby.save()
    for member in members:
        if member.suspect not in lobby.definition.suspects:
            taken = {other.suspect for other in members}
            member.suspect = next(s for s in lobby.definition.suspects if s not in taken)
            member.save(update_fields=["suspect"])
    seating.seat(lobby, host, suspect)
    return lobby


@transaction.atomic
def join(*, lobby_id: str, user: User, code: str = "", suspect: str | None = None) -> Lobby:
    """Sit down, or change suspect."""
    lobby = locks.lock(lobby_id)
    invited = read_code(code) == lobby.code
    if not invited:
        selectors.must_see(lobby, user)
    selectors.must_be_welcome(lobby, user, invited=invited)
    locks.must_be_open(lobby)
    lobby.removals.filter(user=user).delete()
    lobby.departures.filter(user=user).delete()
    last_seat = selectors.last_seat(lobby, user)
    newcomer = selectors.membership(lobby, user) is None
    seating.seat(lobby, user, suspect, usual=last_seat.suspect if last_seat else None)
    if newcomer and last_seat and last_seat.game.shared:
        sharing.seat_again(lobby, user, last_seat.game)
    lobby_notices.cancel_invitations(lobby, user)
    lobby_notices.cancel_blocked_invitations(lobby)
    hosts.replace_if_gone(lobby)
    hosts.note_visit(lobby, user)
    host = [lobby.host_id] if lobby.host_id and lobby.host_id != user.pk else []
    if newcomer and host and not presence.connected(lobby_id=lobby.id, user_ids=host):
        lobby_notices.joined(lobby, user)
    return lobby


@transaction.atomic
def add_bot(
    *, lobby_id: str, host: User, level: str, suspect: str | None = None, rival: str | None = None
) -> Lobby:
    lobby = hosts.lock_as_host(lobby_id, host)
    with rules_refusals():
        level = rules.read_id(level, (bots.GENTLE, *bots.LEVELS), "level")
    if lobby.rated:
        raise RefusalError("rated_no_bots")
    suspect = seating.free_suspects(lobby, suspect)[0]
    lobby.members.create(bot=level, suspect=suspect, rival=rivals.choose(lobby, rival))
    broadcasts.lobby_changed(lobby)
    return lobby


@transaction.atomic
def remove_bot(*, lobby_id: str, host: User, suspect: str) -> None:
    lobby = hosts.lock_as_host(lobby_id, host)
    member = next((m for m in lobby.members.all() if m.bot and m.suspect == suspect), None)
    if member is None:
        raise RefusalError("already_left")
    seating.unseat(lobby, member)


@transaction.atomic
def leave(*, lobby_id: str, user: User) -> None:
    lobby = locks.locked_lobby(lobby_id, user)
    locks.must_be_open(lobby)
    if member := selectors.membership(lobby, user):
        seating.unseat(lobby, member, Reason.LEFT)
    elif lobby.host_id == user.pk or selectors.last_seat(lobby, user):
        # They decline the rematch.
        lobby.departures.update_or_create(user=user, defaults={"reason": Reason.LEFT})
        hosts.replace_if_gone(lobby, leaver_id=user.pk)
        broadcasts.lobby_changed(lobby)
    else:
        raise RefusalError("not_seated")


@transaction.atomic
def remove(*, lobby_id: str, host: User, username: str) -> None:
    lobby = hosts.lock_as_host(lobby_id, host)
    member = lobby.members.exclude(user=host).filter(user__in=User.objects.named(username)).first()
    if member is None:
        raise RefusalError("already_left")
    seating.remove(lobby, member)


@transaction.atomic
def renew_invitation(*, lobby_id: str, host: User) -> Lobby:
    lobby = hosts.lock_as_host(lobby_id, host)
    invitations.replace_code(lobby)
    lobby_notices.cancel_invitations(lobby)
    return lobby


def start(*, lobby_id: str, host: User, first: str | None = None) -> Game:
    with transaction.atomic():
        lobby = hosts.lock_as_host(lobby_id, host)
        # A block that was made just as one of the two sat down has not parted them yet.
        seating.separate_blocked(lobby)
        try:
            with transaction.atomic():
                return _deal(lobby, first)
        except RefusalError as error:
            # They stay parted, so that the host sees who is left.
            refusal = error
    raise refusal


def _deal(lobby: Lobby, first: str | None) -> Game:
    if lobby.rated:
        _draw_seats(lobby, first)
    players = [member.suspect for member in lobby.members.all()]
    edition, house_rules = lobby.definition, lobby.house_rules
    with rules_refusals():
        first = None if first is None else rules.read_id(first, edition.suspects, "first")
        opening = rules.deal(edition, house_rules, players, turns.CHANCE, first)
    return turns.open_game(lobby=lobby, opening=opening)


def _draw_seats(lobby: Lobby, first: str | None) -> None:
    members = list(lobby.members.all())
    if len(members) < ratings.MIN_PEOPLE:
        raise RefusalError("rated_needs_three")
    if first is not None:
        raise RefusalError("rated_random_seats")
    # Put back all at once, since no two may share a suspect even for a moment.
    lobby.members.all().delete()
    drawn = turns.CHANCE.sample(lobby.definition.suspects, len(members))
    for member, suspect in zip(members, drawn, strict=True):
        member.suspect = suspect
    Member.objects.bulk_create(members)
