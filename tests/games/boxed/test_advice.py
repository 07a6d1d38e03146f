import pytest

from games.boxed.advice import questions, showing_order
from games.deduction import worth
from games.deduction.positions import Fact, Position
from games.deduction.solving import solve


def test_the_advice_asks_about_what_is_open_and_keeps_known_cards_out_of_the_way():
    kinds = (("s0", "s1", "s2"), ("w0", "w1", "w2", "w3"), ("r0", "r1", "r2"))
    facts = (
        Fact("has", "Me", ("s0", "w0", "r0")),
        Fact("has", "Bo", ("s1", "w1")),
        Fact("has", "Cy", ("r1",)),
    )
    position = Position(kinds, {"Me": 3, "Bo": 2, "Cy": 2}, facts)
    advice = questions(position, solve(position), ["Bo", "Cy"])
    assert list(advice)[-1] == "r1"
    assert all(suspect != "s1" and weapon in ("w2", "w3") for suspect, weapon, _ in advice.values())


def test_the_card_to_show_is_one_that_the_asker_has_seen_or_else_that_others_have():
    seen = {"plum": set(), "rope": {"Cy", "Di"}, "hall": {"Bo"}, "study": set()}
    assert showing_order(seen, "Bo") == ["hall", "rope", "plum", "study"]


@pytest.mark.parametrize(("everyone_shows", "bits"), [(False, 0), (True, 1)])
def test_a_card_that_the_first_player_holds_spoils_a_question_unless_everyone_shows(
    everyone_shows, bits
):
    weights = {"s": {"Bo": 1}, "w": {"Cy": 1, "envelope": 1}, "r": {"Me": 1}}
    found = worth.estimates(weights, ["s", "w", "r"], ["Bo", "Cy"], everyone_shows=everyone_shows)
    assert found.item() == pytest.approx(bits)
