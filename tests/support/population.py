"""A year of a site's games. A few are played through the services, and the database copies those.

There is a new account for every ten games, and a closed report for every twenty. Player1 to
Player6, if they exist, each sit in one game of a hundred. The players resign on the first
turn, so a game has about ten events, and a true replay.
"""

import random
import time
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import connection, transaction
from django.db.models import DateTimeField, F, Min, Model, QuerySet
from django.utils import timezone

from accounts import names
from accounts.models import User
from accounts.notifications.delivery import KEPT
from accounts.notifications.models import Notice
from cluedo_site.operations.backups import rows
from games.identifiers import CODE_LENGTH, ID_LENGTH
from games.models import (
    BonusDeck,
    Envelope,
    Event,
    Game,
    Hand,
    Lobby,
    Member,
    Rating,
    Result,
    Review,
    Seat,
)
from games.services.lobbies import lobbies
from games.services.play import ratings, reviews, turns
from moderation import reports
from moderation.models import Case, Report

_SPAN = timedelta(days=360)
_WEEK = 7 * 24 * 3600
_BATCH, _ROWS_A_STATEMENT = 5000, 100
_KINDS: list[tuple[int, dict[str, Any]]] = [
    (2, {"edition": "classic"}),
    (3, {"edition": "modern", "pace": "async", "turn_seconds": _WEEK}),
    (3, {"edition": "classic", "visibility": "public", "rated": True}),
    (3, {"edition": "classic", "visibility": "public"}),
    (4, {"edition": "modern", "visibility": "public", "rated": True}),
    (4, {"edition": "modern"}),
    (6, {"edition": "classic", "visibility": "public"}),
]


def add_finished(count: int, *, only_rated: bool = False) -> None:
    kinds = [each for each in _KINDS if each[1].get("rated") or not only_rated]
    with transaction.atomic():
        users = _new_users(max(count // 10, 12))
        played = [_given_up(users[:seats], **kind) for seats, kind in kinds[:count]]
        while reviews.review_due():
            pass
    if count > len(played):
        _copy(played, users, count - len(played), regulars_one_in=100)


def add_copies(game_id: str, count: int) -> None:
    """Of one finished game, with Player1 in each."""
    _copy([Game.objects.get(pk=game_id)], _new_users(12), count, regulars_one_in=1)


def _copy(played: list[Game], users: list[User], count: int, *, regulars_one_in: int) -> None:
    copier = _Copier(played, users, count, regulars_one_in)
    for first in range(0, count, _BATCH):
        with transaction.atomic():
            copier.copy(range(first, min(first + _BATCH, count)))
        # A running server needs its turn at SQLite's one lock.
        time.sleep(0.15)
    copier.finish()


@transaction.atomic
def add_current(tables: int = 36) -> None:
    """That many open tables, as many running games, and a report on each game."""
    users, regulars = _new_users(4 * tables), _regulars()
    slow = {"visibility": "public", "pace": "async", "turn_seconds": _WEEK}
    for n in range(tables):
        people = [*users[4 * n : 4 * n + 3], *regulars[n % 12 : n % 12 + 1]]
        _gather(people[1:], edition="modern", **slow)
        lobby = _gather(people, edition="classic", **slow)
        game = lobbies.start(lobby_id=lobby.id, host=people[0])
        subject = reports.find(kind="game", matter=game.id, user=people[0])
        reports.file(subject=subject, reporter=people[0], reason="stalling", text="So slow.")


def _regulars() -> list[User]:
    return list(User.objects.filter(username__in=[f"Player{n}" for n in range(1, 7)]))


def _new_users(count: int) -> list[User]:
    """With ids in a row, and ratings whose ids are in a row too."""
    first, first_rating = (rows.last_id(User) or 0) + 1, (rows.last_id(Rating) or 0) + 1
    users = [User(pk=pk, username=f"Sleuth{pk}") for pk in range(first, first + count)]
    for user in users:
        user.password = UNUSABLE_PASSWORD_PREFIX
        user.name_key = names.fold_case(user.username)
        user.name_shape, user.name_lower_shape, user.name_upper_shape = names.shapes(user.username)
    User.objects.bulk_create(users, 500)
    rated = [Rating(pk=pk, user=user, pace="live") for pk, user in enumerate(users, first_rating)]
    Rating.objects.bulk_create(rated, 500)
    rows.set_last_id(User, first + count - 1)
    rows.set_last_id(Rating, first_rating + count - 1)
    return users


def _gather(people: Sequence[User], **settings: Any) -> Lobby:
    lobby = lobbies.create(host=people[0], **settings)
    for person in people[1:]:
        lobbies.join(lobby_id=lobby.id, user=person, code=lobby.code)
    return lobby


def _given_up(people: Sequence[User], **settings: Any) -> Game:
    game = lobbies.start(lobby_id=_gather(people, **settings).id, host=people[0])
    for person in people:
        if not game.over:
            game = turns.act(
                game_id=game.id, user=person, version=None, action={"type": "resign"}
            ).game
    return game


def _unused(model: type[Model], field: str, length: int, count: int) -> list[str]:
    """In order, because an index takes them several times as fast that way."""
    used, fresh = set(model._default_manager.values_list(field, flat=True)), set[str]()
    while len(fresh) < count:
        fresh |= {random.randbytes(length // 2).hex().upper()} - used
    return sorted(fresh)


def _run(statement: str, values: Sequence[Any] | None = None) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)


class _Copier:
    """In its SQL, `c` is a row of `copies`, and `o` is a row of one of the games played."""

    def __init__(self, played: list[Game], users: list[User], count: int, one_in: int) -> None:
        self._one_in = one_in
        self._played, self._count, self._now = played, count, timezone.now()
        self._regulars = [(user.pk, ratings.rating_for(user.pk, "live").pk) for user in _regulars()]
        self._last_seat, self._last_case = rows.last_id(Seat) or 0, rows.last_id(Case) or 0
        self._game_ids = _unused(Game, "id", ID_LENGTH, count)
        self._lobby_ids = _unused(Lobby, "id", ID_LENGTH, count)
        self._codes = _unused(Lobby, "code", CODE_LENGTH, count)
        self._first_user, self._users = users[0].pk, len(users)
        self._first_rating = ratings.rating_for(users[0].pk, "live").pk
        self._originals: dict[type[Model], QuerySet[Any, Any]] = {}
        seats = Seat.objects.filter(game__in=played)
        self._keep(Lobby.objects.filter(games__in=played), "games")
        self._keep(Game.objects.filter(pk__in=[game.pk for game in played]), "pk")
        self._keep(seats, "game")
        self._first_seats = dict(seats.values_list("game").annotate(Min("pk")))
        for of_seat in (Hand, Result):
            self._keep(of_seat.objects.filter(seat__in=seats), "seat__game")
        for of_game in (Envelope, BonusDeck, Event, Review):
            self._keep(of_game.objects.filter(game__in=played), "game")
        _run(
            "CREATE TEMPORARY TABLE copies (n integer, original text, game text, lobby text, "
            f"code text, at {DateTimeField().db_type(connection)}, recent integer, "
            "first_seat bigint, regular bigint, rating bigint)"
        )

    def copy(self, numbers: range) -> None:
        self._list(numbers)
        # The ids of one game's seats are in a row, so this tells them apart.
        place = "o.id % 6"
        seat = f"{self._last_seat + 1} + c.n * 6"
        other = f"(c.n * 37 + {place}) % {self._users}"
        is_regular = "c.regular IS NOT NULL AND o.id = c.first_seat"
        user = f"CASE WHEN {is_regular} THEN c.regular ELSE {self._first_user} + {other} END"
        rating = f"CASE WHEN {is_regular} THEN c.rating ELSE {self._first_rating} + {other} END"
        self._clone(Lobby, id="c.lobby", code="c.code", host_id="NULL")
        self._clone(Game, id="c.game", lobby_id="c.lobby")
        self._clone(
            Seat,
            id=f"{seat} + {place}",
            game_id="c.game",
            user_id=user,
            rating_id=f"CASE WHEN o.rating_id IS NOT NULL THEN {rating} END",
        )
        for of_seat in (Hand, Result):
            self._clone(of_seat, seat_id=f"{seat} + o.seat_id % 6")
        for of_game in (Envelope, BonusDeck, Event, Review):
            self._clone(of_game, game_id="c.game")
        self._insert(
            Member,
            Seat,
            lobby_id="c.lobby",
            user_id=user,
            suspect="o.suspect",
            bot="''",
            alias="''",
            rival="''",
        )
        self._insert(
            Notice,
            Seat,
            "c.recent = 1",
            user_id=user,
            kind="'ended'",
            details="""'{"edition": "classic", "began": "2026-01-01T12:00:00+00:00"}'""",
            path="'/games/' || c.game || '/'",
            topic="''",
            in_inbox="TRUE",
            read="TRUE",
            created_at="c.at",
        )
        self._report(f"{self._last_case + 1} + c.n / 20", "c.n % 20 = 19")

    def finish(self) -> None:
        for model in (Seat, Case):
            rows.set_last_id(model, rows.last_id(model) or 1)
        for table in ("copies", *(f"old_{model._meta.db_table}" for model in self._originals)):
            _run(f"DROP TABLE {table}")

    def _report(self, case: str, which: str) -> None:
        self._insert(
            Case,
            Game,
            which,
            id=case,
            kind="'game'",
            matter="c.game",
            game_id="c.game",
            lobby_id="c.lobby",
            accused_name="''",
            outcome="'dismissed'",
            reply="''",
            opened_at="c.at",
            closed_at="c.at",
        )
        self._insert(
            Report,
            Game,
            which,
            case_id=case,
            reporter_id=f"{self._first_user} + c.n % {self._users}",
            reason="'cheating'",
            text="'Nobody is that lucky.'",
            copy="'{}'",
            created_at="c.at",
        )

    def _keep(self, found: QuerySet[Any], game: str) -> None:
        """Set rows aside, so that copying does not search tables that grow meanwhile."""
        model = found.model
        self._originals[model] = found.order_by().annotate(original=F(game))
        query, values = self._originals[model].query.sql_with_params()
        _run(f"CREATE TEMPORARY TABLE old_{model._meta.db_table} AS {query}", values)

    def _list(self, numbers: range) -> None:
        _run("DELETE FROM copies")
        if connection.vendor == "postgresql":
            # Checking each foreign key would take longer than all the rest. It needs a superuser.
            _run(
                "SELECT set_config('session_replication_role', 'replica', true) "
                "WHERE current_setting('is_superuser') = 'on'"
            )
        for first in numbers[::_ROWS_A_STATEMENT]:
            some = [
                self._row(n) for n in range(first, min(first + _ROWS_A_STATEMENT, numbers.stop))
            ]
            slots = ", ".join([f"({', '.join(['%s'] * len(some[0]))})"] * len(some))
            _run(f"INSERT INTO copies VALUES {slots}", [value for row in some for value in row])

    def _row(self, n: int) -> tuple[Any, ...]:
        age = _SPAN * (1 - n / self._count)
        at = connection.ops.adapt_datetimefield_value(self._now - age)
        turn = n % self._one_in
        regular = self._regulars[turn] if turn < len(self._regulars) else (None, None)
        original = self._played[n % len(self._played)].id
        ids = self._game_ids[n], self._lobby_ids[n], self._codes[n]
        recent = int(age < KEPT - timedelta(days=1))
        return (n, original, *ids, at, recent, self._first_seats[original], *regular)

    def _clone(self, model: type[Model], **changed: str) -> None:
        same = {
            str(field.column): f'CASE WHEN o."{field.column}" IS NOT NULL THEN c.at END'
            if isinstance(field, DateTimeField)
            else f'o."{field.column}"'
            for field in model._meta.concrete_fields
            if field is not model._meta.auto_field
        }
        self._insert(model, model, **(same | changed))

    def _insert(
        self, model: type[Model], source: type[Model], which: str = "TRUE", /, **values: str
    ) -> None:
        columns = ", ".join(f'"{column}"' for column in values)
        _run(
            f"INSERT INTO {model._meta.db_table} ({columns}) SELECT {', '.join(values.values())} "
            f"FROM copies c JOIN old_{source._meta.db_table} o ON o.original = c.original "
            f"WHERE {which} ORDER BY c.n"
        )
