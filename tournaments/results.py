"""A whole tournament, read in three queries: its rounds, tables, scores and standings.

Of a game that is still going it has only what a spectator sees.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from . import points
from .models import Entrant, Placing, Tournament
from .points import Finish, Outcome, Score

_PODIUM = 3
_GAME = ("game", "game__lobby", "game__ending", "game__void")
_CLOCK = ("game__time_up_at", "game__last_circuit")


@dataclass(frozen=True)
class Player:
    entrant: Entrant
    suspect: str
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
        rows = Placing.objects.filter(table__tournament=tournament)
        placings = defaultdict(list)
        for table_id, *rest in rows.values_list(
            "table", "entrant", "suspect", "outcome", "solutions"
        ):
            placings[table_id].append(rest)
        # Read last, so that nobody who has been seated meanwhile is missing.
        self.entrants = {each.pk: each for each in tournament.entrants.select_related("user")}
        begun = max([tournament.rounds_begun, *(table["round"] for table in tables)])
        self.rounds = [Round(number, []) for number in range(1, begun + 1)]
        for table in tables:
            seated = [each for each in placings[table["pk"]] if each[0] in self.entrants]
            finishes = {
                entrant: Finish(Outcome.NO_RESULT if table["game__void"] else Outcome(outcome), n)
                for entrant, _suspect, outcome, n in (seated if table["scored"] else ())
            }
            scores = points.scores(finishes)
            result = TableResult(
                round=table["round"],
                number=table["number"],
                game_id=table["game"],
                lobby_id=table["game__lobby"],
                running=table["game__ending"] == "",
                scored=table["scored"],
                time_up_at=table["game__time_up_at"],
                last_circuit=bool(table["game__last_circuit"]),
                players=[Player(self.entrants[e], at, scores.get(e)) for e, at, *_ in seated],
            )
            self.rounds[result.round - 1].tables.append(result)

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
