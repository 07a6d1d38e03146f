from io import StringIO

import pytest
from django.core.management import call_command
from openskill.models import PlackettLuce

from cluedo_site.personal_data import services
from games import rules
from games.models import Actor, Rating, Result
from games.services.lobbies import lobbies
from games.services.play import ratings, ratings_rebuild, turns
from tests.support.site import StoredGame, classic_game, gather, refusal
from tests.support.table import arranged

pytestmark = pytest.mark.both_databases


def rated(people, **settings):
    return classic_game(people, rated=True, sealed=True, **settings)


def standings():
    return list(Rating.objects.order_by("pk").values_list("mu", "sigma", "games"))


def test_the_winner_is_first_those_still_in_second_and_those_out_last(trio):
    game = rated(trio)
    game.accuse(weapon="rope")
    game.accuse()
    assert list(Result.objects.values_list("seat__suspect", "rank")) == [
        ("scarlett", 3),
        ("mustard", 1),
        ("white", 2),
    ]
    model = PlackettLuce()
    expected = model.rate([[model.rating()] for _ in trio], ranks=[3, 1, 2])
    assert standings() == [(team[0].mu, team[0].sigma, 1) for team in expected]


def test_those_still_in_tie(trio):
    rated(trio).accuse()
    winner, one, other = standings()
    assert winner[0] > 25 > one[0]
    assert one == other


def test_when_everyone_is_out_all_tie(trio):
    game = StoredGame(trio, arranged("modern", sealed_envelope=True), rated=True)
    for seat in game.people:
        game.act(seat, "resign")
    assert set(Result.objects.values_list("rank", "after")) == {(3, 1500)}


@pytest.mark.slow
def test_a_game_counts_once_and_only_if_it_is_rated_and_decided(trio, ada):
    game = rated(trio)
    action = {
        "version": 1,
        "type": "accuse",
        "suspect": "plum",
        "weapon": "wrench",
        "room": "study",
    }
    assert [ada.api(f"games/{game.id}/actions", action).status_code for _ in range(2)] == [200, 409]
    classic_game(trio).accuse()
    for ending in (rules.Ending.ABANDONED, rules.Ending.ABORTED):
        turns.end(game_id=rated(trio).id, ending=ending, actor=Actor.STAFF)
    assert [games for *_, games in standings()] == [1, 1, 1]


@pytest.mark.slow
def test_a_rebuild_gives_the_same_ratings_even_after_a_player_is_deleted(trio, ada, bo, cy, eve):
    for people in (trio, [bo, cy, eve], [eve, ada, bo], trio):
        rated(people).accuse()
    before = standings()
    services.delete(bo.user)
    Rating.objects.update(mu=1, games=0)
    out = StringIO()
    call_command("rebuild_ratings", stdout=out)
    assert (standings(), out.getvalue()) == (before, "Games counted: 4\n")


@pytest.mark.slow
def test_a_void_game_is_taken_out_as_if_it_had_never_been_played(trio, ada, bo, cy):
    first, second = rated(trio), rated([bo, ada, cy])
    first.accuse()
    second.accuse()
    both = standings()
    ratings.set_void(game_id=first.id, void=True)
    assert ratings_rebuild.run_due() == 1
    model = PlackettLuce()
    alone = model.rate([[model.rating()] for _ in trio], ranks=[2, 1, 2])
    assert standings() == [pytest.approx((team[0].mu, team[0].sigma, 1)) for team in alone]
    assert "Played 1 Won 0" in ada.read("/players/Ada/")
    ratings.set_void(game_id=first.id, void=False)
    assert [ratings_rebuild.run_due() for _ in range(2)] == [1, 0]
    assert standings() == both


def test_a_rated_table_needs_three_people_no_bots_and_a_sealed_envelope(ada, bo, cy):
    unsealed = {"edition": "classic", "rated": True, "rules": {"sealed_envelope": False}}
    assert refusal(ada.api("lobbies", unsealed)) == (422, "rated_rules")
    lobby = gather([ada, bo], rated=True)
    assert lobby.rules["sealed_envelope"]
    assert refusal(ada.api(f"lobbies/{lobby.id}/bots", {"level": "easy"})) == (409, "rated_no_bots")
    assert refusal(ada.api(f"lobbies/{lobby.id}/start", {})) == (409, "rated_needs_three")
    lobbies.join(lobby_id=lobby.id, user=cy.user, code=lobby.code)
    first = {"first": "scarlett"}
    assert refusal(ada.api(f"lobbies/{lobby.id}/start", first)) == (409, "rated_random_seats")


@pytest.mark.slow
def test_rated_seats_are_drawn_at_random(trio, ada):
    games = [lobbies.start(lobby_id=gather(trio, rated=True).id, host=ada.user) for _ in range(25)]
    mine = [game.seats.get(user=ada.user).suspect for game in games]
    assert len(set(mine)) > 2
    assert any(game.waiting_for != suspect for game, suspect in zip(games, mine, strict=True))


@pytest.mark.slow
def test_each_pace_has_its_leaderboard_with_provisional_ratings_marked_and_last(trio, ada, bo, cy):
    rated(trio).accuse()
    assert "Ada" not in bo.read("/leaderboard/", pace="async")
    assert "Ada 1 1615?" in bo.read("/leaderboard/")
    assert "provisional 1615" in bo.read("/players/Ada/")
    Rating.objects.filter(user=cy.user).update(games=10)
    assert "1 Cy 10 1443 Ada 1 1615? Bo 1 1443?" in bo.read("/leaderboard/")
    ada.edit_profile(profile_hidden="on")
    assert "Ada" not in bo.read("/leaderboard/")
