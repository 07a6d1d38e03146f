"""Places at a table, the points for them, and the standings. No Django."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any

FOR_A_WIN, FOR_THE_REST, FOR_NO_RESULT = 10, 6, 3
_ACTS = ("rolled", "moved", "suggested", "accused", "drew", "played", "enquired")

# Events as anyone may see them, in order.
Events = Sequence[Mapping[str, Any]]


class Outcome(StrEnum):
    """How a game went for one player. The values are stored."""

    WON = "won"
    STILL_IN = "still_in"
    ACCUSED_WRONGLY = "accused_wrongly"
    RESIGNED = "resigned"
    ABSENT = "absent"
    # These two are the same for the whole table.
    NO_RESULT = "no_result"
    ABANDONED = "abandoned"


_TIERS = {Outcome.WON: 0, Outcome.STILL_IN: 1, Outcome.ACCUSED_WRONGLY: 2}
_LAST_TIER = len(_TIERS)


@dataclass(frozen=True)
class Finish:
    outcome: Outcome
    # For someone still in, how many solutions fitted their own clues.
    solutions: int = 0

    @property
    def rank(self) -> tuple[int, int]:
        still_in = self.outcome is Outcome.STILL_IN
        return _TIERS.get(self.outcome, _LAST_TIER), self.solutions if still_in else 0


@dataclass(frozen=True)
class Score:
    finish: Finish
    points: Fraction
    # How many opponents they finished ahead of, tied with, and had.
    ahead_of: int
    level_with: int
    opponents: int

    @property
    def place(self) -> int:
        return 1 + self.opponents - self.ahead_of - self.level_with


@dataclass(frozen=True)
class Standing:
    person: int
    place: int
    points: Fraction
    wins: int
    # The mean over each meeting, so an opponent who was met twice counts twice.
    opponents_points: Fraction


def absentees(events: Events) -> set[str]:
    """The seats that had turns and missed them all. A turn that was begun was not missed."""
    missed, played, turn, skipped = set(), set(), "", False
    for event in events:
        if event["type"] == "turn_began":
            if turn and not skipped:
                played.add(turn)
            turn, skipped = event["seat"], False
        elif event["type"] == "skipped" and not event["answer"]:
            missed.add(turn)
            skipped = True
        elif event["type"] in _ACTS:
            played.add(event["seat"])
        elif event["type"] == "resigned" and event["seat"] == turn:
            skipped = True
    return missed - played


def outcomes(events: Events) -> dict[str, Outcome]:
    """By seat, for a game that has ended."""
    seats, ended = events[0]["seats"], events[-1]
    stopped = {"aborted": Outcome.NO_RESULT, "abandoned": Outcome.ABANDONED}
    if ended["ending"] in stopped:
        return dict.fromkeys(seats, stopped[ended["ending"]])
    found = dict.fromkeys(seats, Outcome.STILL_IN)
    found |= dict.fromkeys(absentees(events), Outcome.ABSENT)
    for event in events:
        if event["type"] == "resigned":
            found[event["seat"]] = Outcome.RESIGNED
        elif event["type"] == "accused" and not (event["correct"] or event.get("stays_in")):
            found[event["seat"]] = Outcome.ACCUSED_WRONGLY
    return found | ({ended["winner"]: Outcome.WON} if ended["winner"] else {})


def scores(table: Mapping[int, Finish]) -> dict[int, Score]:
    found = {}
    for person, finish in table.items():
        others = [other.rank for each, other in table.items() if each != person]
        ahead_of, level_with = sum(finish.rank < rank for rank in others), others.count(finish.rank)
        share = Fraction(2 * ahead_of + level_with, 2 * len(others))
        points = {
            Outcome.WON: Fraction(FOR_A_WIN),
            Outcome.STILL_IN: FOR_THE_REST * share,
            Outcome.ACCUSED_WRONGLY: FOR_THE_REST * share,
            Outcome.NO_RESULT: Fraction(FOR_NO_RESULT),
        }.get(finish.outcome, Fraction(0))
        found[person] = Score(finish, points, ahead_of, level_with, len(others))
    return found


def standings(people: Sequence[int], tables: Iterable[Mapping[int, Score]]) -> list[Standing]:
    """From the top. Those who share a place stay in the order given."""
    points: dict[int, Fraction] = defaultdict(Fraction)
    met: dict[int, list[int]] = defaultdict(list)
    wins = Counter[int]()
    for table in tables:
        for person, score in table.items():
            points[person] += score.points
            wins[person] += score.finish.outcome is Outcome.WON
            met[person] += [other for other in table if other != person]
    keys = {
        p: (points[p], wins[p], Fraction(sum(points[each] for each in met[p]), len(met[p]) or 1))
        for p in people
    }
    found: list[Standing] = []
    for place, person in enumerate(sorted(people, key=keys.__getitem__, reverse=True), 1):
        level = found and keys[found[-1].person] == keys[person]
        found.append(Standing(person, found[-1].place if level else place, *keys[person]))
    return found
