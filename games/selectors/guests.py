"""Which of a guest's tables are theirs alone, and what they have among other people."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.models import FormerSeat, Lobby, Member, Message, Seat

from .lobbies import waiting_at


def own_tables(user: User) -> QuerySet[Lobby]:
    """Those at which no other person sits, has played or has spoken."""
    members = Member.objects.filter(lobby=OuterRef("pk"), bot="")
    seats = Seat.objects.filter(game__lobby=OuterRef("pk"), bot="")
    said = Message.objects.filter(lobby=OuterRef("pk"))
    theirs = Q(pk__in=user.memberships.values("lobby")) | Q(pk__in=user.seats.values("game__lobby"))
    return Lobby.objects.filter(
        theirs,
        ~Exists(members.exclude(user=user).exclude(user__keeper=user)),
        ~Exists(seats.exclude(user=user).exclude(user__keeper=user)),
        ~Exists(said.exclude(author=user)),
        ~Exists(FormerSeat.objects.filter(game__lobby=OuterRef("pk"))),
    )


def has_a_shared_seat(guest: User) -> bool:
    return _shared_seats(guest).filter(ended_at=None).exists() or _shared_places(guest).exists()


def left_behind(guest: User) -> list[str]:
    running = _shared_seats(guest).filter(ended_at=None).select_related("game__lobby")
    lines = [_("Your seat in “%(game)s”") % {"game": seat.title} for seat in running]
    if places := _shared_places(guest).count():
        wording = ngettext(
            "Your place at %(count)d table that has not started",
            "Your places at %(count)d tables that have not started",
            places,
        )
        lines.append(wording % {"count": places})
    if guest.audiences.filter(last_game=None).exists():
        lines.append(_("Your place in the audience, with its notebook and your guess"))
    if finished := _shared_seats(guest).exclude(ended_at=None).count():
        wording = ngettext(
            "%(count)d finished game at a table with other people, with its notes and chat",
            "%(count)d finished games at tables with other people, with their notes and chat",
            finished,
        )
        lines.append(wording % {"count": finished})
    return lines


def _shared_seats(guest: User) -> QuerySet[Seat]:
    return guest.seats.exclude(game__lobby__in=own_tables(guest))


def _shared_places(guest: User) -> QuerySet[Lobby]:
    return waiting_at(guest).exclude(pk__in=own_tables(guest))


def aliases(user: User) -> list[str]:
    """What tables call them and their sharers, apart from their own name."""
    places = (user.memberships, user.seats, user.audiences)
    found = {alias for rows in places for alias in rows.values_list("alias", flat=True)}
    found |= set(user.sharers.values_list("guest_name", flat=True))
    return sorted(found - {"", user.name})
