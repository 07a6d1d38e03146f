"""What each member of staff may touch. Moderators also play, so they keep off their own matters.

The owner may act on anything, since somebody must, and the log then says whose matter it was.
"""

from typing import Any

from django.db.models import Model, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import UserFacingError
from games.models import Game, Lobby, Seat
from tournaments.models import Tournament

from .models import Case, Report

Matter = User | Game | Lobby | Tournament | Case


def is_own(staff: User, matter: Matter) -> bool:
    return type(matter)._default_manager.filter(_own(staff, type(matter)), pk=matter.pk).exists()


def may_act(staff: User, matter: Matter) -> bool:
    return within_reach(staff, type(matter)._default_manager.filter(pk=matter.pk)).exists()


def must_be_able(staff: User, *matters: Matter | None) -> bool:
    """Refuse unless they may act on all of these. True if it is the owner's own matter."""
    given = [matter for matter in matters if matter is not None]
    if not all(may_act(staff, matter) for matter in given):
        message = _("That is too close to you. Another moderator or the owner must deal with it.")
        raise UserFacingError("conflict_of_interest", message, 403)
    return staff.is_superuser and any(is_own(staff, matter) for matter in given)


def within_reach(staff: User, rows: QuerySet[Any]) -> QuerySet[Any]:
    if staff.is_superuser:
        return rows
    return rows.exclude(_own(staff, rows.model)).exclude(_of_other_staff(rows.model))


def is_reported_in(staff: User, case: Case) -> bool:
    """Even the owner is not told who reported them, or a game of theirs."""
    own_game = case.game_id and staff.seats.filter(game=case.game_id).exists()
    return case.kind != Case.Kind.APPEAL and (case.accused == staff or bool(own_game))


def must_be_owner(staff: User) -> None:
    if not staff.is_superuser:
        raise UserFacingError("not_owner", _("Only the site’s owner can do that."), 403)


def own_people(staff: User) -> QuerySet[User, Any]:
    """The ids of the member of staff, their fellow players, and those whom they are reporting."""
    reported = Report.objects.filter(reporter=staff, case__outcome="").exclude(case__accused=None)
    others = _fellows(staff), reported.order_by().values("case__accused")
    # With an OR, PostgreSQL would read every account.
    close = User.objects.filter(pk=staff.pk).values("pk").union(*others)
    return User.objects.filter(pk__in=close).values("pk")


def _fellows(staff: User) -> QuerySet[Seat, Any]:
    running = staff.seats.filter(ended_at=None).values("game")
    return Seat.objects.filter(game__in=running).exclude(user=None).values("user")


def _own(staff: User, model: type[Model]) -> Q:
    """Each row is looked up by itself. A list of anyone's games would grow with the years."""
    if model is User:
        return Q(pk__in=own_people(staff))
    if model is Tournament:
        return _own_tournament(staff, OuterRef("pk"))
    if model is not Case:
        return (_own_game if model is Game else _own_lobby)(staff, OuterRef("pk"))
    reported = Report.objects.filter(reporter=staff).values("case")
    return (
        Q(accused__in=own_people(staff))
        | _own_game(staff, OuterRef("game"))
        | _own_lobby(staff, OuterRef("lobby"))
        | Q(kind=Case.Kind.TOURNAMENT) & _own_tournament(staff, OuterRef("matter"))
        | Q(pk__in=reported)
        | Q(source__in=reported)
        | Q(sanction__issuer=staff)
    )


def _own_game(staff: User, game: OuterRef) -> Q:
    seats = Seat.objects.filter(Q(user=staff) | Q(user__in=_fellows(staff)), game=game)
    # Its result bears on their own place, in any tournament that they are in.
    rivals = staff.entries.filter(tournament__tables__game=game)
    return _any(seats) | _any(staff.former_seats.filter(game=game)) | _any(rivals)


def _own_tournament(staff: User, tournament: OuterRef) -> Q:
    entered = staff.entries.filter(tournament=tournament)
    return _any(entered) | _any(staff.organised.filter(pk=tournament))


def _own_lobby(staff: User, lobby: OuterRef) -> Q:
    played = Game.objects.filter(_any(staff.seats.filter(game=OuterRef("pk"))), lobby=lobby)
    return _any(played) | _any(staff.memberships.filter(lobby=lobby))


def _of_other_staff(model: type[Model]) -> Q:
    theirs = Seat.objects.filter(user__is_staff=True)
    return {
        User: Q(is_staff=True),
        Game: _any(theirs.filter(game=OuterRef("pk"))),
        Lobby: Q(host__is_staff=True),
        Tournament: Q(organiser__is_staff=True),
        Case: Q(accused__is_staff=True) | _any(theirs.filter(game=OuterRef("game"))),
    }[model]


def _any(rows: QuerySet[Any]) -> Q:
    """Given EXISTS, PostgreSQL may list every match first, and read every account to do so.

    It also expects an equality to be rare, as these are, and so stops once a page is full.
    """
    return Q(Exact(Coalesce(Subquery(rows.order_by().values(found=Value(1))[:1]), 0), 1))
