from itertools import product
from math import prod

import pytest

from accounts.models import Sanction
from benchmarks import fair_play
from cluedo_site.moderation import luck
from cluedo_site.moderation.luck import Accusation
from games.services import reviews
from tests.support.site import classic_game


def test_the_chance_of_doing_as_well_agrees_with_listing_every_outcome():
    made = [
        Accusation(0.1, True),
        Accusation(0.5, False),
        Accusation(1, True),
        Accusation(0.7, True),
    ]
    expected = sum(
        prod(a.chance if right else 1 - a.chance for a, right in zip(made, outcome, strict=True))
        for outcome in product([0, 1], repeat=4)
        if sum(outcome) >= 3
    )
    assert luck.by_luck(made) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("made", "flagged"),
    [
        ([(1, True)] * 20, False),
        ([(0.001, True)], False),
        ([(0.5, True), (0.5, False)] * 10, False),
        ([(0.5, True)] * 7, True),
        ([(0.05, True)] * 2 + [(1, True)] * 5, True),
    ],
)
def test_only_repeated_wins_that_luck_does_not_explain_are_flagged(made, flagged):
    assert luck.is_flagged([Accusation(*each) for each in made]) == flagged


def test_the_panel_shows_the_evidence_and_the_partner_and_punishes_nobody(ada, bo, cy, eve, max_):
    games = [classic_game([ada, bo, third]) for third in (cy, eve)]
    for game in games:
        game.accuse()
    assert "Nobody has been luckier" in max_.read("/moderation/fair-play/")
    while reviews.review_due():
        pass
    listed = max_.read("/moderation/fair-play/")
    assert (
        "Ada 2 wins at even odds or worse. An honest player does as well about 1 time in 14400."
        in listed
    )
    assert "Often with: Bo (2)" in listed
    assert "Cy" not in listed
    evidence = max_.page(f"/moderation/people/{ada.user.pk}/accusations/")
    assert all(f"/moderation/games/{game.id}/replay/?as=scarlett" in evidence for game in games)
    assert "Ada Right, at 1%" in max_.read(f"/moderation/games/{games[0].id}/")
    assert (Sanction.objects.count(), ada.notices()) == (0, [])
    classic_game([max_, ada, bo])
    assert "Nobody has been luckier" in max_.read("/moderation/fair-play/")


def test_the_simulated_cheat_is_always_right_at_odds_that_no_honest_bot_accepts():
    (_, cheat), *others = fair_play.season(1, with_cheat=True)
    assert all(accusation.correct for accusation in cheat)
    assert any(accusation.long_odds_win for accusation in cheat)
    for kind, accusations in others:
        least = {"gambler": 0.5, "expert": 0}.get(kind, 1)
        assert all(accusation.chance >= least for accusation in accusations)
