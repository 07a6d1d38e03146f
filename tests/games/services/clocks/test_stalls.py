"""Nobody is charged for time in which a server was too busy to answer them."""

import pytest

from games.models import Outage, Proposal
from games.services.clocks import expiry, heartbeat
from games.services.play import agreements
from tests.support.calendar import SECOND
from tests.support.site import classic_game

from .test_clocks import BRISK

pytestmark = pytest.mark.both_databases


def stall(calendar, seconds, servers=1):
    """Other servers and the worker are well, and go on beating."""
    for _ in range(seconds):
        calendar.set(calendar.now + SECOND)
        for _ in range(servers):
            heartbeat.report_wait(SECOND)
        calendar.work(serving=False)


@pytest.mark.slow
@pytest.mark.parametrize("servers", [1, 2])
def test_a_turn_has_as_long_left_after_a_stall_as_before_it(calendar, trio, servers):
    game = classic_game(trio, **BRISK)
    calendar.wait(90 * SECOND)
    before = game.row.clock_version
    stall(calendar, 30, servers)
    assert (game.version, game.row.clock_version) == (1, before), "pages are left in peace"
    ended = Outage.objects.get().ends_at
    calendar.set(ended)
    calendar.wait(9 * SECOND)
    assert (game.version, game.row.deadline) == (1, ended + 10 * SECOND)
    calendar.wait(SECOND)
    assert game.version == 2


def test_moves_that_get_through_in_a_stall_are_not_charged_for_it(calendar, trio):
    game = classic_game(trio, **BRISK)
    calendar.wait(10 * SECOND)
    stall(calendar, 20)
    game.suggest("white", "dagger")
    assert game.row.seconds_saved == 90


def test_a_move_that_is_still_queued_at_the_deadline_is_waited_for(calendar, trio):
    game = classic_game(trio, **BRISK)
    calendar.wait(99 * SECOND)
    calendar.set(calendar.now + 1.5 * SECOND)
    assert expiry.fire_due(serving=True, waited=0.9 * SECOND) == 0
    assert expiry.fire_due(serving=True, waited=0.4 * SECOND) == 1
    assert game.state.turn == "mustard"


def test_a_short_wait_stops_no_clock(calendar):
    heartbeat.report_wait(0.9 * SECOND)
    assert not Outage.objects.exists()


def test_a_proposal_is_given_the_time_once(calendar, trio, ada):
    game = classic_game(trio, **BRISK)
    agreements.propose(game_id=game.id, user=ada.user, kind="pause", seconds=600)
    before = Proposal.objects.get().lapses_at
    stall(calendar, 10, servers=2)
    outage = Outage.objects.get()
    assert Proposal.objects.get().lapses_at - before == outage.ends_at - outage.starts_at


def test_a_stall_does_not_put_off_the_housekeeping(calendar):
    stall(calendar, 3)
    assert heartbeat.has_settled()
    calendar.outage(3600 * SECOND)
    assert not heartbeat.has_settled()
