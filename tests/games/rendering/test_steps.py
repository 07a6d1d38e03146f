import re
from dataclasses import replace

import pytest

from games.deduction.positions import ENVELOPE, Fact, position_of
from games.deduction.steps import closure, explain
from games.rendering.steps import Names, names_in, paragraphs, steps_html
from tests.games.deduction.positions import played_table
from tests.games.deduction.test_steps import table
from tests.support.site import words

NAMES = Names(str.title, str.title, str.title, str.title, you="cy")


def said(position, holder, card, names=NAMES):
    return [words(p.text) for p in paragraphs(position, explain(position, holder, card), names)]


def showing_the_hall():
    position = table(("one_of", "ada", "plum rope hall"), ("lacks", "ada", "plum dagger study"))
    return position.knowing([*position.facts, Fact("has", "cy", ("rope", "white"))])


def test_what_was_seen_is_said_where_it_is_used():
    assert said(showing_the_hall(), "ada", "hall") == [
        "Ada showed one of Plum, Rope and Hall. Ada passed on Plum. You hold Rope. So Ada has Hall."
    ]


def test_a_later_step_points_to_an_earlier_one_and_a_fact_to_its_source():
    first, second = said(
        showing_the_hall(), ENVELOPE, "hall", replace(NAMES, cite="clue {}".format)
    )
    assert "and Hall. (clue 1) Ada passed on Plum. (clue 2) You hold Rope. So" in first
    assert second == "Ada has Hall. (step 1) So the envelope doesn’t hold Hall."


def test_a_card_that_is_not_yet_shown_is_not_said_to_be():
    [text] = said(showing_the_hall(), "ada", "hall", replace(NAMES, unanswered=[1]))
    assert text.startswith("Ada is about to show one of")


def test_a_supposition_ends_with_both_sides_of_its_clash():
    position = table(("one_of", "ada", "plum rope"), ("one_of", "bo", "plum rope"))
    first, *_, last = said(position, ENVELOPE, "plum")
    assert first == "Suppose that the envelope holds Plum."
    assert {"Ada has Rope.", "Bo has Rope."} == set(re.findall(r"\w+ has Rope\.", last))
    assert last.endswith("what we supposed is wrong. The envelope doesn’t hold Plum.")


def test_the_cells_are_lit_and_names_stay_text():
    position, tagged = showing_the_hall(), "<u>{}".format
    html = steps_html(position, explain(position, "ada", "hall"), Names(*[tagged] * 4))
    assert "<u>" not in html
    assert "&lt;u&gt;hall" in html
    lit = re.findall(r'class="(ground|settled)">(.)', html)
    assert lit == [("ground", "✕"), ("ground", "✕"), ("ground", "✓"), ("settled", "✓")]


@pytest.mark.slow
def test_every_cell_of_seeded_games_can_be_put_into_words():
    for seed in range(8):
        game = played_table(seed, 200, cards_in_rooms=True) if seed % 2 else played_table(seed, 200)
        view = game.view(game.state.seats[0])
        position, names = position_of(view), names_in(view)
        found = closure(position)
        for cell in found.cells:
            last = paragraphs(position, found.steps([cell]), names)[-1]
            assert last.cells == (cell,)
            assert words(names.card(cell.card)) in words(last.text)
