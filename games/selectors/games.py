"""Read games, as one person may see them."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet

from accounts.models import User
from accounts.services import guests
from games import rules
from games.deduction import TELLING
from games.models import Actor, AudienceMember, Game, Message, Pace, Result, Seat, titles
from games.refusals import RefusalError
from games.timekeeping import ClockView

from . import audience
from .snapshots import Snapshot, load_snapshot

_RECENT_GAMES = 10

STATUSES = {
    "": Q(),
    "running": Q(ended_at=None),
    "waiting": Q(ended_at=None, game__waiting_for=F("suspect")),
    "finished": Q(ended_at__isnull=False),
}


class GameAccess:
    """One person's access to a game: all that pages and the API are given."""

    def __init__(self, snapshot: Snapshot, user: User) -> None:
        self._snapshot = snapshot
        self.user = user
        self.game = snapshot.game
        self.seat = next((s for s in snapshot.seats.values() if s.user_id == user.pk), None)
        self.occupants = {s: seat.user_id for s, seat in snapshot.seats.items() if seat.user_id}
        self.in_audience = None if self.seat else audience.member_seeing(self.game, user)
        if self.seat is None:
            self._must_be_able_to_watch()
        self.suspect = self.seat.suspect if self.seat else None
        self.shares_with = snapshot.shares_with
        self.is_shared = snapshot.is_shared_by(user.keeper_id or user.pk)
        self.is_out = self.suspect in snapshot.state.out
        self.saw_envelope = self.suspect in snapshot.state.saw_envelope
        self.player_names = snapshot.player_names
        self.bots = snapshot.bots
        self.is_alone = self.seat is not None and len(snapshot.seats) - len(self.bots) == 1
        self.minded = [seat.suspect for seat in snapshot.people_in if seat.minded]
        self.given_up = [seat.suspect for seat in snapshot.given_up]
        self.voters = [seat.suspect for seat in snapshot.voters]

    def _must_be_able_to_watch(self) -> None:
        blockers = self.user.blocked_by.filter(blocker__in=self.occupants.values())
        oversees = self.game.fixed_terms and self.game.lobby.overseer_id == self.user.pk
        if not (self.game.public or self.in_audience or oversees) or blockers.exists():
            former = self.game.former_seats.filter(user=self.user).first()
            outside = audience.why_outside(self.game.lobby_id, self.user)
            raise RefusalError(former.reason if former else outside)
        if not self.in_audience:
            guests.must_have_account(self.user)

    @property
    def principal(self) -> User:
        return self.user.principal

    @property
    def principals(self) -> dict[str, int]:
        """`occupants`, with each sharer's keeper in their place."""
        return {s: self.occupants[self.shares_with.get(s, s)] for s in self.occupants}

    @property
    def title(self) -> str:
        return titles.of_game(self.game, self._snapshot.seats.values(), self.user.pk)

    @property
    def takeovers(self) -> dict[str, int]:
        return takeovers(self._snapshot.seats.values())

    def clock(self) -> ClockView:
        return self._snapshot.clock()

    def own_seat(self) -> Seat:
        if self.seat is None:
            raise RefusalError("not_seated")
        return self.seat

    def own_place_in_audience(self) -> AudienceMember:
        if self.in_audience is None:
            raise RefusalError("not_in_audience")
        return self.in_audience

    def must_have_notebook(self) -> None:
        if self.in_audience is None:
            self.own_seat()

    def view(self, *, since: int = 0) -> rules.View:
        """The view, with the events numbered after `since`."""
        latest = self._snapshot.latest
        if latest and since >= latest[0].n - 1:
            return self._snapshot.view(self.suspect, [e for e in latest if e.n > since])
        return self._view(n__gt=since)

    def view_after(self, version: int) -> rules.View:
        """The view, with the events that came after this version."""
        return self._view(version__gt=version)

    def move_message(self) -> Mapping[str, Any]:
        """After a move, the message that was broadcast to this seat."""
        return self._snapshot.broadcast[self.own_seat().suspect]

    def view_with(self, types: Iterable[str]) -> rules.View:
        """The view, with only these types of event. For none, there is no query."""
        wanted = list(types)
        return self._view(type__in=wanted) if wanted else self._snapshot.view(self.suspect, ())

    def last_telling(self) -> int:
        """The number of the last event that a notebook records."""
        telling = self._snapshot.events().filter(type__in=TELLING)
        return telling.values_list("n", flat=True).last() or 0

    def answered_automatically_after(self, version: int) -> bool:
        since = self._snapshot.events().filter(version__gt=version, type="showed")
        return since.filter(actor=Actor.STANDING_ANSWER, public__seat=self.suspect).exists()

    def _view(self, **which: Any) -> rules.View:
        return self._snapshot.view(self.suspect, self._snapshot.events().filter(**which))


def game_access(*, game_id: str, user: User) -> GameAccess:
    return GameAccess(load_snapshot(game_id), user)


def takeovers(seats: Iterable[Seat]) -> dict[str, int]:
    """As `rendering.log` takes them, so that it puts nothing earlier down to a substitute."""
    return {seat.suspect: seat.taken_over_after for seat in seats if seat.taken_over_after}


def public_view(game_id: str) -> rules.View:
    """What a spectator would see, whether or not the table allows any."""
    snapshot = load_snapshot(game_id)
    return snapshot.view(None, snapshot.events())


def running_games(user: User) -> list[Seat]:
    """The user's seats in running games: those waiting for them first, the most urgent on top.

    Each has `unread_chat`.
    """
    unread = Message.objects.filter(
        lobby=OuterRef("game__lobby"), n__gt=OuterRef("read_message"), hidden=False
    ).exclude(Q(author=user) | Q(author__in=user.blocks.values("blocked")))
    seats = seats_of(user).filter(ended_at=None).annotate(unread_chat=Exists(unread))
    by_urgency = seats.order_by(F("game__deadline").asc(nulls_last=True), "game__moved_at")
    return sorted(by_urgency, key=lambda seat: not seat.must_move)


def next_game(*, user: User, after: Game) -> str | None:
    """The id of the most urgent other game that waits for the user."""
    waiting = user.seats.filter(STATUSES["waiting"], game__paused_until=None).exclude(game=after)
    by_urgency = waiting.order_by(F("game__deadline").asc(nulls_last=True))
    return by_urgency.values_list("game", flat=True).first()


def next_on_same_terms(access: GameAccess) -> str | None:
    """After a live game, the address of the viewer's next one that the same page has set up."""
    game = access.game
    if not (game.fixed_terms and game.over and game.pace == Pace.LIVE):
        return None
    seats = access.user.seats.filter(ended_at=None, game__parent_path=game.parent_path)
    seat = seats.select_related("game").first()
    return seat.game.get_absolute_url() if seat else None


def begun_since(*, user: User, game: Game) -> str | None:
    """The id of a running game of theirs that began after this one."""
    later = user.seats.filter(
        ended_at=None, game__started_at__gte=game.started_at, game__lesson=False
    )
    return later.values_list("game", flat=True).first()


def finished_games(user: User) -> list[Seat]:
    seats = seats_of(user).filter(STATUSES["finished"]).select_related("result", "game__envelope")
    return list(seats.order_by("-ended_at")[:_RECENT_GAMES])


def my_games(user: User, status: str) -> QuerySet[Seat]:
    return seats_of(user).filter(STATUSES[status]).order_by("-game__started_at", "pk")


def seats_in(game: Game) -> QuerySet[Seat]:
    return game.seats.select_related("user").order_by("pk")


def results(game: Game) -> list[Result]:
    if not game.rated:
        return []
    counted = Result.objects.filter(seat__game=game).exclude(after=None)
    return list(counted.select_related("seat__user").order_by("rank", "pk"))


def seats_of(user: User) -> QuerySet[Seat]:
    """Each with its game, and everyone's seat in that."""
    all_seats = Prefetch("game__seats", Seat.objects.select_related("user").order_by("id"))
    return user.seats.select_related("game__lobby").prefetch_related(all_seats)
