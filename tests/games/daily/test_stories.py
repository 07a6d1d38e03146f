import re
from datetime import date, timedelta
from random import Random

import pytest
from django.conf import settings
from django.utils import translation

from games.daily import puzzles, wording
from games.daily.hint_wording import hint_text
from games.daily.hints import next_hint
from games.daily.plots import PLOTS, REMARKS
from games.daily.sharing import Result
from games.daily.stories import Story
from games.models import Puzzle
from games.rendering import names
from games.rules import CLASSIC
from tests.support.calendar import START
from tests.support.daily import STORED, stored_puzzle
from tests.support.site import words


def cards_named(text):
    return [card for card in CLASSIC.cards if re.search(rf"\b{names.title(card)}\b", text, re.I)]


def test_no_title_scene_or_remark_comes_twice_in_a_month():
    stories = [Story.of(date(2027, 1, 20) + timedelta(n)) for n in range(30)]
    for told in zip(*((*map(str, s.plot), s.remark) for s in stories), strict=True):
        assert len(set(told)) == 30
    assert all(len(set(story.witnesses.values())) == 3 for story in stories)


@pytest.mark.parametrize("language", [code for code, _name in settings.LANGUAGES])
def test_no_story_points_at_a_card(language):
    with translation.override(language):
        told = [text for texts in (*PLOTS, *REMARKS.values()) for text in texts]
        assert [str(text) for text in told if cards_named(str(text))] == []


@pytest.mark.parametrize("day", [START.date(), None])
def test_the_story_is_the_same_whatever_was_dealt(ada, calendar, day):
    address, told = stored_puzzle(day).get_absolute_url(), set()
    for stored in (STORED, puzzles.make("easy", Random(1)).to_json()):
        Puzzle.objects.update(stored=stored)
        story = re.search('<header class="case.*?<details', ada.page(address), re.S)[0]
        told.add(re.sub(r"\d cards", "", story))
    assert len(told) == 1
    assert told.pop().count(", a bot") == 3


def test_every_suspect_can_confess_and_not_in_the_same_words_for_five_days():
    for suspect in CLASSIC.suspects:
        assert len({Story(number).confession(suspect)[1] for number in range(5)}) == 5


@pytest.mark.parametrize("level", puzzles.LEVELS)
def test_only_the_strongest_hint_names_or_singles_out_a_card(level):
    puzzle, marks = puzzles.make(level, Random(3)), {}
    called = wording.names_in(Story(0))
    while (hint := next_hint(puzzle, marks)).kind == "step":
        where, rule, step = (hint_text(puzzle, hint, [n], called) for n in hint.names.values())
        for weak in (where, rule):
            assert cards_named(words(weak.html)) == []
            assert len({place.partition(":")[0] for place in weak.places}) >= 3
            assert set(step.places) <= set(weak.places)
        assert len(where.html) < len(rule.html)
        assert cards_named(words(step.html))
        marks = hint.applied_to(marks)
    assert hint.kind == "done"


@pytest.mark.parametrize("mark", ["has", "lacks"])
def test_only_the_strongest_hint_says_whether_a_guess_is_wrong(mark):
    puzzle, called = puzzles.Puzzle.from_json(STORED), wording.names_in(Story(0))
    told = puzzle.outright(range(1, 12))
    unmarked, weak = next_hint(puzzle, {}), ("where", "rule")
    guesses = [
        card
        for card in puzzle.position.cards
        if told.holds("envelope", card) is None and (card in puzzle.solution) == (mark == "lacks")
    ]
    assert len(guesses) >= 3
    for card in guesses:
        hint = next_hint(puzzle, {f"{card}:envelope": mark})
        for asked in ([unmarked.names[strength]] for strength in weak):
            assert hint_text(puzzle, hint, asked, called) == hint_text(
                puzzle, unmarked, asked, called
            )
        assert "That is wrong" in hint_text(puzzle, hint, [hint.name], called).html


def test_the_picture_stays_small_however_long_the_way():
    picture = Result("gave_up", 1, 99, ["step"] * 99 + ["room", "clue"]).picture
    assert picture == ["…" + "🟥" * 11 + "🚪", "🟦❌🏳️"]
