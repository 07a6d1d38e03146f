import json
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games.daily import puzzles
from games.daily.hints import next_hint
from games.daily.puzzles import PLAYERS, YOU, Puzzle
from games.deduction.files import read_position
from games.deduction.positions import ENVELOPE
from games.deduction.steps import Cell
from tests.support.reasoning import faults_in, level_of, only_envelope, unused_cells


def printed(*arguments):
    out = StringIO()
    call_command("puzzle", *arguments, stdout=out)
    return out.getvalue()


def check(level, seed):
    text = printed("--level", level, "--seed", str(seed), "--json")
    position, document = read_position(text.encode()), json.loads(text)
    assert only_envelope(position) == tuple(document["solution"]), seed
    assert level_of(position) == level, seed
    assert 7 <= len(document["clues"]) <= 11
    assert len([fact for fact in document["facts"] if fact["player"] == YOU]) == 21
    concluded = {c["card"] for s in document["steps"] for c in s["cells"] if c["has"]}
    assert concluded >= set(document["solution"])


@pytest.mark.parametrize("level", puzzles.LEVELS)
def test_one_envelope_fits_and_the_level_is_right_by_an_independent_check(level):
    check(level, 0)


@pytest.mark.release
@pytest.mark.parametrize(("level", "count"), [("easy", 90), ("medium", 70), ("hard", 40)])
def test_so_it_is_for_hundreds(level, count):
    for seed in range(1, count + 1):
        check(level, seed)


@pytest.fixture(scope="module", params=puzzles.LEVELS)
def puzzle(request):
    return puzzles.make(request.param, Random(3))


def test_the_clues_are_what_a_seat_would_see_of_the_deal(puzzle):
    assert sorted(card for hand in puzzle.deal.values() for card in hand) == sorted(
        puzzle.position.cards
    )
    for clue in puzzle.clues:
        seat = PLAYERS.index(clue.asker)
        asked = [*clue.passed, *filter(None, [clue.answerer])]
        assert asked == [*PLAYERS[seat + 1 :], *PLAYERS[:seat]][: len(asked)]
        assert clue.answerer or len(asked) == 3
        for player in asked:
            assert bool(set(clue.cards) & set(puzzle.deal[player])) == (player == clue.answerer)
        assert bool(clue.shown) == bool(clue.answerer and YOU in (clue.asker, clue.answerer))


def test_its_steps_follow_and_lead_only_to_the_envelope(puzzle):
    assert faults_in(puzzle.position, puzzle.steps()) == []
    assert unused_cells(puzzle.steps()) <= set(puzzles.in_envelope(puzzle.solution))


def test_it_comes_back_from_storage_whatever_the_order_of_the_keys(puzzle):
    again = Puzzle.from_json(json.loads(json.dumps(puzzle.to_json(), sort_keys=True)))
    assert (again, list(again.deal)) == (puzzle, list(puzzle.deal))


def test_following_hints_solves_it_and_none_repeats_a_mark(puzzle):
    marks = {}
    for _ in range(30):
        hint = next_hint(puzzle, marks)
        if hint.kind != "step":
            break
        assert hint.cells == hint.steps[-1].cells
        assert not {f"{cell.card}:{cell.holder}" for cell in hint.cells} & marks.keys()
        marks = hint.applied_to(marks)
    assert hint.kind == "done"
    assert [marks[f"{card}:envelope"] for card in puzzle.solution] == ["has"] * 3


def test_a_wrong_mark_is_pointed_out_first_and_a_maybe_is_never_wrong(puzzle):
    card = puzzle.solution[0]
    assert next_hint(puzzle, {f"{card}:ada": "maybe", f"{card}:bo": "2"}) == next_hint(puzzle, {})
    hint = next_hint(puzzle, marks := {f"{card}:envelope": "lacks", f"{card}:cy": "lacks"})
    assert (hint.kind, hint.cells) == ("wrong", (Cell(ENVELOPE, card, False),))
    assert hint.applied_to(marks) == {f"{card}:cy": "lacks"}


def test_a_seed_gives_the_same_puzzle_and_no_seed_a_new_one():
    seeded = printed("--level", " Easy", "--seed", "7")
    assert seeded == printed("--level", "easy", "--seed", "7")
    assert "The answer is" in seeded
    assert "<" not in seeded
    assert printed("--level", "easy") != printed("--level", "easy")
    with pytest.raises(CommandError, match="invalid choice"):
        printed("--level", "fiendish")
