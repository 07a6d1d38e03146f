"""One device that several players pass round: whose seats it has, and whose cards it may show.

The device is signed in as the keeper. Lifting the curtain gives it a cookie that names a seat and
the game's version. Whether that still holds is decided here, at every request.
"""

from collections.abc import Collection, Sequence
from functools import cached_property

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Q

from accounts.models import User
from core.numbers import is_number
from games import rules
from games.models import Event, Seat
from games.timekeeping import ClockView

from .games import GameAccess
from .snapshots import Snapshot, load_snapshot

# In a session: the name by which `Seat.left_browser` knows this browser, and for a keeper's second
# browser, the seats that have moved to it, by game.
BROWSER, OWN_SEATS = "browser", "own_seats"
# And the games in which it was last lifted by one of several players. When all but one have left,
# it may still be in the hands of another, so the curtain stays until that one lifts it.
PASSED_ROUND = "passed_round"

# What a player must be given time to read, besides any card that they alone have seen.
_TO_READ = ("unanswered", "enquired", "accused", "blocked", "drew")


class SharedDevice:
    def __init__(
        self, snapshot: Snapshot, keeper: User, seats: Sequence[Seat], lift: str, *, passed: bool
    ) -> None:
        self._snapshot, self.game, self.keeper = snapshot, snapshot.game, keeper
        # In turn order.
        self.seats = {seat.suspect: seat for seat in seats}
        self.has_curtain = passed or len(seats) != 1
        # Whoever has lifted the curtain. While it is down, nobody.
        self.holder = self._holder(lift) if self.has_curtain else seats[0]

    def _holder(self, lift: str) -> Seat | None:
        suspect, _dot, version = lift.partition(".")
        if suspect not in self.seats or not is_number(version):
            return None
        fallen = not self.game.over and self._has_finished(suspect, since=int(version))
        return None if fallen else self.seats[suspect]

    def _has_finished(self, suspect: str, *, since: int) -> bool:
        """Once true it stays so, since they cannot act again without lifting the curtain."""
        acted = self.game.last_acted.get(suspect, 0)
        skipped = Q(type="skipped", public__seat=suspect)
        events = self._snapshot.events().filter(skipped | Q(version=acted), version__gt=since)
        if any(event.version != acted for event in events):
            return True
        return _hands_on(suspect, list(events), self.seats)

    @property
    def shown(self) -> Seat | None:
        """The seat whose page this device gets. A game that is over has no secrets."""
        if self.holder or not self.game.over:
            return self.holder
        return self.seats.get(self.game.winner) or self.voter

    @property
    def voter(self) -> Seat | None:
        """The seat that answers the table while the curtain is down."""
        ranked = (*self._snapshot.voters, *self._snapshot.people_in, *self.seats.values())
        return next((seat for seat in ranked if seat.suspect in self.seats), None)

    @cached_property
    def next_up(self) -> Seat | None:
        """Who should have the device: to read a card, to move or answer, or for the next turn."""
        state = self._snapshot.state
        if state.over:
            return None
        order = (*self._unread(), state.waiting_for, state.turn, *state.clockwise_from(state.turn))
        wanted = (self.seats[s] for s in order if s in self.seats and s not in state.out)
        present = sorted(wanted, key=lambda seat: seat.minded)
        return present[0] if present else None

    def _unread(self) -> list[str]:
        """Those who were shown a card while they did not have the device."""
        seen = {s: seat.seen_up_to for s, seat in self.seats.items() if seat is not self.holder}
        if not seen:
            return []
        shown = self._snapshot.events().filter(type="showed", version__gt=min(seen.values()))
        return [
            public["to"]
            for version, public in shown.values_list("version", "public")
            if version > seen.get(public["to"], version)
        ]

    def user_at(self, seat: Seat) -> User:
        own = seat.user_id == self.keeper.pk
        return self.keeper if own else self.keeper.sharers.get(pk=seat.user_id or 0)

    def access_at(self, seat: Seat) -> GameAccess:
        return GameAccess(self._snapshot, self.user_at(seat))

    def clock(self) -> ClockView:
        return self._snapshot.clock()

    def public_view(self, *, after: int) -> rules.View:
        """What a spectator would see, with the events that came after this version."""
        return self._snapshot.view(None, self._snapshot.events().filter(version__gt=after))


def shared_device(
    *, game_id: str, user: User, session: SessionBase, lift: str
) -> SharedDevice | None:
    """None for someone who has a device to themselves, or no seat."""
    snapshot = load_snapshot(game_id)
    seats = [seat for seat in snapshot.seats.values() if seat.principal_id == user.pk]
    passed = game_id in session.get(PASSED_ROUND, ())
    if not (snapshot.is_shared_by(user.pk) or (passed and seats)):
        return None
    own = session.get(OWN_SEATS, {}).get(game_id, ())
    here = [seat for seat in seats if seat.suspect in own] or [
        seat for seat in seats if seat.left_browser != session.get(BROWSER)
    ]
    # At the end a browser that every seat has left can look through them all.
    here = here or (seats if snapshot.game.over else [])
    return SharedDevice(snapshot, user, here, lift, passed=passed)


def has_lost_a_seat(user: User, session: SessionBase) -> bool:
    """Whether a seat in a running game has gone from this browser to another of the same user's."""
    theirs = Seat.objects.filter(Q(user=user) | Q(user__keeper=user), ended_at=None)
    return BROWSER in session and theirs.filter(left_browser=session[BROWSER]).exists()


def _hands_on(suspect: str, events: Sequence[Event], here: Collection[str]) -> bool:
    """Whether an action of theirs, with these events, leaves them nothing to do or to read."""
    done = False
    for event in events:
        theirs = event.public.get("seat") == suspect
        if theirs and event.type in ("showed", "resigned"):
            return True
        if event.type in _TO_READ or suspect in event.audience:
            return False
        if event.type == "turn_began":
            done = not theirs
        elif event.type == "asked":
            done = event.public["seat"] in here
    return done
