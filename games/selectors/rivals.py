"""Which rivals a person has met and beaten, and which story their next game tells."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import F

from accounts import names
from accounts.models import User
from games.bots import LEVELS
from games.models import Seat
from games.presentation.rivals import RIVALS, Rival

from .profiles import decided


class Challenge(NamedTuple):
    rival: Rival
    level: str


class Ladder(NamedTuple):
    # For each rival, whether they have been beaten at each level.
    rows: list[tuple[Rival, dict[str, bool]]]
    next: Challenge | None


def ladder(player: User) -> Ladder:
    """A win beats every rival at that table. The next is never easier than it has to be."""
    wins = decided(player).filter(game__winner=F("suspect"))
    losers = Seat.objects.filter(game__in=wins.values("game"), bot__in=LEVELS).exclude(rival="")
    beaten = set(losers.values_list("rival", "bot").distinct())
    reached = max((LEVELS.index(level) for _rival, level in beaten), default=0)
    levels = [*LEVELS[reached:], *reversed(LEVELS[:reached])]
    left = (Challenge(rival, level) for level in levels for rival in RIVALS.values())
    return Ladder(
        [(r, {level: (r.id, level) in beaten for level in LEVELS}) for r in RIVALS.values()],
        next((each for each in left if (each.rival.id, each.level) not in beaten), None),
    )


def free(taken: Collection[str]) -> list[str]:
    """The ids of those whose names are like none of these."""
    return [
        rival.id
        for rival in RIVALS.values()
        if not any(names.look_alike(rival.name, name) for name in taken)
    ]


def last_seat(people: Iterable[int]) -> Seat | None:
    """With its game: the latest that any of these people began."""
    return Seat.objects.filter(user__in=people).select_related("game").order_by("pk").last()


def next_story(people: Iterable[int]) -> int:
    seat = last_seat(people)
    return seat.game.story + 1 if seat else 0
