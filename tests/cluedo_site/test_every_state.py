"""Games in every state, and every page that shows one, as every kind of reader."""

import re
from types import SimpleNamespace

import pytest
from django.test import Client

from games import rules
from games.models import Actor, Game, Seat
from games.selectors.snapshots import load_snapshot
from games.services import staff
from games.services.lobbies import chat, lobbies, rematches
from games.services.play import agreements, reviews, substitutes, turns
from moderation import reports, sanctions
from moderation.models import Case
from tests.support.calendar import DAY, HOUR, MINUTE
from tests.support.site import StoredGame, classic_game
from tests.support.table import arranged

DAILY = {"pace": "async", "turn_seconds": 24 * 3600, "on_timeout": "skip"}
GAME_PAGES = ("", "updates/", "recap/", "replay/?at=999", "review/", "record/", "substitute/")
STAFF_PAGES = ("", "replay/", "review/")


def agree(game, kind, **details):
    voters = [seat.user for seat in load_snapshot(game.id).voters]
    agreements.propose(game_id=game.id, user=voters[0], kind=kind, **details)
    for user in voters[1:]:
        agreements.vote(game_id=game.id, user=user, proposal_id=game.row.proposal.pk, agree=True)


def give_up(game, suspect):
    Seat.objects.filter(game=game.id, suspect=suspect).update(minded=True, misses=3)


def solved(w):
    w.game.accuse()


def last_player(w):
    for _ in range(2):
        w.game.accuse("green", "rope", "hall")


def all_out(w):
    w.game = StoredGame(w.trio, arranged("modern", sealed_envelope=True), **w.settings)
    for seat in w.game.state.seats:
        w.game.act(seat, "resign")
    assert w.game.row.ending == "all_out"


def aborted(w):
    staff.abort(game_id=w.game.id)


def abandoned(w):
    turns.end(game_id=w.game.id, ending=rules.Ending.ABANDONED, actor=Actor.CLOCK)


def time_up(w):
    turns.end(game_id=w.game.id, ending=rules.Ending.TIME_UP, actor=Actor.CLOCK)


def void(w):
    solved(w)
    staff.set_void(game_id=w.game.id, void=True)


def rematch_closed_by_staff(w):
    solved(w)
    rematches.rematch(access=w.game.access(w.trio[0]))
    staff.close_lobby(lobby_id=w.game.lobby.id)


def asking(w):
    w.trio[1].api(f"games/{w.game.id}/answering", {"automatic": False})
    w.game.suggest("white", "rope")


def one_out(w):
    w.game.accuse("green", "rope", "hall")


def proposing(w):
    agreements.propose(game_id=w.game.id, user=w.trio[0].user, kind="pace")


def paused(w):
    agree(w.game, "pause", seconds=3600)


def paused_by_staff(w):
    staff.pause(game_id=w.game.id, seconds=3600)


def waiting_after_a_pause(w):
    agree(w.game, "pace")
    agree(w.game, "pause", seconds=3600)
    w.calendar.wait(HOUR + MINUTE)
    assert w.game.row.awaited_back


def overdue(w):
    Game.objects.update(on_timeout="wait")
    w.calendar.wait(2 * DAY)
    assert w.game.row.overdue


def resting(w):
    w.calendar.wait(12 * DAY)
    assert w.game.row.resting_since


def seat_on_offer(w):
    give_up(w.game, "white")
    agree(w.game, "substitute", seat="white", name="Eve")


def substituted(w):
    seat_on_offer(w)
    substitutes.answer(game_id=w.game.id, user=w.eve.user, accept=True)


def banned(w):
    sanctions.impose(staff=w.olive.user, user=w.trio[1].user, kind="ban", reason="Rude")


def suspended(w):
    sanctions.impose(staff=w.olive.user, user=w.trio[0].user, kind="suspension", reason="Rude")


def deleted(w):
    w.trio[1].delete_account()


def deleted_winner(w):
    solved(w)
    w.trio[0].delete_account()


def with_bots(w):
    lobby = lobbies.create(host=w.trio[0].user, edition="modern", visibility="public")
    for level in ("easy", "medium"):
        lobbies.add_bot(lobby_id=lobby.id, host=w.trio[0].user, level=level)
    game = lobbies.start(lobby_id=lobby.id, host=w.trio[0].user, first="mustard")
    w.game = SimpleNamespace(id=game.id, url=game.get_absolute_url(), lobby=lobby)


def won_by_a_bot(w):
    with_bots(w)
    turns.act(game_id=w.game.id, user=w.trio[0].user, version=None, action={"type": "resign"})
    w.calendar.wait(MINUTE)
    assert Game.objects.get(pk=w.game.id).winner


ENDINGS = [solved, last_player, all_out, aborted, abandoned, time_up, void]
OTHERS = [
    *(rematch_closed_by_staff, asking, one_out, proposing, paused, paused_by_staff),
    *(waiting_after_a_pause, overdue, resting, seat_on_offer, substituted),
    *(banned, suspended, deleted, deleted_winner, with_bots, won_by_a_bot),
]
IN_CI = (solved, aborted, time_up, asking, paused, substituted, deleted, with_bots)
STATES = [
    *(
        pytest.param(state, True, marks=pytest.mark.slow if state in IN_CI else pytest.mark.release)
        for state in ENDINGS + OTHERS
    ),
    pytest.param(solved, False, marks=pytest.mark.slow),
    *(pytest.param(state, False, marks=pytest.mark.release) for state in ENDINGS[1:]),
]


def test_every_ending_is_among_the_states():
    assert {ending.value for ending in rules.Ending} <= {state.__name__ for state in ENDINGS}


@pytest.mark.parametrize(("state", "rated"), STATES, ids=lambda v: getattr(v, "__name__", v))
def test_every_page_opens_for_every_reader(
    state, rated, calendar, trio, eve, max_, olive, settings, monkeypatch
):
    settings.RATE_LIMITS = False
    monkeypatch.setattr("core.child_process.ChildProcess.run_once", lambda work, timeout: work())
    table = {"rated": rated, "visibility": "public" if rated else "private", **DAILY}
    game = classic_game(trio, sealed=True, name="Cousins" if rated else "", **table)
    chat.say(lobby_id=game.lobby.id, user=trio[1].user, text="Hello")
    subject = reports.find(kind="game", matter=game.id, user=trio[2].user)
    reports.file(subject=subject, reporter=trio[2].user, reason="other", text="")
    world = SimpleNamespace(
        game=game, trio=trio, eve=eve, olive=olive, calendar=calendar, settings=table
    )
    state(world)
    reviews.review_due()
    game = world.game

    # The lists come first, since opening a game can wake it.
    lists = ["/", "/updates/", "/notices/", "/lobbies/", "/leaderboard/?pace=async", "/players/"]
    lists += [f"/players/{person.user.username}/" for person in (*trio, eve)]
    lists += ["/accounts/standing/", "/accounts/data/export/", f"/join/{game.lobby.code}/"]
    own = [game.url + page for page in GAME_PAGES]
    own += [f"/lobbies/{game.lobby.id}/", f"/report/game/{game.id}/"]
    panel = [f"/moderation/{page}" for page in ("", "games/", "games/?status=finished", "log/")]
    panel += [f"/moderation/games/{game.id}/{page}" for page in STAFF_PAGES]
    panel += [f"/moderation/tables/{game.lobby.id}/", Case.objects.get().get_absolute_url()]
    panel += [f"/moderation/people/{trio[0].user.pk}/{page}" for page in ("", "accusations/")]
    readers = [Client(), *(person.client for person in (eve, max_, olive, *reversed(trio)))]
    visits = [(client, path) for client in (max_.client, olive.client) for path in panel]
    visits += [(client, path) for paths in (lists, own) for client in readers for path in paths]

    opened = 0
    for client, path in visits:
        response = client.get(path)
        page = response.getvalue().decode()
        assert response.status_code in (200, 204, 302, 403, 404, 409), path
        assert not re.search(r"%\(\w+\)s", page), path
        opened += response.status_code == 200
    assert opened > len(visits) / 2
    for person in (*trio, eve):
        for call in ("games", f"games/{game.id}", f"games/{game.id}/affairs"):
            assert person.api(call).status_code < 500
