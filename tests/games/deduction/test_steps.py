from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.deduction import notebook, odds, steps
from games.deduction.positions import FACE_UP, GIVEN, Fact, Position, position_of
from games.deduction.propagation import ContradictionError, Grid
from games.deduction.steps import Cell, Level, Rule, closure, explain
from tests.support.cases import slow_except
from tests.support.reasoning import faults_in, unused_cells
from tests.support.sat import forced_cells
from tests.support.table import classic

from .positions import played_table, random_position

KINDS = (("plum", "green", "white"), ("rope", "dagger", "wrench"), ("hall", "study", "lounge"))


def table(*facts):
    numbered = (Fact(kind, who, tuple(c.split()), n) for n, (kind, who, c) in enumerate(facts, 1))
    return Position(KINDS, {"ada": 2, "bo": 2, "cy": 2}, tuple(numbered))


def rules(found):
    return [step.rule for step in found if step.rule not in (Rule.SEEN, Rule.ONE_PLACE)]


def was_seen(view, fact):
    """Read from the viewer's own events, without the code that makes positions of them."""
    if fact.source == GIVEN:
        return (
            list(fact.cards) == {view["you"]: view["hand"], FACE_UP: view["face_up"]}[fact.holder]
        )
    *before, event = (event for event in view["events"] if event["n"] <= fact.source)
    asked = next((e["cards"] for e in reversed(before) if e["type"] == "suggested"), None)
    kind, cards, by_them = event["type"], list(fact.cards), fact.holder == event.get("seat")
    holder = event.get({"glimpsed": "of", "peeked": "room", "enquired": "holder"}.get(kind, "seat"))
    if kind == "accused":
        return cards == (event["envelope"] if fact.type == "has" else None) or (
            cards == event["cards"] and event["correct"] == (fact.type == "has")
        )
    return {
        "has": cards == [event.get("card")] and fact.holder == holder,
        "lacks": (kind == "passed" and by_them and cards == asked)
        or (kind == "enquired" and not holder and cards == [event["card"]]),
        "one_of": kind in ("asked", "showed") and by_them and cards == asked,
    }[fact.type]


@pytest.mark.parametrize("first", slow_except(range(0, 60, 10), 0))
def test_in_seeded_games_each_step_follows_is_true_and_rests_on_what_the_viewer_saw(first):
    used = Counter()
    for seed in range(first, first + 10):
        game = played_table(seed, 200)
        view = game.view(Random(seed).choice(game.state.seats))
        position, exact = position_of(view), odds(view)
        found = closure(position)
        assert all(exact.holds(holder, card) is held for holder, card, held in found.cells), seed
        for cell in (*Random(seed).sample(found.cells, 5), *found.cells[-3:]):
            reasoning = notebook.explain(view, cell.holder, cell.card)
            assert faults_in(position, reasoning) == [], (seed, cell)
            assert unused_cells(reasoning) == {cell} == set(reasoning[-1].cells), (seed, cell)
            assert all(was_seen(view, step.fact) for step in reasoning if step.fact), (seed, cell)
            used.update(step.rule for step in reasoning)
    assert len(used) >= 6


@pytest.mark.slow
def test_every_rule_is_sound_on_uneven_hands_and_no_weaker_than_propagation():
    used = Counter()
    for seed in range(40):
        position = random_position(seed, (3, 3, 4), 3 + seed % 2, 8 + seed % 20)
        forced, found, grid = forced_cells(position), closure(position), Grid(position)
        for cell in found.cells:
            reasoning = found.steps([cell])
            assert forced[cell[:2]] is cell.held, seed
            assert faults_in(position, reasoning) == [], seed
            assert max(step.rule.level for step in reasoning) == found.level(cell)
            used.update(step.rule for step in reasoning)
        counted = closure(position, Level.COUNTING)
        for holder in position.holders:
            cells = [cell for cell in counted.cells if cell.holder == holder]
            assert position.mask(c.card for c in cells if c.held) == grid.has[holder]
            assert (
                grid.deck - position.mask(c.card for c in cells if not c.held)
                == (grid.may_have[holder])
            )
        for level in Level:
            simple = {cell for cell in found.cells if found.level(cell) <= level}
            assert simple == set(closure(position, level).cells), seed
    assert set(used) == set(Rule)


def test_the_check_of_steps_finds_a_missing_premise_and_a_false_conclusion():
    position = table(("one_of", "ada", "plum rope hall"), ("lacks", "ada", "plum rope"))
    seen, last = explain(position, "ada", "hall")
    assert faults_in(position, [seen, last]) == []
    for spoilt in ({"premises": last.premises[:1]}, {"cells": (Cell("ada", "study", True),)}):
        assert faults_in(position, [seen, replace(last, **spoilt)]) == ["1 does not follow"]


def test_a_longer_plain_reason_is_preferred_to_counting():
    full = ("has", "ada", "hall study")
    assert rules(explain(table(full), "ada", "plum")) == [Rule.HAND_FULL]
    both = table(full, ("one_of", "bo", "plum rope hall"), ("lacks", "bo", "rope"))
    assert rules(explain(both, "ada", "plum")) == [Rule.LAST_OF_THREE]


def test_a_hand_with_no_candidate_to_spare_has_them_all():
    position = table(("lacks", "ada", "plum green white rope dagger wrench hall"))
    assert rules(explain(position, "ada", "study")) == [Rule.HAND_FILLS]


def test_a_supposition_is_followed_to_a_clash():
    position = table(("one_of", "ada", "plum rope"), ("one_of", "bo", "plum rope"))
    assert closure(position, Level.COUNTING).holds("cy", "plum") is None
    found = explain(position, "cy", "plum")
    assert rules(found) == [Rule.SUPPOSE, Rule.LAST_OF_THREE, Rule.LAST_OF_THREE, Rule.CLASH]
    assert found[-1].cells == (Cell("cy", "plum", False),)


def test_a_forced_cell_beyond_the_rules_gets_no_steps():
    position = table(("one_of", "ada", "plum green"), ("one_of", "ada", "rope dagger"))
    assert forced_cells(position)["ada", "hall"] is False
    assert explain(position, "ada", "hall") is None


def test_ones_own_hand_needs_no_counting():
    view = classic().view("scarlett")
    plainly = closure(position_of(view), Level.PLAIN)
    for card in position_of(view).cards:
        assert plainly.holds("scarlett", card) is (card in view["hand"])


def test_facts_that_clash_are_refused():
    with pytest.raises(ContradictionError):
        closure(table(("has", "ada", "plum"), ("has", "bo", "plum")))


def test_supposing_stops_at_its_limit_of_work(monkeypatch):
    position = random_position(1, (6, 6, 9), 5, 30)
    whole = closure(position)
    assert whole.complete
    monkeypatch.setattr(steps, "MOST_WORK", 100)
    cut_short = closure(position)
    assert not cut_short.complete
    assert set(closure(position, Level.COUNTING).cells) <= set(cut_short.cells) <= set(whole.cells)
