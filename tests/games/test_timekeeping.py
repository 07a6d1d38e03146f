from datetime import UTC, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from games.timekeeping import Schedule, Sleep

LONDON = ZoneInfo("Europe/London")
NIGHTS = Schedule(Sleep(LONDON, time(23), time(7)))


def london(*parts):
    return datetime(2027, *parts, tzinfo=LONDON).astimezone(UTC)


@pytest.mark.parametrize(
    ("start", "hours", "end"),
    [
        (london(1, 4, 12), 2, london(1, 4, 14)),
        (london(1, 4, 22), 2, london(1, 5, 8)),
        (london(1, 5, 3), 2, london(1, 5, 9)),
        (london(1, 4, 12), 24, london(1, 5, 20)),
        # The nights of seven and nine hours.
        (london(3, 27, 22), 2, london(3, 28, 8)),
        (london(10, 30, 22), 2, london(10, 31, 8)),
    ],
)
def test_a_clock_stands_still_through_the_local_night(start, hours, end):
    assert NIGHTS.after(start, hours * 3600) == end
    assert NIGHTS.between(start, end) == hours * 3600


def test_a_clock_that_runs_through_a_change_of_the_clocks_keeps_real_hours():
    assert Schedule().after(london(3, 27, 12), 24 * 3600) == london(3, 28, 13)


@pytest.mark.parametrize("zone", ["Europe/London", "America/New_York", "Australia/Lord_Howe"])
def test_it_agrees_with_counting_quarter_hours_one_by_one(zone):
    chance, zone, quarter = Random(1), ZoneInfo(zone), timedelta(minutes=15)
    for _ in range(60):
        start = datetime(2027, 3, 10, tzinfo=UTC) + chance.randrange(2600) * quarter
        bedtime = chance.choice([20, 22, 23, 0, 9])
        hours = {(bedtime + n) % 24 for n in range(chance.randint(5, 10))}
        sleep = Sleep(zone, time(bedtime), time((bedtime + len(hours)) % 24))
        if sleep.end.hour in (1, 2, 3):
            continue
        begins = [start + chance.randrange(-50, 300) * quarter for _ in range(3)]
        stops = tuple((begin, begin + chance.randrange(100) * quarter) for begin in begins)
        at, needed = start, chance.randrange(1, 400)
        left = needed
        while left:
            stopped = any(begin <= at < end for begin, end in stops)
            left -= not (stopped or at.astimezone(zone).hour in hours)
            at += quarter
        schedule = Schedule(sleep, stops)
        assert schedule.after(start, needed * 900) == at
        assert schedule.between(start, at) == needed * 900
