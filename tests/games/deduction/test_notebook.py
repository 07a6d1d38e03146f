from fractions import Fraction
from random import Random

import pytest

from games.deduction import ENVELOPE, FACE_UP, TELLING, odds, why
from games.deduction.positions import GIVEN, position_of
from games.rules import SUSPECTS
from tests.support import table as tables
from tests.support.sat import forced_cells
from tests.support.table import classic, modern

from .positions import played_table

HOLDS = {"scarlett": ["green", "dagger"], "mustard": ["rope"], "white": ["hall", "peacock"]}


@pytest.mark.slow
def test_the_true_deal_is_never_ruled_out():
    for seed in range(25):
        table = played_table(seed)
        secrets = table.state.secrets
        for seat in table.state.seats[:2]:
            seen = odds(table.view(seat))
            assert secrets.envelope in seen.envelopes, seed
            for holder, hand in secrets.hands.items():
                assert all(seen.chance(holder, card) for card in hand.cards), seed


def test_a_seat_starts_from_its_hand_and_the_face_up_cards():
    view = modern(SUSPECTS[:5]).view("scarlett")
    seen = odds(view)
    assert all(seen.holds("scarlett", card) for card in view["hand"])
    assert [card for card in seen.counts if seen.holds(FACE_UP, card)] == view["face_up"]
    unseen = [card for card in SUSPECTS if card not in view["hand"] + view["face_up"]]
    assert seen.chance(ENVELOPE, "plum") == Fraction(1, len(unseen))
    assert why(view, FACE_UP, view["face_up"][0]) == ()


@pytest.mark.slow
def test_an_unseen_answer_is_known_once_the_other_two_cards_are_placed():
    table = classic(holds=HOLDS)
    table.skip()
    table.suggest("green", "dagger", "hall")
    asked = odds(table.view("scarlett"))
    table.do("show", card="hall")
    view = table.view("scarlett")
    assert asked.holds("white", "hall")
    assert why(view, "white", "hall") == (table.last("showed", "scarlett")["n"],)
    assert odds(table.view(None)).holds("white", "hall") is None


def test_passes_all_round_put_a_card_in_the_envelope_and_each_is_needed():
    table = classic(holds=HOLDS)
    table.suggest("green", "dagger", "study")
    view = table.view("scarlett")
    passes = tuple(event["n"] for event in view["events"] if event["type"] == "passed")
    assert len(passes) == 2
    assert why(view, ENVELOPE, "study") == passes
    assert why(view, "white", "study") == passes[1:]
    assert why(view, ENVELOPE, "plum") is None


def test_a_wrong_accusation_rules_out_one_envelope_and_shows_the_accuser_the_answer():
    table = classic()
    before = odds(table.view("mustard")).envelopes
    wrong = next(cards for cards in before if list(cards) != tables.ENVELOPE)
    table.accuse(*wrong)
    assert set(odds(table.view("mustard")).envelopes) == set(before) - {wrong}
    assert list(odds(table.view("scarlett")).envelopes) == [tuple(tables.ENVELOPE)]


def test_a_sealed_envelope_tells_a_wrong_accuser_only_that():
    table = classic(sealed_envelope=True)
    before = odds(table.view("scarlett")).envelopes
    table.accuse(*next(cards for cards in before if list(cards) != tables.ENVELOPE))
    assert len(odds(table.view("scarlett")).envelopes) == len(before) - 1


def test_an_enquiry_tells_everyone_and_a_glimpse_tells_one():
    table = modern()
    table.draw("enquiry")
    table.do("ask", card="wrench")
    assert odds(table.view("white")).holds(ENVELOPE, "wrench")
    table.put(scarlett="kitchen").draw("glimpse")
    card = table.last("glimpsed", "mustard")["card"]
    assert odds(table.view("mustard")).holds("scarlett", card)
    assert odds(table.view("white")).holds("scarlett", card) is None


def test_the_telling_events_are_enough():
    table = classic(holds=HOLDS)
    table.suggest("peacock", "wrench", "study")
    table.do("show", card="peacock")
    whole = table.view("mustard")
    telling = whole | {"events": [event for event in whole["events"] if event["type"] in TELLING]}
    assert odds(telling) == odds(whole)


@pytest.mark.slow
def test_a_reason_forces_its_cell_and_has_no_event_to_spare():
    def forced(position, events, cell):
        facts = [fact for fact in position.facts if fact.source in {GIVEN, *events}]
        return forced_cells(position.knowing(facts)).get(cell)

    longest = 0
    for seed in range(12):
        table = played_table(seed, 250)
        view = table.view(table.state.seats[0])
        position = position_of(view)
        cells = forced_cells(position)
        deduced = sorted(cells.keys() - forced_cells(position.knowing(position.facts[-1:])).keys())
        for cell in Random(seed).sample(deduced, min(5, len(deduced))):
            reason = why(view, *cell)
            longest = max(longest, len(reason))
            assert forced(position, reason, cell) is cells[cell], (seed, cell)
            for spared in reason:
                assert forced(position, set(reason) - {spared}, cell) is None, (seed, cell)
    assert longest >= 4
