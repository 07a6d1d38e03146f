"""Start rounds, and end them.

A round is seated in one transaction. Each of its tables is then dealt, and later scored, in one of
its own, so that a big round keeps no other table's move waiting. Whatever a restart cuts off is
left for `attend_to_due`.
"""

import threading
import time
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from random import Random

from django.db import DatabaseError, connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Block, User
from games.deduction.closeness import solutions_left
from games.selectors import records
from games.services import broadcasts
from games.services.job_errors import logging_errors
from games.services.lobbies import fixed_tables
from games.services.play import turns
from tournaments import points, seating, selectors
from tournaments.models import Entrant, Placing, Status, Table, Tournament
from tournaments.points import Outcome
from tournaments.refusals import TournamentError
from tournaments.results import Results

from . import locks, notices, projector

_RETRY_AFTER = timedelta(minutes=1)
# Or every page that is asked for meanwhile would set about the same table.
_ONE_TABLE_AT_A_TIME = threading.Lock()
# SQLite's waiting writers keep no queue: they poll, at first every 25 ms at most. So that a move
# gets in between two tables, the dealer leaves a longer gap than that.
_GAP_SECONDS = 0.03
# How long a tournament waits for its organiser to start the first round, and a later one.
_IDLE = {Status.OPEN: timedelta(days=90), Status.PLAYING: timedelta(days=14)}


def start(
    *, tournament: Tournament, organiser: User, number: int, without: Collection[int] = ()
) -> bool:
    """Start round `number`. False if it has begun already. `without` has the ids of entrants."""
    locks.must_organise(tournament, organiser)
    with transaction.atomic():
        tournament = locks.lock(tournament.id)
        if number <= tournament.rounds_begun:
            return False
        if tournament.tables.filter(scored=False).exists():
            raise TournamentError("round_running")
        if not tournament.has_rounds_to_come:
            raise TournamentError("no_more_rounds")
        if not _seat(tournament, without):
            raise TournamentError("too_few_players")
    catch_up(tournament.id)
    return True


@transaction.atomic
def end_round(*, tournament_id: str, organiser: User, number: int) -> None:
    """The number keeps a late press off the next round."""
    tournament = locks.lock_as_organiser(tournament_id, organiser)
    if number == tournament.rounds_begun and tournament.tables.filter(scored=False).exists():
        _must_not_be_playing(tournament, organiser)
        _stop_games(tournament)


@transaction.atomic
def end(*, tournament_id: str, organiser: User) -> None:
    tournament = locks.lock_as_organiser(tournament_id, organiser)
    _must_not_be_playing(tournament, organiser)
    cut_short(tournament)


def cut_short(tournament: Tournament, *, abort: bool = False) -> None:
    """End a locked tournament. It finishes when the games that this stops have been scored."""
    if not tournament.finished:
        tournament.cut_short = True
        tournament.save(update_fields=["cut_short"])
        _stop_games(tournament, abort=abort)


def _must_not_be_playing(tournament: Tournament, organiser: User) -> None:
    if tournament.tables.filter(game__ending="", placings__entrant__user=organiser).exists():
        raise TournamentError("own_game_running")


def _stop_games(tournament: Tournament, *, abort: bool = False) -> None:
    tournament.tables.filter(game=None).delete()
    running = tournament.tables.filter(game__ending="").order_by("game")
    for game_id in running.values_list("game", flat=True):
        fixed_tables.stop(game_id=game_id, abort=abort)
    go_on(tournament)


def attend_to_due() -> int:
    """Deal or score a table, and say whether there was one. Any number of workers may call it."""
    now = timezone.now()
    # A time far ahead was set by a clock that has since been put back.
    due = _due().exclude(retry_at__range=(now, now + _RETRY_AFTER))
    with _ONE_TABLE_AT_A_TIME:
        if (table := due.first()) is None:
            return 0
        again = Table.objects.filter(pk=table.pk)
        with logging_errors(table.game_id or "", lambda: again.update(retry_at=now + _RETRY_AFTER)):
            _attend_to(table)
    return 1


def current(tournament_id: str, user: User | None) -> Tournament:
    """For someone who may see it, with every game that has ended counted."""
    tournament = selectors.visible(tournament_id=tournament_id, user=user)
    # Reading must go on working while the database cannot be written.
    with suppress(DatabaseError):
        if catch_up(tournament_id):
            tournament.refresh_from_db()
    return tournament


def catch_up(tournament_id: str) -> bool:
    """Do now what the background loop would do in a moment, and say whether there was any."""
    due = _due().filter(tournament=tournament_id, retry_at=None)
    if not due.exists():
        return False
    with _ONE_TABLE_AT_A_TIME:
        while table := due.first():
            _attend_to(table)
    return True


def _due() -> QuerySet[Table]:
    return Table.objects.filter(Q(game=None) | Q(game__ending__gt=""), scored=False).order_by("pk")


def _attend_to(table: Table) -> None:
    if table.game_id:
        _score(table, table.game_id)
    elif _deal(table) and connection.vendor == "sqlite":
        time.sleep(_GAP_SECONDS)


def _seat(tournament: Tournament, without: Collection[int] = ()) -> bool:
    """Store the next round's tables. False if there are too few people for one."""
    results, number = Results(tournament), tournament.rounds_begun + 1
    entrants = [row.entrant for row in results.standings if row.entrant.pk not in without]
    people = {entrant.user_id: entrant.pk for entrant in entrants if entrant.may_be_seated}
    blocks = Block.objects.filter(blocker__in=people, blocked__in=people)
    seated = seating.seat(
        list(people.values()),
        preferred=tournament.table_size,
        most=tournament.definition.max_seats,
        earlier=[[[p.entrant.pk for p in t.players] for t in r.tables] for r in results.rounds],
        blocks=[(people[a], people[b]) for a, b in blocks.values_list("blocker", "blocked")],
        by_standing=1 < number == tournament.round_count,
        chance=Random(turns.CHANCE.random()),  # noqa: S311
    )
    if not seated.tables:
        return False
    tables = Table.objects.bulk_create(
        Table(tournament=tournament, round=number, number=n + 1) for n in range(len(seated.tables))
    )
    Placing.objects.bulk_create(
        Placing(table=table, entrant_id=entrant)
        for table, players in zip(tables, seated.tables, strict=True)
        for entrant in players
    )
    sitting_out = tournament.entrants.filter(pk__in=seated.sitting_out)
    sitting_out.update(sat_out=number)
    notices.withdraw(tournament, people)
    notices.tell(tournament, sitting_out.values_list("user", flat=True), notices.SITTING_OUT)
    tournament.status, tournament.rounds_begun = Status.PLAYING, number
    tournament.active_at = timezone.now()
    tournament.save()
    return True


@transaction.atomic
def _deal(table: Table) -> bool:
    """Say whether its round has more tables to deal."""
    tournament = locks.lock(table.tournament_id)
    undealt = tournament.tables.filter(game=None)
    if not undealt.filter(pk=table.pk).exists():
        return False
    placings = list(table.placings.select_related("entrant__user"))
    if gone := [placing.pk for placing in placings if not placing.entrant.may_be_seated]:
        table.placings.filter(pk__in=gone).delete()
        placings = [placing for placing in placings if placing.pk not in gone]
    if len(placings) < tournament.definition.min_seats:
        table.delete()
        go_on(tournament)
    else:
        _open_game(tournament, table, placings)
    if undealt.exists():
        return True
    notices.changed(tournament, urgent=True)
    # Some are still looking at how their last game ended.
    last = tournament.tables.filter(round=tournament.rounds_begun - 1)
    broadcasts.invalidate(*map(broadcasts.lobby_group, last.values_list("game__lobby", flat=True)))
    return False


def _open_game(tournament: Tournament, table: Table, placings: list[Placing]) -> None:
    shared = ("edition", "rules", "visibility", "pace", "turn_seconds")
    table.game, suspects = fixed_tables.deal(
        players=[(p.entrant.user, p.entrant.alias) for p in placings if p.entrant.user],
        parent_path=tournament.get_absolute_url(),
        overseer_id=tournament.organiser_id,
        time_limit=tournament.round_seconds,
        chat_allowed=tournament.chat,
        **{name: getattr(tournament, name) for name in shared},
    )
    table.retry_at = None
    table.save(update_fields=["game", "retry_at"])
    for placing, suspect in zip(placings, suspects, strict=True):
        placing.suspect = suspect
    Placing.objects.bulk_update(placings, ["suspect"])


def _score(table: Table, game_id: str) -> None:
    # Counting solutions takes a while, so it holds no lock.
    snapshot = records.finished(game_id)
    views = snapshot.views([None, *snapshot.seats], snapshot.events())
    outcomes = points.outcomes(views[None]["events"])
    placings = list(table.placings.all())
    for placing in placings:
        placing.outcome = outcomes[placing.suspect]
        if placing.outcome == Outcome.STILL_IN:
            placing.solutions = solutions_left(views[placing.suspect])
    with transaction.atomic():
        tournament = locks.lock(table.tournament_id)
        if not tournament.tables.filter(pk=table.pk, scored=False).update(scored=True):
            return
        Placing.objects.bulk_update(placings, ["outcome", "solutions"])
        if tournament.over_days and tournament.has_rounds_to_come:
            # The last one left wins, even from afar.
            away = points.absentees(views[None]["events"])
            kept_seat = (Outcome.ABSENT, Outcome.WON)
            _drop(tournament, [p for p in placings if p.suspect in away and p.outcome in kept_seat])
        go_on(tournament)


def _drop(tournament: Tournament, placings: list[Placing]) -> None:
    ids = [placing.entrant_id for placing in placings]
    vanished = tournament.entrants.filter(pk__in=ids, state=Entrant.State.IN)
    notices.tell(tournament, vanished.values_list("user", flat=True), notices.DROPPED)
    vanished.update(state=Entrant.State.DROPPED)


def go_on(tournament: Tournament) -> None:
    """If no table of a locked tournament is at play: seat a league's next round, or finish."""
    notices.changed(tournament)
    if tournament.finished or tournament.tables.filter(scored=False).exists():
        return
    tournament.active_at = timezone.now()
    tournament.save(update_fields=["active_at"])
    if not tournament.has_rounds_to_come or (tournament.over_days and not _seat(tournament)):
        _finish(tournament)


def _finish(tournament: Tournament) -> None:
    tournament.status = Status.FINISHED
    tournament.save(update_fields=["status"])
    store_podium(tournament)
    told = tournament.entrants.filter(state=Entrant.State.IN).values_list("user", flat=True)
    kind = notices.STOPPED if tournament.stopped_by_staff else notices.FINISHED
    notices.tell(tournament, [*told, tournament.organiser_id], kind)


def store_podium(tournament: Tournament) -> None:
    tournament.entrants.exclude(place=None).update(place=None)
    for place, rows in Results(tournament).podium.items():
        tournament.entrants.filter(pk__in=[row.entrant.pk for row in rows]).update(place=place)


def clear_old() -> None:
    """Finish those that their organisers have forgotten."""
    for status, allowed in _IDLE.items():
        idle = Tournament.objects.filter(status=status, active_at__lt=timezone.now() - allowed)
        idle = idle.exclude(tables__scored=False)
        for tournament_id in idle.values_list("pk", flat=True):
            with transaction.atomic():
                tournament = locks.lock(tournament_id)
                if idle.filter(pk=tournament_id).exists():
                    cut_short(tournament)
    projector.clear_old()
