"""Read games. Views of a game leave this module; its state does not go beyond the services."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Prefetch, QuerySet

from accounts.models import User
from games import rules
from games.identifiers import is_id
from games.models import Event, Game, Seat
from games.models.packing import unpack_event, unpack_state
from games.refusals import RefusedError

_RECENT_GAMES = 10


@dataclass(frozen=True)
class Snapshot:
    """A whole game at one version, secrets included."""

    game: Game
    seats: dict[str, Seat]
    state: rules.State

    @property
    def names(self) -> dict[str, str]:
        return {s: seat.user.username if seat.user else "" for s, seat in self.seats.items()}

    def events(self) -> QuerySet[Event]:
        # A move made since the snapshot must not show in its history.
        return self.game.events.filter(n__lte=self.game.event_count)

    def view(self, viewer: str | None, events: Iterable[Event]) -> rules.View:
        history = map(unpack_event, events)
        version = self.game.version
        return rules.view(self.state, viewer, version=version, names=self.names, history=history)


class Sitting:
    """One person's window on a game: all that pages and the API are given."""

    def __init__(self, snapshot: Snapshot, user: User) -> None:
        self._snapshot = snapshot
        self.user = user
        self.game = snapshot.game
        self.seat = next((s for s in snapshot.seats.values() if s.user_id == user.pk), None)
        if self.seat is None and not self.game.public:
            raise RefusedError("not_found")
        self.suspect = self.seat.suspect if self.seat else None
        self.names = snapshot.names
        self.occupants = {s: seat.user_id for s, seat in snapshot.seats.items() if seat.user_id}

    def own_seat(self) -> Seat:
        if self.seat is None:
            raise RefusedError("not_seated")
        return self.seat

    def view(self, *, since: int = 0) -> rules.View:
        """The view, with the events numbered after `since`."""
        return self._view(n__gt=since)

    def view_after(self, version: int) -> rules.View:
        """The view, with the events that came after this version."""
        return self._view(version__gt=version)

    def view_with(self, types: Iterable[str]) -> rules.View:
        """The view, with only these types of event."""
        return self._view(type__in=list(types))

    def latest(self, types: Iterable[str]) -> int:
        """The number of the last event of one of these types."""
        found = self._snapshot.events().filter(type__in=list(types))
        return found.values_list("n", flat=True).last() or 0

    def _view(self, **which: Any) -> rules.View:
        return self._snapshot.view(self.suspect, self._snapshot.events().filter(**which))


def snapshot(game_id: str) -> Snapshot:
    # One statement, so that it cannot straddle a move.
    related = ("hand", "user", "game__envelope", "game__bonus_deck", "game__lobby")
    rows = Seat.objects.filter(game_id=game_id).select_related(*related)
    seats = sorted(rows if is_id(game_id) else (), key=lambda s: rules.SUSPECTS.index(s.suspect))
    if not seats:
        raise RefusedError("not_found")
    game = seats[0].game
    return Snapshot(game, {seat.suspect: seat for seat in seats}, unpack_state(game, seats))


def sitting(*, game_id: str, user: User) -> Sitting:
    return Sitting(snapshot(game_id), user)


def running_games(user: User) -> list[Seat]:
    """The user's seats in running games: those waiting for them first, longest wait on top."""
    seats = _seats_of(user).filter(game__ending="").order_by("game__moved_at")
    return sorted(seats, key=lambda seat: seat.game.waiting_for != seat.suspect)


def finished_games(user: User) -> list[Seat]:
    seats = _seats_of(user).exclude(game__ending="").order_by("-game__moved_at")
    return list(seats[:_RECENT_GAMES])


def _seats_of(user: User) -> QuerySet[Seat]:
    everyone = Prefetch("game__seats", Seat.objects.select_related("user").order_by("id"))
    return user.seats.select_related("game").prefetch_related(everyone)
