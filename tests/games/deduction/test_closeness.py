from games.deduction.closeness import solutions_left
from tests.support.table import ENVELOPE, classic

# That leaves Scarlett 4 suspects, 4 weapons and 7 rooms.
HOLDS = {"scarlett": ["green", "white", "dagger", "rope", "hall", "lounge"]}


def test_the_opened_envelope_narrows_nothing_down():
    table = classic(holds=HOLDS)
    table.skip_to("mustard")
    table.accuse(*ENVELOPE)
    assert solutions_left(table.view("scarlett")) == 112


def test_a_suggestion_that_nobody_answers_leaves_one():
    table = classic(holds=HOLDS)
    table.suggest(*ENVELOPE)
    assert solutions_left(table.view("scarlett")) == 1
    assert solutions_left(table.view("mustard")) > 1
