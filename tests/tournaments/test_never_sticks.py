"""Seeded tournaments, in which whatever can befall one does. Each must finish, and add up.

On PostgreSQL two workers run at once, and each round is started by two requests together.
"""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest
from django.db import connection

from accounts.models import Block, User
from accounts.services import users
from cluedo_site.personal_data import services as personal_data
from core.errors import UserFacingError
from games.models import Game, Seat
from games.selectors import records
from games.selectors.snapshots import load_snapshot
from games.services import people
from games.services.clocks import expiry
from games.services.lobbies import fixed_tables
from games.services.play import turns
from moderation import game_actions, sanctions
from tests.support.calendar import SECOND
from tests.support.tournaments import Cup, act, win
from tournaments.services import entries, rounds

from . import arbiter

# Nine turns' time is a round, and a tick is a turn's.
CLOCKS = {"live": (120, 18), "async": (86400, 9 * 24 * 60)}
MISHAPS = "enter enter leave come_back remove block block ban suspend delete abort void outage cut"


class PowerCut(BaseException):
    """Nothing catches it, as nothing would a process's end."""


class Simulation:
    def __init__(self, seed, size, pace, calendar, organiser, owner):
        self.chance, self.calendar, self.owner = Random(seed), calendar, owner.user
        edition = ("cottage", "junior", "classic")[seed % 3]
        self.turn, minutes = CLOCKS[pace]
        self.cup = Cup(
            organiser,
            edition=edition,
            pace=pace,
            visibility="public",
            table_size=self.chance.randint(3, 6 if edition == "classic" else 4),
            turn_seconds=self.turn,
            round_minutes=minutes,
        )
        self.size, self.names, self.entered, self.no_shows = size, {}, set(), set()
        self.players, self.blocks, self.happened = {}, set(), Counter()
        for _ in range(size):
            self.enter()

    def run(self):
        for _tick in range(120):
            if (row := self.cup.row).finished:
                return
            if not (
                row.tables.filter(scored=False).exists() or (row.over_days and row.rounds_begun)
            ):
                self.start(row.rounds_begun + 1)
            self.note_games()
            for game in self.cup.games:
                self.play(game)
            self.work()
            self.blocks = set(Block.objects.values_list("blocker", "blocked"))
            for _ in range(self.chance.randint(0, 1 + self.size // 15)):
                with suppress(UserFacingError):
                    getattr(self, mishap := self.chance.choice(MISHAPS.split()))()
                    self.happened[mishap] += 1
                self.note_games()
            self.calendar.set(self.calendar.now + self.turn * SECOND)
            self.work()
        raise AssertionError("the tournament is stuck")

    def twice(self, job):
        def in_a_thread():
            try:
                return job()
            finally:
                connection.close()

        if connection.vendor != "postgresql":
            return [job(), job()]
        with ThreadPoolExecutor() as pool:
            return [done.result() for done in [pool.submit(in_a_thread) for _ in range(2)]]

    def work(self):
        def worker():
            while expiry.fire_due(serving=True) + rounds.attend_to_due():
                pass

        self.twice(worker)
        self.note_games()

    def start(self, number):
        given = {"tournament": self.cup.row, "organiser": self.cup.organiser.user, "number": number}
        self.blocks = set(Block.objects.values_list("blocker", "blocked"))
        try:
            if self.chance.random() < 0.3:
                with patch.object(fixed_tables, "deal", side_effect=PowerCut), suppress(PowerCut):
                    rounds.start(**given)
                self.happened["restart"] += 1
                self.chance.choice((self.leave, self.delete, self.outage))()
                self.work()
            else:
                assert sorted(self.twice(lambda: rounds.start(**given))) == [False, True]
        except UserFacingError as refusal:
            if refusal.code == "too_few_players":
                rounds.end(tournament_id=self.cup.id, organiser=given["organiser"])

    def note_games(self):
        for game in Game.objects.exclude(pk__in=self.players).values_list("pk", flat=True):
            seats = Seat.objects.filter(game=game)
            self.players[game] = seated = dict(seats.values_list("suspect", "user"))
            assert set(seated.values()) <= self.entered
            assert not any(set(block) <= set(seated.values()) for block in self.blocks)

    def play(self, game):
        """Until the turn passes on, or someone who is not there is awaited."""
        began = load_snapshot(game).state.turn
        while (snapshot := load_snapshot(game)).awaited:
            state, seat, pick = snapshot.state, snapshot.awaited, self.chance.choice
            if seat.user_id in self.no_shows or (
                state.turn != began and self.chance.random() < 0.5
            ):
                return
            offers = {offer["type"]: offer for offer in snapshot.view(seat.suspect, ())["actions"]}
            named = {kind: pick(cards) for kind, cards in state.edition.kinds.items()}
            if "show" in offers:
                act(game, "show", card=pick(offers["show"]["card"]))
            elif (luck := self.chance.random()) < 0.03:
                win(game)
            elif luck < 0.08:
                act(game, "accuse", **named)
            elif "suggest" in offers:
                act(game, "suggest", suspect=named["suspect"], weapon=named["weapon"])
            elif "move" in offers:
                places = offers["move"]["to"]
                act(
                    game,
                    "move",
                    to=pick([to for to in places if to in state.edition.cards] or places),
                )
            else:
                act(game, "end_turn")

    def anyone(self, among=None):
        ids = sorted(self.entered if among is None else among)
        if not ids:
            raise UserFacingError("nobody", "")
        return User.objects.get(pk=self.chance.choice(ids))

    def enter(self):
        user = users.create_user(name=f"Player {len(self.names)}")
        self.names[user.pk] = user.name
        entries.enter(tournament_id=self.cup.id, user=user)
        self.entered.add(user.pk)
        if self.chance.random() < 0.15:
            self.no_shows.add(user.pk)

    def leave(self):
        entries.leave(tournament_id=self.cup.id, user=(user := self.anyone()))
        self.entered.remove(user.pk)

    def come_back(self):
        user = self.anyone([pk for pk, name in self.names.items() if name])
        entries.enter(tournament_id=self.cup.id, user=user)
        self.entered.add(user.pk)

    def remove(self):
        entry = self.cup.row.entrants.get(user=(user := self.anyone()))
        organiser = self.cup.organiser.user
        entries.remove(tournament_id=self.cup.id, organiser=organiser, entrant_id=entry.pk)
        self.entered.remove(user.pk)

    def block(self):
        people.block(user=self.anyone(), other=self.anyone())

    def ban(self, kind="ban"):
        sanctions.impose(staff=self.owner, user=(user := self.anyone()), kind=kind, reason="x")
        self.no_shows.add(user.pk)

    def suspend(self):
        self.ban("suspension")

    def delete(self):
        pk = (user := self.anyone()).pk
        personal_data.delete(user)
        self.names[pk] = ""
        self.entered.remove(pk)

    def abort(self, action="abort"):
        if not (games := list(Game.objects.order_by("seats__pk"))):
            raise UserFacingError("no_game", "")
        fields = {"action": action, "reason": "x", "seconds": 0, "seat": ""}
        game_actions.act(staff=self.owner, game=self.chance.choice(games), **fields)

    def void(self):
        self.abort("void")

    def outage(self):
        self.calendar.outage(self.chance.randint(1, 20) * self.turn * SECOND)

    def cut(self):
        if self.chance.random() < 0.7:
            raise UserFacingError("not_now", "")
        number, organiser = self.cup.row.rounds_begun, self.cup.organiser.user
        rounds.end_round(tournament_id=self.cup.id, organiser=organiser, number=number)

    def expected(self):
        games = [
            (records.record(game_id=game.id, user=self.owner), game.void, self.players[game.id])
            for game in Game.objects.all()
        ]
        rows = arbiter.standings(self.entered, games)
        return sorted((*row, self.names[who]) for who, row in rows.items())


@pytest.fixture
def simulate(calendar, eve, olive, monkeypatch, caplog):
    def run(seed, size, pace):
        monkeypatch.setattr(turns, "CHANCE", Random(seed))
        simulation = Simulation(seed, size, pace, calendar, eve, olive)
        simulation.run()
        ended = simulation.cup.described()
        rows = [(r["place"], r["points"], r["wins"], r["name"]) for r in ended["standings"]]
        assert sorted(rows) == simulation.expected()
        assert [row[0] for row in rows] == sorted(row[0] for row in rows)
        assert all(each["over"] for each in ended["rounds"])
        for each in ended["rounds"]:
            seated = [p for t in each["tables"] for p in simulation.players[t["game"]].values()]
            assert len(seated) == len(set(seated))
        assert Game.objects.count() == sum(len(each["tables"]) for each in ended["rounds"])
        assert not Game.objects.filter(events__actor="bot").exists()
        assert [record for record in caplog.records if record.levelname == "ERROR"] == []
        endings = Counter(Game.objects.values_list("ending", flat=True))
        print(size, pace, len(ended["rounds"]), dict(endings), dict(simulation.happened))
        return ended

    return run


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("seed", "size", "pace"), [(0, 7, "live"), (1, 6, "async")])
def test_a_small_tournament_finishes_and_agrees_with_its_games(simulate, seed, size, pace):
    assert len(simulate(seed, size, pace)["rounds"]) > 1


@pytest.mark.release
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("seed", "size"), list(enumerate((3, 3, 4, 5, 5, 8, 11, 12, 16, 23, 24, 40, 120), 2))
)
def test_tournaments_of_every_size_finish_and_agree_with_their_games(simulate, seed, size):
    simulate(seed, size, ("live", "async")[seed % 2])
