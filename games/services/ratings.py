"""Ratings. Every change holds one lock, so results count in one order and a rebuild repeats it."""

from collections.abc import Sequence
from itertools import groupby

from django.db import transaction
from openskill.models import PlackettLuce

from games.models import Game, Lock, Rating, Result
from games.models.ratings import FIRST_MU, FIRST_SIGMA
from games.rules import Ending
from games.selectors.games import Snapshot

MIN_PEOPLE = 3

_MODEL = PlackettLuce(mu=FIRST_MU, sigma=FIRST_SIGMA)
_LOCK = "ratings"
_BATCH = 500


def of(user_id: int, pace: str) -> Rating:
    return Rating.objects.get_or_create(user_id=user_id, pace=pace)[0]


def count(ended: Snapshot) -> None:
    """Call this in the transaction that ends the game, which is what makes it count once."""
    state = ended.state
    if not ended.game.rated or state.ending in (Ending.ABANDONED, Ending.ABORTED):
        return
    Lock.hold(_LOCK)
    results = [
        Result(seat=seat, rank=1 if suspect == state.winner else 3 if suspect in state.out else 2)
        for suspect, seat in ended.seats.items()
    ]
    ratings = Rating.objects.in_bulk([seat.rating_id for seat in ended.seats.values()])
    _rate([(result, ratings[result.seat.rating_id]) for result in results])
    Result.objects.bulk_create(results)
    Rating.objects.bulk_update(ratings.values(), ["mu", "sigma", "games"])


@transaction.atomic
def set_void(*, game_id: str, void: bool) -> None:
    Game.objects.filter(pk=game_id).update(void=void)
    rebuild()


@transaction.atomic
def rebuild() -> int:
    """Work every rating out again from the results, and say how many games counted."""
    Lock.hold(_LOCK)
    stored = {pk: rest for pk, *rest in Rating.objects.values_list("pk", "mu", "sigma", "games")}
    ratings = {pk: Rating(pk=pk) for pk in stored}
    columns = ("seat__game", "seat__game__void", "seat__rating", "pk", "rank", "before", "after")
    rows = Result.objects.values_list(*columns).iterator()
    counted, changed = 0, []
    for (_game, void), group in groupby(rows, lambda row: row[:2]):
        table = [(Result(pk=row[3], rank=row[4]), ratings[row[2]], row[5:]) for row in group]
        if not void:
            _rate([(result, rating) for result, rating, _was in table])
            counted += 1
        changed += [
            result for result, _rating, was in table if (result.before, result.after) != was
        ]
    moved = [r for pk, r in ratings.items() if [r.mu, r.sigma, r.games] != stored[pk]]
    Result.objects.bulk_update(changed, ["before", "after"], _BATCH)
    Rating.objects.bulk_update(moved, ["mu", "sigma", "games"], _BATCH)
    return counted


def _rate(table: Sequence[tuple[Result, Rating]]) -> None:
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for _result, rating in table]
    rated = _MODEL.rate(teams, ranks=[result.rank for result, _rating in table])
    for (result, rating), (new,) in zip(table, rated, strict=True):
        result.before = rating.points
        rating.mu, rating.sigma, rating.games = new.mu, new.sigma, rating.games + 1
        result.after = rating.points
