from random import Random

import pytest

from benchmarks.junior import share_won
from games.bots import GENTLE
from games.bots.gentle import HEAD_START
from games.bots.selfplay import play_game
from games.rules import EDITIONS, fold


@pytest.mark.slow
def test_a_child_who_half_heeds_the_notebook_mostly_beats_gentle_but_not_easy():
    assert share_won(GENTLE, 1, 0.5, games=40) > 0.7
    assert share_won("easy", 1, 0.5, games=40) < 0.5


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_it_gives_a_head_start_and_then_solves_the_case(edition):
    events = play_game(edition, dict.fromkeys(edition.suspects[:3], GENTLE), Random(1))
    state = fold(events)
    assert state.ending == "solved"
    assert sum(e.type == "suggested" and e["seat"] == state.winner for e in events) >= HEAD_START
