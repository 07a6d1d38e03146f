"""No common page, move or poll does more in the database for the games that are stored there.

The database counts its own work, which is steadier than time and misses no kind of bad plan.
"""

import re
from contextlib import contextmanager
from functools import partial
from urllib.parse import urlencode

import pytest
from django.db import connection

from accounts.models import User
from accounts.notifications import delivery
from games import rules
from games.models import Game, Seat
from games.models.serialization import unpack_event
from games.selectors.snapshots import load_snapshot
from games.services.clocks import expiry
from games.services.lobbies import housekeeping
from games.services.play import bots, reviews
from moderation import audit, cases
from tests.support import population
from tests.support.site import classic_game

pytestmark = pytest.mark.both_databases

_ROWS_READ = """
    SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
    WHERE relnamespace = 'public'::regnamespace
"""


def ask(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


@contextmanager
def counting(work, name):
    """The steps of SQLite's machine, or the rows and index entries that PostgreSQL read."""
    if connection.vendor == "postgresql":
        before = ask(_ROWS_READ)
        yield
        work[name] = int(ask(_ROWS_READ) - before)
        return
    work[name] = 0
    connection.connection.set_progress_handler(lambda: work.update({name: work[name] + 1}), 1)
    try:
        yield
    finally:
        connection.connection.set_progress_handler(None, 1)


def measure(players, staff):
    if connection.vendor == "postgresql":
        ask("ANALYZE")
        # It would rightly read tables as small as these whole. Now it does so only if it must.
        for way in ("seqscan", "bitmapscan", "hashjoin", "mergejoin"):
            ask(f"SET LOCAL enable_{way} = off")
        assert ask("SHOW jit") == "off"
    me, game, work = players[0], classic_game(players, rated=True, sealed=True), {}
    jobs = {
        "home": partial(me.page, "/"),
        "lobby list": partial(me.page, "/lobbies/"),
        "game": partial(me.page, game.url),
        "move": partial(game.suggest, "plum", "wrench"),
        "next turn": lambda: (game.do("end_turn"), game.do("move", to="hall")),
        "end": game.accuse,
        "clocks": expiry.fire_due,
        "bots": bots.BotRunner().move_due,
        "mail": partial(delivery.deliver_due, "mail"),
        "reviews": lambda: (reviews.review_due(), reviews.review_due()),
        "old notices": delivery.clear_old,
        "old tables": housekeeping.clear_old,
        "old cases": lambda: (cases.clear_old(), audit.clear_old()),
        **{f"queue of {s.user}": partial(s.page, "/moderation/queue/") for s in staff},
        **{
            f"closed to {s.user}": partial(s.page, "/moderation/queue/", status="closed")
            for s in staff
        },
    }
    for name, job in jobs.items():
        with counting(work, name):
            job()
    return work


@pytest.mark.release
def test_work_does_not_grow_with_stored_games(person, olive, max_, time_machine, monkeypatch):
    # So that even the smaller site has more pages than are counted.
    monkeypatch.setattr("moderation.views.access._PAGE", 2)
    time_machine.move_to(olive.user.date_joined, tick=False)
    players = [person(f"Player{n}") for n in (1, 2, 3)]
    # A moderator who plays has games, and fellow players, to be kept away from.
    playing = person("Player4")
    playing.user.is_staff = True
    playing.user.save()
    population.add_finished(1000)
    population.add_current(12)
    measure(players, [])
    small = measure(players, [olive, max_, playing])
    population.add_finished(4000)
    large = measure(players, [olive, max_, playing])
    assert small["home"] > 0
    if connection.vendor == "postgresql":
        # Fewer than there are accounts. A bad plan for both sizes could pass the comparison below.
        assert large["closed to Max"] < User.objects.count()
    assert {
        name: (small[name], work) for name, work in large.items() if work > small[name] * 1.3 + 30
    } == {}


@pytest.mark.release
def test_a_filled_site_has_true_games(person):
    regular = person("Player1")
    population.add_finished(250)
    assert Game.objects.exclude(ending="").count() == Game.objects.count() == 250
    seats = Seat.objects.filter(user=regular.user)
    assert len(seats) == 3
    for seat in seats:
        table = load_snapshot(seat.game_id)
        assert rules.fold([unpack_event(row).event for row in table.events()]) == table.state
        assert seat.game.get_absolute_url() in regular.page("/")
        assert regular.page(f"/games/{seat.game_id}/replay/")
    assert regular.page("/notices/")
    connection.check_constraints()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "query"), [("/lobbies/", {"pace": "async"}), ("/moderation/queue/", {"kind": "game"})]
)
def test_a_long_list_has_a_second_page_with_the_same_filter(olive, monkeypatch, path, query):
    monkeypatch.setattr("games.views.lobby_list._PAGE", 1)
    monkeypatch.setattr("moderation.views.access._PAGE", 1)
    population.add_current(2)
    assert f'href="?{urlencode(query)}&amp;page=2"' in olive.page(path, **query)
    assert f'href="?{urlencode(query)}&amp;page=1"' in olive.page(path, **query, page=2)


def test_a_staff_list_is_counted_only_a_few_pages_ahead(olive, person, monkeypatch):
    monkeypatch.setattr("moderation.views.access._PAGE", 1)
    for n in range(7):
        person(f"Player{n}")
    asked = ("", "²", "9" * 30, " 2 ", "3", "99")
    pages = [olive.page("/moderation/people/", page=page) for page in asked]
    assert [re.search(r">Page ([^<]*)", page)[1] for page in pages] == [
        "1",
        "1",
        "1",
        "2",
        "3",
        "8 of 8",
    ]
    assert "Page 4 of 8" in olive.page("/moderation/people/", page=4)
