"""Who has which place at an open table, and what follows when one is given up."""

from django.conf import settings
from django.utils import timezone

from accounts.models import Block, User
from accounts.services import sanctions
from games import rules
from games.models import BotPace, Lobby, Member, Reason, Status
from games.refusals import RefusalError, rules_refusals
from games.selectors import lobbies as selectors
from games.services import broadcasts
from games.services.notices import host_notices, lobby_notices

from . import audience, guest_names, hosts, invitations, locks, rivals, screens

_MAX_OPEN_TABLES = 20
_MAX_RUNNING_GAMES = 100


def free_suspects(lobby: Lobby, wanted: str | None, mover: User | None = None) -> list[str]:
    """Only the one that is wanted, if one is. The mover's own counts as free."""
    taken = {m.suspect for m in lobby.members.all() if mover is None or m.user_id != mover.pk}
    edition = lobby.definition
    with rules_refusals():
        wanted = None if wanted is None else rules.read_id(wanted, edition.suspects, "suspect")
    if len(taken) >= edition.max_seats:
        raise RefusalError("lobby_full")
    if wanted in taken:
        raise RefusalError("suspect_taken")
    return [wanted] if wanted else [suspect for suspect in edition.suspects if suspect not in taken]


def seat(lobby: Lobby, user: User, wanted: str | None, usual: str | None = None) -> None:
    member, free = selectors.membership(lobby, user), free_suspects(lobby, wanted, user)
    if member is None:
        _must_have_room(user)
        audience.make_way(lobby, user)
        member = Member(lobby=lobby, user=user, suspect=usual or "")
        lobby.active_at = timezone.now()
        lobby.save(update_fields=["active_at"])
    member.suspect = member.suspect if member.suspect in free else free[0]
    member.save()
    guest_names.tell_apart(lobby)
    rivals.settle(lobby)
    screens.note_use(lobby)
    if lobby.bot_pace == BotPace.INSTANT and lobby.members.exclude(user=None).count() > 1:
        lobby.bot_pace = BotPace.FAST
        lobby.save(update_fields=["bot_pace"])
    broadcasts.lobby_changed(lobby)


def _must_have_room(user: User) -> None:
    sanctions.must_not_be_barred(user)
    if settings.RATE_LIMITS and selectors.waiting_at(user).count() >= _MAX_OPEN_TABLES:
        raise RefusalError("too_many_tables")
    if settings.RATE_LIMITS and user.seats.filter(ended_at=None).count() >= _MAX_RUNNING_GAMES:
        raise RefusalError("too_many_games")


def remove(lobby: Lobby, member: Member) -> None:
    if member.keeper_id:
        # They could come back only with their keeper, who stays.
        unseat(lobby, member)
        return
    lobby.removals.create(user_id=member.user_id or 0, code=lobby.code)
    screens.discard(lobby)
    unseat(lobby, member)
    if member.guest:
        invitations.shut_out(lobby, member.user_id or 0)


def _note_departure(lobby: Lobby, member: Member, reason: Reason | None) -> None:
    if reason and not member.keeper_id:
        lobby.departures.update_or_create(user_id=member.user_id, defaults={"reason": reason})


def unseat(lobby: Lobby, member: Member, reason: Reason | None = None) -> None:
    for sharer in lobby.members.filter(user__keeper=member.user_id or 0):
        unseat(lobby, sharer)
    member.delete()
    if member.user:
        forget_if_unused(member.user)
    _note_departure(lobby, member, reason)
    if member.user_id:
        lobby_notices.cancel_from_member(lobby, member.user_id)
        guest_names.tell_apart(lobby)
        if not lobby.members.exclude(user=None).exists():
            _vacate(lobby)
        hosts.replace_if_gone(lobby, leaver_id=member.user_id)
    broadcasts.lobby_changed(lobby, also=[member.user_id] if member.user_id else [])


def forget_if_unused(user: User) -> None:
    """Delete a sharer who has no place anywhere, and no game."""
    User.objects.filter(pk=user.pk, memberships=None, seats=None).exclude(keeper=None).delete()


def _vacate(lobby: Lobby) -> None:
    """A rematch that everyone has left goes back to the last ending, and keeps its screen."""
    game = selectors.latest_game(lobby)
    # A finished table's chat is open to all of its game's players.
    if game is None or lobby.removals.filter(user__seats__game=game).exists():
        close(lobby)
    else:
        lobby.status = Status.FINISHED
        lobby.save(update_fields=["status"])
        lobby_notices.cancel_invitations(lobby)


def unseat_if_waiting(*, lobby_id: str, user: User, reason: Reason) -> None:
    lobby = locks.lock(lobby_id)
    if lobby.status == Status.OPEN and (member := selectors.membership(lobby, user)):
        unseat(lobby, member, reason)
    hosts.replace_if_gone(lobby, leaver_id=user.pk)


def separate_blocked(lobby: Lobby) -> list[User]:
    """Leave no two at a locked table of whom one blocks the other. Say which blockers have left.

    A host keeps the table, and removes the other. Any other blocker leaves it.
    """
    left, seated = [], lobby.members.exclude(user=None).values("user")
    between = Block.objects.filter(blocker__in=seated, blocked__in=seated).order_by("pk")
    while lobby.status == Status.OPEN and (block := between.first()):
        if block.blocker_id == lobby.host_id:
            remove(lobby, lobby.members.get(user=block.blocked))
        else:
            unseat(lobby, lobby.members.get(user=block.blocker), Reason.BLOCKING)
            lobby_notices.left_for_block(lobby, block.blocker)
            left.append(block.blocker)
    hosts.replace_if_gone(lobby)
    return left


def close(lobby: Lobby, reason: Reason | None = None) -> None:
    """Close a locked table that is open. Its bots stay, in case a rematch opens it again."""
    broadcasts.lobby_changed(lobby)
    for member in lobby.members.filter(bot=""):
        _note_departure(lobby, member, reason)
        member.delete()
        if member.user:
            forget_if_unused(member.user)
    lobby.status, lobby.host, lobby.closed_for = Status.CLOSED, None, reason or ""
    lobby.save(update_fields=["status", "host", "closed_for"])
    screens.discard(lobby)
    host_notices.cancel_hosting(lobby)
    lobby_notices.cancel_invitations(lobby)
