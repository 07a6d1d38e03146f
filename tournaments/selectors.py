"""Find tournaments, with the check of who may see them."""

from typing import Any

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, When
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services import friends, guests, sanctions
from core.errors import UserFacingError
from games.identifiers import is_id
from games.models import Game, Pace, Seat, Visibility
from games.refusals import GoneError, RefusalError
from games.services.lobbies import presence

from .models import Entrant, Status, Tournament
from .refusals import TournamentError
from .results import Results


def with_id(tournament_id: str, *, for_update: bool = False) -> Tournament:
    rows = Tournament.objects.select_for_update(no_key=True) if for_update else Tournament.objects
    tournament = rows.filter(pk=tournament_id).first() if is_id(tournament_id) else None
    if tournament is None:
        raise RefusalError("not_found")
    return tournament


def visible(*, tournament_id: str, user: User | None) -> Tournament:
    must_see(tournament := with_id(tournament_id), user)
    return tournament


def must_see(tournament: Tournament, user: User | None) -> None:
    """To a stranger, a private tournament looks the same as none."""
    if organises(tournament, user):
        return
    entry = entry_of(tournament, user)
    if entry and entry.state != Entrant.State.REMOVED:
        return
    if tournament.public and not (user and _is_blocked_from(tournament, user)):
        return
    if entry:
        raise GoneError(_("You are not in this tournament"), TournamentError("removed").message)
    raise RefusalError("not_found")


def is_public(tournament_id: str) -> bool:
    return Tournament.objects.filter(pk=tournament_id, visibility=Visibility.PUBLIC).exists()


def organises(tournament: Tournament, user: User | None) -> bool:
    return user is not None and tournament.organiser_id == user.pk


def entry_of(tournament: Tournament, user: User | None) -> Entrant | None:
    return tournament.entrants.filter(user=user).first() if user else None


def _is_blocked_from(tournament: Tournament, user: User) -> bool:
    return user.blocked_by.filter(blocker=tournament.organiser_id or 0).exists()


def must_be_welcome(tournament: Tournament, user: User | None) -> None:
    """Refuse someone who could not enter now. A visitor is judged as the guest they would be."""
    if not tournament.has_rounds_to_come:
        raise TournamentError("tournament_over" if tournament.finished else "no_more_rounds")
    if tournament.entrants.filter(state=Entrant.State.IN).count() >= Tournament.MAX_ENTRANTS:
        raise TournamentError("tournament_full", Tournament.MAX_ENTRANTS)
    if user is None:
        return
    if tournament.entrants.filter(user=user, state=Entrant.State.REMOVED).exists():
        raise TournamentError("removed")
    if _is_blocked_from(tournament, user):
        raise TournamentError("unwelcome")
    sanctions.must_not_be_barred(user)
    if tournament.public:
        guests.must_have_account(user)


def why_not_enter(tournament: Tournament, user: User | None) -> str:
    """In words, or nothing if they could. It is shown in place of a button."""
    try:
        must_be_welcome(tournament, user)
    except UserFacingError as refusal:
        return refusal.message
    return ""


def with_code(code: str) -> Tournament | None:
    return Tournament.objects.filter(code=code).first()


def is_invitation(code: str) -> bool:
    return Tournament.objects.filter(code=code).exclude(status=Status.FINISHED).exists()


def on_screen(key: str) -> Tournament:
    if (tournament := Tournament.objects.filter(screen_key=key).first() if key else None) is None:
        message = _(
            "This tournament is not being shown any more. Ask the organiser for a new code."
        )
        raise GoneError(_("The show is over"), message)
    return tournament


def current_entries() -> QuerySet[Entrant]:
    entries = Entrant.objects.filter(state=Entrant.State.IN)
    return entries.exclude(tournament__status=Status.FINISHED)


def _mine(user: User) -> Q:
    entries = user.entries.exclude(state=Entrant.State.REMOVED)
    return Q(organiser=user) | Q(pk__in=entries.values("tournament"))


def _public(user: User | None) -> Q:
    """Not one that staff stopped, or that ended before it began."""
    listed = Q(visibility=Visibility.PUBLIC, stopped_by_staff=False)
    listed &= ~Q(status=Status.FINISHED, rounds_begun=0)
    return listed & ~Q(organiser__in=friends.blocked_either_way(user)) if user else listed


def in_order(which: Q) -> QuerySet[Tournament]:
    """Those not finished first, and then the latest. Each has `entered`, a count."""
    count = Count("entrants", filter=Q(entrants__state=Entrant.State.IN))
    found = Tournament.objects.filter(which).select_related("organiser").annotate(entered=count)
    return found.alias(done=Q(status=Status.FINISHED)).order_by("done", "-active_at", "pk")


def listed(user: User | None) -> QuerySet[Tournament]:
    """The public ones, and the user's own. Of those not finished, the user's come first."""
    if user is None:
        return in_order(_public(None))
    found = in_order(_public(user) | _mine(user)).alias(
        mine=Case(When(_mine(user), then=1), default=0)
    )
    return found.order_by("done", "-mine", "-active_at", "pk")


def going_on(user: User) -> QuerySet[Tournament]:
    entered = Exists(current_entries().filter(user=user, tournament=OuterRef("pk")))
    return in_order((Q(organiser=user) | Q(entered)) & ~Q(status=Status.FINISHED))


def podiums(player: User) -> QuerySet[Entrant]:
    placed = player.entries.filter(place__isnull=False, tournament__visibility=Visibility.PUBLIC)
    return placed.select_related("tournament").order_by("-tournament__active_at")


def running_game(tournament: Tournament, user: User) -> Game | None:
    seats = user.seats.filter(ended_at=None, game__parent_path=tournament.get_absolute_url())
    return Game.objects.filter(pk__in=seats.values("game")).first()


def games_played(tournament: Tournament, user: User) -> set[str]:
    seats = user.seats.filter(game__parent_path=tournament.get_absolute_url())
    return set(seats.values_list("game", flat=True))


def is_awaited_at(game: Game, user: User) -> bool:
    """Whether it is a live game that the user has not opened yet."""
    return game.pace == Pace.LIVE and not presence.seen_since(
        lobby_id=game.lobby_id, user_id=user.pk, moment=game.started_at
    )


def present(results: Results) -> set[int]:
    """The ids of the entrants who have its page open, or that of their latest game."""
    entrants = {e.user_id: e.pk for e in results.entrants.values() if e.user_id}
    latest = {p.entrant.user_id: t.lobby_id for t in results.tables for p in t.players}
    places = [(results.tournament.id, user_id) for user_id in entrants]
    places += [(lobby_id, user_id) for user_id, lobby_id in latest.items() if lobby_id and user_id]
    return {entrants[user_id] for _place, user_id in presence.connected_among(places)}


def circuits(results: Results) -> dict[str, int]:
    """For each game that is going, the most turns that anyone has begun."""
    games = [table.game_id for table in results.tables if table.running]
    turns = Seat.objects.filter(game__in=games).order_by("turns").values_list("game", "turns")
    return dict(turns)


def exported(user: User) -> dict[str, Any]:
    return {
        "tournaments_organised": list(
            user.organised.order_by("created_at").values(
                "id", *Tournament.OPTIONS, "status", "created_at"
            )
        ),
        "tournament_entries": [
            {
                "tournament": entry.tournament_id,
                **{name: getattr(entry, name) for name in ("alias", "state", "sat_out", "place")},
                "games": list(
                    entry.placings.values(
                        "suspect",
                        "outcome",
                        "solutions",
                        game=F("table__game"),
                        round=F("table__round"),
                    )
                ),
            }
            for entry in user.entries.all()
        ],
    }
