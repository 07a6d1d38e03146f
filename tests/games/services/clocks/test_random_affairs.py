"""A seeded mix of all that can happen around a game. It must never stall, and must end."""

from contextlib import suppress
from datetime import time
from random import Random

import pytest

from accounts.notifications.models import Notice
from cluedo_site.personal_data import services
from core.errors import UserFacingError
from games import bots
from games.models import Game, Proposal
from games.selectors.games import game_access
from games.selectors.snapshots import load_snapshot
from games.services import staff
from games.services.clocks import absence, clocks, time_off
from games.services.lobbies import lobbies
from games.services.play import agreements, substitutes, turns
from moderation import sanctions
from tests.support.calendar import DAY, HOUR, SECOND
from tests.support.cases import tiered
from tests.support.site import gather

WEIGHTS = {
    "move": 30,
    "wait": 23,
    "outage": 2,
    "come_back": 8,
    "skip": 6,
    "nudge": 2,
    "propose": 6,
    "vote": 10,
    "substitute": 3,
    "time_off": 2,
    "staff": 4,
    "sanction": 1.5,
    "leave": 1,
}


class Happenings:
    """Each method is done by, or to, a user who has a seat."""

    def __init__(self, calendar, owner, chance):
        self.calendar, self.owner, self.chance = calendar, owner, chance

    def move(self, table, _user):
        seat, game = table.awaited, table.game
        if seat.user and not seat.user.locked_out:
            view = table.view(seat.suspect, table.events())
            action = bots.choose(view, "easy", self.chance, may_accuse=False)
            turns.act(
                game_id=game.id,
                user=seat.user,
                version=game.version,
                action=action,
                chance=self.chance,
            )

    def wait(self, table, _user):
        usual = clocks.allowance(table.game) * SECOND * self.chance.uniform(0.1, 1.5)
        self.calendar.wait(self.chance.choice([*[usual] * 20, 2 * DAY, 9 * DAY, 20 * DAY]))

    def outage(self, _table, _user):
        self.calendar.outage(self.chance.choice([HOUR, 2 * DAY]))

    def come_back(self, table, user):
        absence.come_back(access=game_access(game_id=table.game.id, user=user))

    def skip(self, table, user):
        absence.skip(game_id=table.game.id, user=user, version=table.game.version)

    def nudge(self, table, user):
        absence.nudge(game_id=table.game.id, user=user)

    def propose(self, table, user):
        pick = self.chance.choice
        agreements.propose(
            game_id=table.game.id,
            user=user,
            kind=pick(Proposal.Kind.values),
            seconds=pick([60, 86400]),
            seat=pick(table.given_up or [table.awaited]).suspect,
            name=pick(["Eve", "Flo"]),
        )

    def vote(self, table, user):
        for proposal in Proposal.objects.all():
            agree = self.chance.random() < 0.9
            agreements.vote(game_id=table.game.id, user=user, proposal_id=proposal.pk, agree=agree)

    def substitute(self, table, _user):
        for offer in Proposal.objects.filter(offered=True):
            substitutes.answer(game_id=table.game.id, user=offer.candidate, accept=True)

    def time_off(self, _table, user):
        today = self.calendar.now.date()
        time_off.set_sleep(user=user, hours=(time(self.chance.randrange(20, 24)), time(6)))
        time_off.book_holiday(user=user, first=today, last=today + 2 * DAY)

    def staff(self, table, _user):
        seat, hour = {"suspect": self.chance.choice(list(table.seats))}, {"seconds": 3600}
        options = [
            (staff.pause, hour),
            (staff.add_time, hour),
            (staff.resume, {}),
            (staff.seat_a_bot, seat),
        ]
        action, arguments = self.chance.choice(options)
        action(game_id=table.game.id, **arguments)

    def sanction(self, _table, user):
        kind = self.chance.choice(["suspension", "suspension", "ban"])
        sanctions.impose(staff=self.owner, user=user, kind=kind, reason="x", seconds=86400)

    def leave(self, table, user):
        if self.chance.random() < 0.5:
            services.delete(user)
        else:
            turns.act(game_id=table.game.id, user=user, version=None, action={"type": "resign"})


def check(table, now):
    game, awaited = table.game, table.awaited
    due = [moment for moment in (game.due_at, game.bot_due_at) if moment]
    assert bool(due) != game.over
    assert all(moment > now for moment in [*due, *filter(None, [game.paused_until])])
    assert not (game.paused_until and game.bot_due_at)
    assert not table.deserted or game.resting_since or game.paused_until
    if awaited:
        assert awaited.person_plays or not game.overdue
        assert not (awaited.person_plays and awaited.user.locked_out)
    for proposal in Proposal.objects.filter(offered=False, lapses_at__gt=now):
        assert not table.voters or {seat.suspect for seat in table.voters} - set(proposal.agreed)
    for seat in table.seats.values():
        theirs = Notice.objects.filter(user=seat.user_id)
        assert theirs.filter(kind__in=["move", "answer"]).count() <= (seat is awaited)
        assert theirs.filter(kind="overdue").count() <= game.overdue


@pytest.mark.slow
@pytest.mark.parametrize("seed", tiered(range(12), in_ci=[2, 3]))
def test_whatever_happens_the_game_goes_on_and_ends(
    seed, calendar, person, olive, settings, monkeypatch
):
    settings.RATE_LIMITS, chance = False, Random(seed)
    monkeypatch.setattr(turns, "CHANCE", Random(seed))
    people = [person(name) for name in ("Ada", "Bo", "Cy", "Di", "Eve", "Flo")]
    pace, turn = chance.choice([("live", 60), ("async", 86400)])
    lobby = gather(
        people[: chance.choice([3, 4])],
        chance.choice(["classic", "modern"]),
        pace=pace,
        turn_seconds=chance.choice([None, turn, turn]),
        on_timeout=chance.choice(["wait", "skip"]),
    )
    if chance.random() < 0.4:
        lobbies.add_bot(lobby_id=lobby.id, host=lobby.host, level="easy")
    game_id = lobbies.start(lobby_id=lobby.id, host=lobby.host).id
    happenings = Happenings(calendar, olive.user, chance)
    for name in chance.choices(list(WEIGHTS), WEIGHTS.values(), k=120):
        table = load_snapshot(game_id)
        able = [
            seat.user for seat in table.seats.values() if seat.user and not seat.user.locked_out
        ]
        if table.game.over or not able:
            break
        with suppress(UserFacingError):
            getattr(happenings, name)(table, chance.choice(able))
        calendar.work()
        check(load_snapshot(game_id), calendar.now)
    calendar.wait(240 * DAY)
    assert Game.objects.get().over
