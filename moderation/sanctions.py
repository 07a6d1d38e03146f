"""Give and undo sanctions, and decide cases. No game stalls for any of them."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Sanction, User
from accounts.services import reset_names, sanctions, sharers
from accounts.services import users as accounts
from core import times
from core.errors import UserFacingError
from games.models import Message
from games.refusals import RefusalError
from games.services import people
from games.services import staff as tables
from games.services.lobbies import guest_names
from tournaments.services import people as entrants

from . import audit, cases, notices
from .models import Action, Case

Kind = Sanction.Kind

WITH_AN_END = (Kind.MUTE, Kind.BAR, Kind.SUSPENSION)
_SHOWN_AT_TABLES = (Kind.NAME_RESET, Kind.PROFILE_RESET)
_PROFILE = ("display_name", "about")


@transaction.atomic
def impose(
    *,
    staff: User,
    user: User,
    kind: str,
    reason: str,
    seconds: int | None = None,
    case_id: int | None = None,
    hide: bool = False,
    reset_name: bool = False,
) -> Sanction:
    """With what usually goes with it. Each can be undone by itself, and the person is told once."""
    case, user = cases.held(staff, case_id) if case_id else None, user.principal
    # The name goes first, so that a ban's bulletins and notices never show it.
    extras = {Kind.NAME_RESET: reset_name, Kind.HIDDEN_MESSAGE: hide}
    for extra in (each for each, wanted in extras.items() if wanted and each != kind):
        _impose(staff, user, extra, reason, None, case)
    sanction = _impose(staff, user, kind, reason, seconds, case)
    notices.sanctioned(sanction)
    return sanction


def _impose(
    staff: User, user: User, kind: str, reason: str, seconds: int | None, case: Case | None
) -> Sanction:
    seconds = seconds if kind in WITH_AN_END else None
    details = times.format_duration(seconds) if seconds else ""
    audit.authorise(staff, kind, person=user, case=case, reason=reason, details=details)
    if user.is_superuser and kind in (Kind.SUSPENSION, Kind.BAN):
        raise UserFacingError("owner", _("The owner cannot be locked out of their own site."))
    user, now = _locked(user.pk), timezone.now()
    entrants.lock_all(user)
    sanction = user.sanctions.create(
        kind=kind,
        reason=reason,
        issuer=staff,
        removed={**_take_away(user, kind, case), **({"case": case.pk} if case else {})},
        created_at=now,
        ends_at=now + timedelta(seconds=seconds) if seconds else None,
    )
    User.objects.filter(pk=user.pk).update(has_unread_sanction=True)
    sanctions.refresh(user)
    if kind in (Kind.BAR, Kind.SUSPENSION, Kind.BAN):
        entrants.after_sanction(user, kind)
        people.leave_lobbies(user)
        people.end_invitations(user)
        people.review_proposals(user)
    if kind == Kind.MUTE:
        people.show_muting(user)
    if kind == Kind.NAME_RESET:
        entrants.after_name_reset(user)
    for player in (user, *user.sharers.order_by("pk")):
        if kind == Kind.SUSPENSION:
            people.mind_seats(player)
        if kind == Kind.BAN:
            people.resign_seats(player)
        if kind == Kind.NAME_RESET:
            guest_names.after_reset(player)
    if kind in _SHOWN_AT_TABLES:
        people.show_renamed(user)
    return sanction


@transaction.atomic
def impose_for_case(*, case_id: int, uphold: bool = False, **given: Any) -> None:
    impose(case_id=case_id, **given)
    if uphold:
        decide(staff=given["staff"], case_id=case_id, upheld=True, reply="")


@transaction.atomic
def remove_orphaned_names(*, staff: User, case_id: int) -> None:
    """Uphold a report on names whose author has been deleted, which leaves nobody to sanction."""
    case = cases.held(staff, case_id)
    if case.kind != Case.Kind.TABLE or case.accused:
        raise RefusalError("not_found")
    audit.authorise(staff, Action.TABLE_NAME_RESET, case=case)
    if case.lobby:
        tables.remove_names(lobby_id=case.lobby.id, author=None)
    cases.close(staff, case, upheld=True)


@transaction.atomic
def lift(*, staff: User, sanction: Sanction, reason: str, case: Case | None = None) -> None:
    """Put back all that it took, except the games that a ban resigned."""
    if case is None:
        cases.close_appeal(sanction)
    user = _locked(sanction.user_id)
    audit.authorise(
        staff, Action.LIFT, person=user, case=case, reason=reason, details=sanction.kind
    )
    if not user.sanctions.filter(pk=sanction.pk, lifted_at=None).update(lifted_at=timezone.now()):
        raise UserFacingError("already_lifted", _("That has been undone already."))
    _put_back(user, sanction)
    if sanction.kind == Kind.NAME_RESET:
        entrants.after_name_restored(user)
        for player in (user, *user.sharers.order_by("pk")):
            guest_names.after_restoring(player)
    if sanction.kind in _SHOWN_AT_TABLES:
        people.show_renamed(user)
    sanctions.refresh(user)
    if sanction.kind == Kind.MUTE:
        people.show_muting(user)
    notices.lifted(sanction)


@transaction.atomic
def decide(*, staff: User, case_id: int, upheld: bool, reply: str) -> None:
    """Close a case. To uphold an appeal is to undo its sanction."""
    case = cases.held(staff, case_id)
    if case.sanction and not reply:
        raise UserFacingError("no_reply", _("Write an answer for the person who appealed."), 422)
    if upheld and case.sanction:
        lift(staff=staff, sanction=case.sanction, reason=reply, case=case)
    cases.close(staff, case, upheld=upheld, reply=reply)


def _locked(user_id: int) -> User:
    user = User.objects.select_for_update(no_key=True).filter(pk=user_id).first()
    if user is None:
        raise RefusalError("not_found")
    return user


def _take_away(user: User, kind: str, case: Case | None) -> dict[str, Any]:
    if kind == Kind.NAME_RESET:
        if (user.former_name_key and user.may_rename) or reset_names.is_stand_in(user.guest_name):
            raise UserFacingError("nothing_to_hide", _("That name has been reset already."))
        name = accounts.reset_name(user=user, stand_in=reset_names.stand_in())
        theirs = sharers.reset_names_of(user)
        return {"name": name, **({"sharers": theirs} if theirs else {})}
    if kind == Kind.PROFILE_RESET:
        accounts.update_profile(user=user, **dict.fromkeys(_PROFILE, ""))
        return {name: getattr(user, name) for name in _PROFILE}
    if kind == Kind.HIDDEN_MESSAGE:
        is_message = case and case.kind == Case.Kind.MESSAGE
        said = Message.objects.filter(pk=case.matter if case and is_message else 0, author=user)
        if (message := said.filter(hidden=False).first()) is None:
            raise UserFacingError("nothing_to_hide", _("That message is hidden or gone already."))
        tables.set_hidden(lobby_id=message.lobby_id, n=message.n, hidden=True)
        return {"lobby": message.lobby_id, "n": message.n}
    if kind == Kind.TABLE_NAME_RESET:
        lobby = case.lobby if case else None
        removed = tables.remove_names(lobby_id=lobby.id, author=user) if lobby else {}
        if lobby is None or not any(removed.values()):
            raise UserFacingError("nothing_to_hide", _("That table’s name is gone already."))
        return {"lobby": lobby.id, **removed}
    return {}


def _put_back(user: User, sanction: Sanction) -> None:
    removed = sanction.removed
    if sanction.kind == Kind.NAME_RESET:
        accounts.restore_name(user=user, name=removed["name"])
        for sharer in user.sharers.filter(pk__in=removed.get("sharers", {})):
            accounts.restore_name(user=sharer, name=removed["sharers"][str(sharer.pk)])
    elif sanction.kind == Kind.PROFILE_RESET:
        # What they have written since is theirs to keep.
        empty = {name: removed[name] for name in _PROFILE if not getattr(user, name)}
        accounts.update_profile(user=user, **empty)
    elif sanction.kind == Kind.HIDDEN_MESSAGE:
        tables.set_hidden(lobby_id=removed["lobby"], n=removed["n"], hidden=False)
    elif sanction.kind == Kind.TABLE_NAME_RESET:
        tables.restore_names(lobby_id=removed["lobby"], author=user, removed=removed)
