import pytest

from tournaments import points
from tournaments.points import Finish, Outcome

WON, WRONG = Finish(Outcome.WON), Finish(Outcome.ACCUSED_WRONGLY)
RESIGNED, ABSENT = Finish(Outcome.RESIGNED), Finish(Outcome.ABSENT)


def left(*counts):
    return [Finish(Outcome.STILL_IN, count) for count in counts]


@pytest.mark.parametrize(
    ("finishes", "expected"),
    [
        ([WON, *left(2, 9)], [10, 3, 0]),
        (left(1, 2, 9), [6, 3, 0]),
        ([WON, *left(2, 9, 10)], [10, 4, 2, 0]),
        ([WON, *left(1, 2, 3, 4, 5)], [10, 4.8, 3.6, 2.4, 1.2, 0]),
        (left(1, 2, 3, 4, 5, 6), [6, 4.8, 3.6, 2.4, 1.2, 0]),
        ([WON, *left(4, 4), WRONG], [10, 3, 3, 0]),
        ([*left(300), WRONG, RESIGNED, ABSENT], [6, 4, 0, 0]),
        ([WRONG, WRONG, WRONG], [3, 3, 3]),
        ([Finish(Outcome.NO_RESULT)] * 4, [3] * 4),
        ([Finish(Outcome.ABANDONED)] * 3, [0] * 3),
    ],
)
def test_points_follow_places(finishes, expected):
    scores = points.scores(dict(enumerate(finishes)))
    assert [float(score.points) for score in scores.values()] == expected


def test_standings_go_by_points_then_wins_then_opponents_and_the_rest_share():
    tables = [
        {1: WON, 2: WRONG, 3: WRONG},
        {4: WON, 5: RESIGNED, 6: ABSENT},
        dict(zip((7, 8, 9, 10), left(1, 2, 3, 4), strict=True)),
        dict(zip((8, 7, 9, 10), left(1, 2, 3, 4), strict=True)),
    ]
    rows = points.standings(range(1, 12), map(points.scores, tables))
    assert [(row.person, row.place) for row in rows] == [
        *((1, 1), (4, 2), (7, 3), (8, 3), (9, 5), (2, 6), (3, 6)),
        *((10, 8), (5, 9), (6, 9), (11, 11)),
    ]


def test_only_someone_who_did_nothing_in_any_turn_was_absent():
    def turn(seat, *kinds):
        return [{"type": kind, "seat": seat, "answer": False} for kind in ("turn_began", *kinds)]

    events = [
        *turn("slow", "rolled", "skipped"),
        *turn("gone", "skipped"),
        *turn("passes"),
        *turn("late", "skipped"),
        *turn("late", "rolled"),
        *turn("passes", "skipped"),
        *turn("gone"),
    ]
    assert points.absentees(events) == {"gone"}
    assert points.absentees(turn("cut short")) == set()
