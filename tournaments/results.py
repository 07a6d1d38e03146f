"""A whole tournament, read in three queries: its rounds, tables, scores and standings.

Of a game that is still going it has only what a spectator sees.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from . import points
from .models import Entrant, Placing, Tournament
from .points import Finish, Outcome, Score

_PODIUM = 3
_GAME = ("game", "game__lobby", "game__ending", "game__void")
_CLOCK = ("game__time_up_at", "game__last_circuit")


@dataclass(frozen=True)
class Player:
    entrant: Entrant
    # None until the table has been scored.
    score: Score | None


@dataclass(frozen=True)
class TableResult:
    round: int
    number: int
    # These two are None until it has been dealt.
    game_id: str | None
    lobby_id: str | None
    running: bool
    scored: bool
    time_up_at: datetime | None
    last_circuit: bool
    # In the order of play.
    players: list[Player]

    @property
    def by_place(self) -> list[Player]:
        return sorted(self.players, key=lambda player: player.score.place if player.score else 0)

    def player(self, entrant: Entrant | None) -> Player | None:
        return next((player for player in self.players if player.entrant == entrant), None)


@dataclass(frozen=True)
class Round:
    number: int
    tables: list[TableResult]

    @property
    def over(self) -> bool:
        return all(table.scored for table in self.tables)

    @property
    def running(self) -> list[TableResult]:
        return [table for table in self.tables if table.running]

    @property
    def time_up_at(self) -> datetime | None:
        """None once it has passed. Tables are dealt a moment apart, and this is the first's."""
        if any(table.last_circuit for table in self.running):
            return None
        return min(filter(None, (table.time_up_at for table in self.running)), default=None)


@dataclass(frozen=True)
class Row:
    entrant: Entrant
    place: int
    points: float
    wins: int
    opponents_points: float


class Results:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        tables = list(tournament.tables.values("pk", "round", "number", "scored", *_GAME, *_CLOCK))
        placings = list(Placing.objects.filter(table__tournament=tournament))
        self.entrants = {each.pk: each for each in tournament.entrants.select_related("user")}
        # With no lock, a table can be dropped or a round begun between these queries.
        by_table = defaultdict(list)
        for placing in (each for each in placings if each.entrant_id in self.entrants):
            by_table[placing.table_id].append(placing)
        begun = max([tournament.rounds_begun, *(table["round"] for table in tables)])
        self.rounds = [Round(number, []) for number in range(1, begun + 1)]
        for table in tables:
            self.rounds[table["round"] - 1].tables.append(self._table(table, by_table[table["pk"]]))

    def _table(self, row: Mapping[str, Any], placings: list[Placing]) -> TableResult:
        finishes = {
            each.entrant_id: Finish(
                Outcome.NO_RESULT if row["game__void"] else Outcome(each.outcome), each.solutions
            )
            for each in (placings if row["scored"] else ())
        }
        scores = points.scores(finishes)
        return TableResult(
            round=row["round"],
            number=row["number"],
            game_id=row["game"],
            lobby_id=row["game__lobby"],
            running=row["game__ending"] == "",
            scored=row["scored"],
            time_up_at=row["game__time_up_at"],
            last_circuit=bool(row["game__last_circuit"]),
            players=[
                Player(self.entrants[each.entrant_id], scores.get(each.entrant_id))
                for each in placings
            ],
        )

    @property
    def tables(self) -> list[TableResult]:
        return [table for each in self.rounds for table in each.tables]

    @property
    def latest(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def under_way(self) -> Round | None:
        return self.latest if self.latest and not self.latest.over else None

    @property
    def has_scores(self) -> bool:
        return any(table.scored for table in self.tables)

    @property
    def still_entered(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if entrant.is_in]

    @cached_property
    def standings(self) -> list[Row]:
        """Everyone who is in, or has had a seat."""
        seated = {player.entrant.pk for table in self.tables for player in table.players}
        scored = [{p.entrant.pk: p.score for p in t.players if p.score} for t in self.tables]
        people = [pk for pk, entrant in self.entrants.items() if entrant.is_in or pk in seated]
        return [
            Row(
                self.entrants[each.person],
                each.place,
                float(each.points),
                each.wins,
                float(each.opponents_points),
            )
            for each in points.standings(people, scored)
        ]

    @property
    def podium(self) -> dict[int, list[Row]]:
        """By place. It takes a finished tournament that staff did not stop, and some points."""
        steps = defaultdict(list)
        if self.tournament.finished and not self.tournament.stopped_by_staff:
            for row in self.standings:
                if row.place <= _PODIUM and row.points:
                    steps[row.place].append(row)
        return dict(steps)

    def entrant_of(self, user_id: int | None) -> Entrant | None:
        return next((e for e in self.entrants.values() if user_id and e.user_id == user_id), None)

    def tables_of(self, entrant: Entrant | None) -> list[tuple[TableResult, Player]]:
        return [(table, player) for table in self.tables if (player := table.player(entrant))]
