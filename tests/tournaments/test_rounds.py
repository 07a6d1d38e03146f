"""Running a tournament, mostly through the API."""

from math import prod
from random import Random

import pytest
from django.utils import timezone

from cluedo_site.operations import worker
from games.models import Game
from games.rules import CLASSIC
from games.selectors.snapshots import load_snapshot
from games.services.lobbies import fixed_tables
from games.services.play import turns
from tests.support.calendar import DAY, MINUTE
from tests.support.site import refusal
from tests.support.tournaments import Cup, pass_turn, win
from tournaments.models import Tournament
from tournaments.services import rounds


@pytest.mark.slow
def test_a_tournament_from_first_to_last(eve, trio, ada, bo, max_):
    made = eve.api(
        "tournaments",
        {"name": " Class  4b ", "edition": "Classic", "rounds": 2, "rules": {"dice": 0}},
    ).json()
    expected = {"name": "Class 4b", "status": "open", "round_count": 2, "rounds": [], "chat": True}
    expected |= {"table_size": 4, "turn_seconds": 120, "round_minutes": 40, "standings": []}
    assert expected.items() <= made.items()
    path = f"tournaments/{made['id']}"
    assert refusal(ada.api(f"{path}/join", {})) == (404, "not_found")
    for each in (ada, ada, bo):
        assert each.api(f"{path}/join", {"code": made["code"].lower()}).status_code == 200
    assert refusal(eve.api(f"{path}/rounds", {})) == (409, "too_few_players")
    trio[2].api(f"{path}/join", {"code": made["code"]})
    assert refusal(ada.api(f"{path}/rounds", {})) == (403, "not_organiser")
    for _ in range(2):
        (table,) = eve.api(f"{path}/rounds", {}).json()["rounds"][-1]["tables"]
        assert sorted(table["players"]) == ["Ada", "Bo", "Cy"]
        assert refusal(eve.api(f"{path}/rounds", {})) == (409, "round_running")
        game = Game.objects.get(pk=table["game"])
        assert (game.rated, game.help, game.rules["sealed_envelope"]) == (False, "recorded", True)
        win(game.id, bo)
    ended = ada.api(path).json()
    assert (ended["status"], [each["over"] for each in ended["rounds"]]) == ("finished", [True] * 2)
    assert ended["standings"][0] == {"name": "Bo", "place": 1, "points": 20, "wins": 2}
    assert sum(row["points"] for row in ended["standings"]) == 26
    assert refusal(eve.api(f"{path}/rounds", {})) == (409, "no_more_rounds")
    assert refusal(max_.api(path)) == (404, "not_found")
    assert [len(each.api("tournaments").json()["items"]) for each in (ada, eve, max_)] == [1, 1, 0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"name": " "}, "no_name"),
        ({"name": "x" * 61}, "too_long"),
        ({"edition": "castle"}, "unknown_id"),
        ({"rounds": 0}, "bad_rounds"),
        ({"table_size": 2}, "bad_table_size"),
        ({"table_size": 5}, "bad_table_size"),
        ({"turn_seconds": 0}, "bad_clock"),
        ({"round_minutes": 10**12}, "bad_round_length"),
        ({"rules": {"sealed_envelope": False}}, "unsealed_envelope"),
        ({"rules": {"tries": 2}}, "second_try"),
        ({"rated": True}, "unknown_field"),
    ],
)
def test_bad_options_are_refused_by_name(eve, options, error):
    body = {"name": "Cup", "edition": "cottage", **options}
    assert refusal(eve.api("tournaments", body)) == (422, error)
    assert not Tournament.objects.exists()


@pytest.mark.slow
def test_a_late_entrant_plays_from_the_next_round_and_a_leaver_keeps_their_points(
    eve, trio, ada, max_, meg
):
    cup = Cup(eve, [*trio, meg])
    assert refusal(eve.api(f"{cup.path}/rounds", {"without": ["Zed"]})) == (422, "no_such_player")
    eve.api(f"{cup.path}/rounds", {"without": [" meg"]})
    cup.enter(max_)
    win(*cup.games, ada)
    tables = eve.api(f"{cup.path}/rounds", {}).json()["rounds"][1]["tables"]
    assert [len(table["players"]) for table in tables] == [3, 2]
    assert ada.api(f"{cup.path}/leave", {}).status_code == 200
    assert ada.user.seats.order_by("pk").last().out
    assert eve.api(f"{cup.path}/rounds/end", {}).json()["rounds"][1]["over"]
    assert cup.points()["Ada"] == 10
    last = eve.api(f"{cup.path}/rounds", {}).json()["rounds"][2]["tables"]
    assert sorted(last[0]["players"]) == ["Bo", "Cy", "Max", "Meg"]
    assert refusal(ada.api(f"{cup.path}/join", {})) == (409, "no_more_rounds")


def test_at_time_up_whoever_was_closest_scores_most(calendar, eve, trio, monkeypatch):
    monkeypatch.setattr(turns, "CHANCE", Random(1))
    cup = Cup(eve, trio, edition="classic", round_minutes=1, round_count=1)
    (game,) = cup.start()
    pass_turn(game)
    calendar.wait(MINUTE)
    pass_turn(game)
    assert set(cup.points().values()) == {0}
    pass_turn(game)
    # Nobody has asked anything, so each has only their own cards to go by.
    fitting = {
        seat.name: prod(len({*kind} - {*seat.hand.cards}) for kind in CLASSIC.kinds.values())
        for seat in load_snapshot(game).seats.values()
    }
    assert (Game.objects.get().ending, len(set(fitting.values()))) == ("time_up", 3)
    assert cup.points() == dict(zip(sorted(fitting, key=fitting.get), (6, 3, 0), strict=True))


def test_an_organiser_cannot_stop_the_clock_on_their_own_game(trio, ada):
    cup = Cup(ada, trio)
    cup.start()
    for path in ("rounds/end", "end"):
        assert refusal(ada.api(f"{cup.path}/{path}", {})) == (409, "own_game_running")


def test_starting_or_ending_a_round_twice_does_it_once(eve, trio):
    cup = Cup(eve, trio)
    everyone = [cup.entry(each).pk for each in trio]
    for doing in ("start", "start", "end_round", "start", "end_round"):
        assert cup.do(doing, round=1, seat=everyone).status_code == 204
    assert Game.objects.count() == 1
    cup.do("start", round=2, seat=everyone)
    cup.do("end_round", round=1)
    assert len(cup.games) == 1


def test_a_round_that_a_restart_cut_off_is_dealt_by_the_worker(calendar, eve, trio, monkeypatch):
    cup = Cup(eve, trio)
    with monkeypatch.context() as patched:
        patched.setattr(fixed_tables, "deal", lambda **given: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            cup.start()
        assert rounds.attend_to_due() == 1
        assert rounds.attend_to_due() == 0
    calendar.wait(2 * MINUTE)
    assert len(cup.games) == 1


@pytest.mark.slow
def test_a_league_runs_itself_and_leaves_out_whoever_missed_a_round(calendar, eve, trio, ada, meg):
    cup = Cup(eve, [*trio, meg], pace="async")
    assert (cup.row.turn_seconds, cup.row.round_minutes) == (86400, 28 * 24 * 60)
    (game,) = cup.start()
    eve.delete_account()
    while not meg.user.seats.get().turns_missed:
        if load_snapshot(game).awaited.user == meg.user:
            calendar.wait(DAY)
        else:
            pass_turn(game)
    win(game, ada)
    calendar.work()
    assert "tournament_dropped" in meg.notices()
    assert sorted(ada.api(cup.path).json()["rounds"][1]["tables"][0]["players"]) == [
        "Ada",
        "Bo",
        "Cy",
    ]
    assert {"started", "move"} & set(ada.notices())
    assert "you have been left out" in meg.read(cup.url)
    ada.api(f"{cup.path}/leave", {})
    win(*cup.games)
    calendar.work()
    assert (cup.row.status, cup.row.rounds_begun) == ("finished", 2)
    assert "tournament_over" in trio[1].notices()


def test_whoever_blocks_sits_out_and_nobody_else_is_told_why(eve, trio, ada, bo, meg):
    cup = Cup(eve, [*trio, meg])
    ada.relate(bo, "block")
    cup.start()
    assert sorted(cup.described()["rounds"][0]["tables"][0]["players"]) == ["Bo", "Cy", "Meg"]
    assert ada.notices() == ["tournament_sit_out"]
    assert "someone whom you block" in ada.read(cup.url)
    bo.client.get(cup.url, follow=True)
    assert all("block" not in each.read(cup.url) for each in (eve, bo))


@pytest.mark.slow
def test_one_that_its_organiser_has_forgotten_finishes(calendar, eve, trio):
    cup, unbegun = Cup(eve, trio), Cup(eve, trio)
    win(*cup.start())
    calendar.work()
    for days, statuses in (
        (13, ["playing", "open"]),
        (2, ["finished", "open"]),
        (76, ["finished"] * 2),
    ):
        calendar.set(timezone.now() + days * DAY)
        worker.clear_old()
        assert [cup.row.status, unbegun.row.status] == statuses
