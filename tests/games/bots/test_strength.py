"""Seeded matches. Each floor is about three standard errors below the figure in docs/bots.md."""

from statistics import fmean

import pytest

from benchmarks.guesses import guesses
from games.bots.simulation import Match

pytestmark = pytest.mark.release


def match(player, opponent, seats):
    return Match("classic", (player, *[opponent] * (seats - 1)), 1, on_board=False)


@pytest.mark.parametrize(
    ("opponent", "seats", "games", "floor"),
    [
        ("cross-off", 6, 100, 0.79),
        ("fewest-holders", 6, 120, 0.3),
        ("fewest-holders", 3, 150, 0.52),
    ],
)
def test_the_expert_keeps_its_strength(opponent, seats, games, floor):
    results = list(match("expert", opponent, seats).results(range(games)))
    assert fmean(result.winner == 0 for result in results) >= floor
    if opponent == "cross-off":
        assert fmean(0 in result.accused_wrongly for result in results) < 0.12


def test_its_confidence_is_honest_against_players_that_it_was_not_tuned_on():
    made = []
    for opponent in ("one-at-a-time", "exact-random", "forgetful"):
        for game in range(40):
            seated, events = match("patient-expert", opponent, 3).play(game)
            found = guesses(events, min(seated, key=seated.get), on_board=False)
            made += (guess for guess in found if 0.3 < guess.beliefs.confidence < 0.999)
    stated, right = fmean(g.beliefs.confidence for g in made), fmean(g.right for g in made)
    assert len(made) > 100
    assert right == pytest.approx(stated, abs=0.13)
