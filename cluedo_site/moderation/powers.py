"""What each member of staff may touch. Moderators also play, so they keep off their own matters.

The owner may act on anything, since somebody must, and the log then says whose matter it was.
"""

from typing import Any

from django.db.models import Model, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import RefusalError
from games.models import Game, Lobby, Seat

from .models import Case, Report

Matter = User | Game | Lobby | Case


def is_own(staff: User, matter: Matter) -> bool:
    return type(matter)._default_manager.filter(_own(staff, type(matter)), pk=matter.pk).exists()


def may_act(staff: User, matter: Matter) -> bool:
    return within_reach(staff, type(matter)._default_manager.filter(pk=matter.pk)).exists()


def must_be_able(staff: User, *matters: Matter | None) -> bool:
    """Refuse unless they may act on all of these. True if it is the owner's own matter."""
    given = [matter for matter in matters if matter is not None]
    if not all(may_act(staff, matter) for matter in given):
        message = _("That is too close to you. Another moderator or the owner must deal with it.")
        raise RefusalError("conflict_of_interest", message, 403)
    return staff.is_superuser and any(is_own(staff, matter) for matter in given)


def within_reach(staff: User, rows: QuerySet[Any]) -> QuerySet[Any]:
    if staff.is_superuser:
        return rows
    return rows.exclude(_own(staff, rows.model)).exclude(_of_other_staff(rows.model))


def is_reported_in(staff: User, case: Case) -> bool:
    """Even the owner is not told who reported them, or a game of theirs."""
    own_game = case.kind == Case.Kind.GAME and case.game and is_own(staff, case.game)
    return case.kind != Case.Kind.APPEAL and (case.accused == staff or bool(own_game))


def must_be_owner(staff: User) -> None:
    if not staff.is_superuser:
        raise RefusalError("not_owner", _("Only the site’s owner can do that."), 403)


def _own(staff: User, model: type[Model]) -> Q:
    seats, former = staff.seats, staff.former_seats
    running = seats.filter(game__ending="").values("game")
    fellows = Seat.objects.filter(game__in=running).exclude(user=None).values("user")

    def person(field: str) -> Q:
        return Q(**{field: staff.pk}) | Q(**{f"{field}__in": fellows})

    def game(field: str) -> Q:
        return Q(**{f"{field}__in": seats.values("game")}) | Q(
            **{f"{field}__in": former.values("game")}
        )

    def lobby(field: str) -> Q:
        played = Q(**{f"{field}__in": seats.values("game__lobby")})
        return played | Q(**{f"{field}__in": staff.memberships.values("lobby")})

    if model is not Case:
        return {User: person, Game: game, Lobby: lobby}[model]("pk")
    reported = Q(pk__in=Report.objects.filter(reporter=staff).values("case"))
    return person("accused") | game("game") | lobby("lobby") | reported | Q(sanction__issuer=staff)


def _of_other_staff(model: type[Model]) -> Q:
    theirs = Seat.objects.filter(user__is_staff=True).values("game")
    return {
        User: Q(is_staff=True),
        Game: Q(pk__in=theirs),
        Lobby: Q(host__is_staff=True),
        Case: Q(accused__is_staff=True) | Q(game__in=theirs),
    }[model]
