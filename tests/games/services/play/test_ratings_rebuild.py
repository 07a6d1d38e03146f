"""A rebuild is saved a little at a time. Whatever happens in between, it ends right."""

from datetime import timedelta
from itertools import count, groupby

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openskill.models import PlackettLuce

from games.models import Rating, Result
from games.models.ratings import RatingsRebuild, points
from games.services.play import ratings, ratings_rebuild
from tests.support.site import classic_game

pytestmark = pytest.mark.both_databases


class CrashError(Exception):
    pass


@pytest.fixture
def play(ada, bo, cy, eve):
    people, turns = [ada, bo, cy, eve] * 2, count()

    def one():
        first = next(turns) % 4
        game = classic_game(people[first : first + 3], rated=True, sealed=True)
        game.accuse()
        return game.id

    return one


@pytest.fixture
def history(play):
    return [play() for _ in range(4)]


@pytest.fixture
def in_pauses(monkeypatch):
    """Use small batches, and run each job given in the pause that has its number."""
    jobs, pauses = {}, count()
    monkeypatch.setattr(ratings_rebuild, "_ROWS_A_READ", 8)
    monkeypatch.setattr(ratings_rebuild, "_ROWS_A_WRITE", 3)
    monkeypatch.setattr(ratings_rebuild, "sleep", lambda _: jobs.pop(next(pauses), lambda: None)())
    yield jobs
    assert not jobs, "the rebuild had fewer pauses"


def stored():
    standings = {pk: rest for pk, *rest in Rating.objects.values_list("pk", "mu", "sigma", "games")}
    return standings, list(Result.objects.values_list("before", "after"))


def from_scratch():
    model, changes = PlackettLuce(), []
    standings = {pk: [25, 25 / 3, 0] for pk in Rating.objects.values_list("pk", flat=True)}
    for game, results in groupby(Result.objects.all(), lambda result: result.seat.game):
        ranks = {result.seat.rating_id: result.rank for result in results}
        if game.void:
            changes += [(None, None)] * len(ranks)
            continue
        teams = [[model.rating(*standings[pk][:2])] for pk in ranks]
        for pk, (new,) in zip(ranks, model.rate(teams, ranks=list(ranks.values())), strict=True):
            changes.append((points(standings[pk][0]), points(new.mu)))
            standings[pk] = [new.mu, new.sigma, standings[pk][2] + 1]
    return standings, changes


def crash():
    raise CrashError


@pytest.mark.parametrize("pause", range(5))
@pytest.mark.slow
def test_a_game_that_ends_meanwhile_counts_as_in_a_full_rebuild(history, play, in_pauses, pause):
    ratings.set_void(game_id=history[0], void=True)
    assert stored() != from_scratch()
    in_pauses[pause] = play
    assert ratings_rebuild.run_due() == 1
    assert stored() == from_scratch()


@pytest.mark.slow
@pytest.mark.parametrize("pause", [0, 4])
def test_restoring_a_game_meanwhile_begins_it_again(history, in_pauses, pause):
    before = stored()
    ratings.set_void(game_id=history[0], void=True)
    in_pauses[pause] = lambda: ratings.set_void(game_id=history[0], void=False)
    assert [ratings_rebuild.run_due() for _ in range(3)] == [0, 1, 0]
    assert stored() == before


@pytest.mark.slow
@pytest.mark.parametrize(("pause", "minutes"), [(1, 1), (4, 1), (1, -120)])
def test_after_a_crash_another_worker_finishes_it(
    calendar, history, play, in_pauses, pause, minutes
):
    ratings.set_void(game_id=history[0], void=True)
    in_pauses[pause] = crash
    with pytest.raises(CrashError):
        ratings_rebuild.run_due()
    play()
    assert ratings_rebuild.run_due() == 0, "its worker may only be slow"
    calendar.set(calendar.now + timedelta(minutes=minutes))
    assert ratings_rebuild.run_due() == 1
    assert (stored(), RatingsRebuild.objects.count()) == (from_scratch(), 0)


@pytest.mark.slow
def test_voiding_itself_reads_no_history(history):
    with CaptureQueriesContext(connection) as queries:
        ratings.set_void(game_id=history[0], void=True)
    reads = [query["sql"] for query in queries if query["sql"].startswith("SELECT")]
    assert not any('"games_result"' in sql or '"games_rating"' in sql for sql in reads)
    assert stored()[1][:3] == [(None, None)] * 3
