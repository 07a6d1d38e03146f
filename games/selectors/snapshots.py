"""Load a whole game, secrets included. Only selectors and services may hold one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from json import loads
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import QuerySet

from accounts.models import User
from games import rules
from games.identifiers import is_id
from games.models import BonusDeck, Envelope, Event, Game, Hand, Seat
from games.models.serialization import unpack_event, unpack_state
from games.refusals import RefusalError
from games.timekeeping import ClockView

# Every move runs these two, and the ORM takes a millisecond to compile each.
_GAME = "SELECT * FROM games_game WHERE id = %s"
# `raw` gives the joined JSON columns as text.
_SEATS = """
    SELECT seat.*, hand.cards, hand."order", hand.bonus, hand.shown, account.username,
        account.guest_name, account.keeper_id AS account_keeper,
        (SELECT version FROM games_game WHERE id = %(id)s) AS game_version,
        (SELECT cards FROM games_envelope WHERE game_id = %(id)s) AS envelope,
        (SELECT room_cards FROM games_envelope WHERE game_id = %(id)s) AS room_cards,
        (SELECT cards FROM games_bonusdeck WHERE game_id = %(id)s) AS deck,
        (SELECT discards FROM games_bonusdeck WHERE game_id = %(id)s) AS discards
    FROM games_seat seat
    JOIN games_hand hand ON hand.seat_id = seat.id
    LEFT JOIN accounts_user account ON account.id = seat.user_id
    WHERE seat.game_id = %(id)s
"""
_USER_FIELDS = ("id", "username", "guest_name", "keeper_id")
_HAND_FIELDS = ("cards", "order", "bonus", "shown")


@dataclass(frozen=True)
class Snapshot:
    """A whole game at one version, secrets included."""

    game: Game
    seats: dict[str, Seat]
    state: rules.State
    # The events of the move that made it, if it was made and not read.
    latest: Sequence[Event] = ()
    # That move, as it is broadcast to each viewer.
    broadcast: Mapping[str | None, Mapping[str, Any]] = field(default_factory=dict)

    @property
    def player_names(self) -> dict[str, str]:
        return {suspect: seat.name for suspect, seat in self.seats.items()}

    @property
    def bots(self) -> dict[str, str]:
        return {suspect: seat.bot for suspect, seat in self.seats.items() if seat.bot}

    @property
    def rivals(self) -> dict[str, str]:
        return {suspect: seat.rival for suspect, seat in self.seats.items() if seat.rival}

    @property
    def who_is_who(self) -> dict[str, Any]:
        """Who sits where, and what all are called and have said, as `rules.view` takes it."""
        guests = [suspect for suspect, seat in self.seats.items() if seat.guest]
        names, cast = self.player_names, self.game.names
        return {
            "names": names,
            "guests": guests,
            "bots": self.bots,
            "cast": cast,
            "shares_with": self.shares_with,
            "rivals": self.rivals,
            "story": self.game.story,
            "remarks": self.game.talk["said"] if self.game.talk else (),
        }

    @property
    def shares_with(self) -> dict[str, str]:
        """From each sharer's suspect to their keeper's."""
        if not self.game.shared:
            return {}
        suspects = {seat.user_id: s for s, seat in self.seats.items() if seat.user_id}
        keepers = ((suspect, seat.keeper_id) for suspect, seat in self.seats.items())
        return {suspect: suspects[keeper] for suspect, keeper in keepers if keeper in suspects}

    def on_device_of(self, seat: Seat) -> list[Seat]:
        """That seat first, and then the others with which it has one vote."""
        others = (each for each in self.seats.values() if each is not seat and each.user_id)
        return [seat, *(each for each in others if each.principal_id == seat.principal_id)]

    def is_shared_by(self, user_id: int) -> bool:
        """Whether that user's browsers must each be asked which seat they show."""
        theirs = (seat for seat in self.seats.values() if seat.principal_id == user_id)
        return self.game.shared and any(seat.keeper_id or seat.left_browser for seat in theirs)

    @property
    def awaited(self) -> Seat | None:
        return self.seats.get(self.state.waiting_for or "")

    @property
    def people_in(self) -> list[Seat]:
        still_in = () if self.state.over else self.state.still_in
        return [self.seats[suspect] for suspect in still_in if self.seats[suspect].user_id]

    @property
    def voters(self) -> list[Seat]:
        """Those whose consent a change needs."""
        return [seat for seat in self.people_in if not seat.minded]

    @property
    def awaited_back(self) -> list[str]:
        """Those for whom the game still rests after a pause."""
        wanted = self.game.awaited_back
        return [seat.suspect for seat in self.voters if seat.suspect in wanted] if wanted else []

    @property
    def given_up(self) -> list[Seat]:
        """Seats that may go to a substitute. A suspension ends, so it is no ground for that."""
        missing = [s for s in self.people_in if s.minded and s.misses >= Seat.MISSES_TO_DESERT]
        return [seat for seat in missing if seat.user and not seat.user.locked_out]

    @property
    def deserted(self) -> bool:
        return bool(self.people_in) and not self.voters

    def clock(self) -> ClockView:
        game = self.game
        return {
            "version": game.clock_version,
            "pace": str(game.pace),
            "turn_seconds": game.turn_seconds,
            "on_timeout": str(game.on_timeout),
            "waiting_for": self.state.waiting_for,
            "deadline": _iso(game.deadline) if game.turn_seconds else None,
            "overdue": game.overdue,
            "nudged_by": game.nudged_by,
            "paused_until": _iso(game.paused_until),
            "paused_by_staff": bool(game.paused_until) and game.paused_by_staff,
            "resting": game.resting_since is not None,
            "awaited_back": self.awaited_back,
        }

    def events(self) -> QuerySet[Event]:
        # A move made since the snapshot must not show in its history.
        return self.game.events.filter(n__lte=self.game.event_count)

    def view(self, viewer: str | None, events: Iterable[Event]) -> rules.View:
        return self.views([viewer], events)[viewer]

    def views(
        self, viewers: Iterable[str | None], events: Iterable[Event]
    ) -> dict[str | None, rules.View]:
        given: dict[str, Any] = {
            "version": self.game.version,
            "history": list(map(unpack_event, events)),
        }
        given |= self.who_is_who
        return {viewer: rules.view(self.state, viewer, **given) for viewer in viewers}


def load_snapshot(game_id: str, *, for_update: bool = False) -> Snapshot:
    """With `for_update`, the game's row stays locked until the transaction ends."""
    # SQLite has no row locks: its transactions take turns.
    lock = " FOR NO KEY UPDATE" if for_update and connection.features.has_select_for_update else ""
    game = next(iter(Game.objects.raw(_GAME + lock, [game_id])), None) if is_id(game_id) else None
    if game is None:
        raise RefusalError("not_found")
    rows: list[Any] = list(Seat.objects.raw(_SEATS, {"id": game_id}))
    if rows[0].game_version != game.version:
        # Without the lock, a move can come between the two queries.
        return load_snapshot(game_id)
    game.envelope = Envelope(cards=loads(rows[0].envelope), room_cards=loads(rows[0].room_cards))
    game.bonus_deck = BonusDeck(cards=loads(rows[0].deck), discards=loads(rows[0].discards))
    for seat in rows:
        seat.game = game
        seat.hand = Hand(**{name: loads(getattr(seat, name)) for name in _HAND_FIELDS})
        if seat.user_id:
            # The user's other fields are deferred.
            values = [seat.user_id, seat.username, seat.guest_name, seat.account_keeper]
            seat.user = User.from_db(DEFAULT_DB_ALIAS, _USER_FIELDS, values)
    rows.sort(key=lambda seat: game.state["seats"].index(seat.suspect))
    return Snapshot(game, {seat.suspect: seat for seat in rows}, unpack_state(game, rows))


def _iso(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None
