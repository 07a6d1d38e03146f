import re

import pytest

from tests.support.calendar import MINUTE
from tests.support.site import classic_game, words


def panel(page, name="wrong", before='<div id="why-wrong"'):
    return words(page.partition(f'<div id="{name}"')[2].partition(">")[2].partition(before)[0])


def scene(person, game, since, seat=""):
    text = person.ask(f"{game.url}updates/", seat=seat, game=since).text
    return re.search(
        r"<template data-at[^>]*?( data-staged)?>(.*?)</template>", text, re.S
    ).groups()


def test_the_deal_states_the_goal_until_the_player_has_acted(trio, ada):
    game = classic_game(trio)
    assert "Who did it, with what, and where?" in ada.page(game.url).partition("data-deal")[2]
    game.do("move", to="lounge")
    assert "data-deal" not in ada.page(game.url)


def test_the_envelope_is_opened_card_by_card_before_any_word_of_the_result(trio, bo):
    game = classic_game(trio)
    game.accuse()
    _staged, shown = scene(bo, game, 1, "mustard")
    assert re.findall(r'data-beat="(\w+)"', shown) == ["turned", "turned", "turned", "won"]
    assert "solved" not in shown.partition('data-beat="won"')[0]


def test_a_page_that_was_away_is_not_shown_what_it_missed(calendar, trio, bo):
    game = classic_game(trio)
    game.accuse(weapon="rope")
    assert scene(bo, game, 1, "mustard")[0]
    calendar.wait(MINUTE)
    assert scene(bo, game, 1, "mustard") == (None, "")
    assert 'data-scene="envelope"' not in bo.page(game.url)


def test_only_someone_who_may_see_the_envelope_learns_which_cards_were_wrong(trio, ada, bo):
    for sealed, marks in (
        (False, "Plum✓ right Rope✕ wrong Study✓ right"),
        (True, "Plum Rope Study"),
    ):
        game = classic_game(trio, sealed=sealed)
        game.accuse(weapon="rope")
        assert panel(ada.page(game.url)) == f"You accused these, and were wrong. {marks} Got it"
        assert (
            panel(bo.page(game.url)) == "Ada accused these, and was wrong. Plum Rope Study Got it"
        )
        assert ("Wrench" in scene(ada, game, 1, "scarlett")[1]) != sealed
        assert "Wrench" not in scene(bo, game, 1, "mustard")[1]


@pytest.mark.slow
def test_a_wrong_accusation_stays_until_it_is_dismissed_and_the_ending_recalls_it(trio, bo, cy):
    game = classic_game(trio)
    game.accuse(weapon="rope")
    game.suggest("plum", "wrench")
    button = re.search(r'name="accusation" value="(\d+)"', bo.page(game.url))
    assert bo.client.post(f"{game.url}seen/", {"accusation": button[1]}).url == game.url
    assert (panel(bo.page(game.url)), panel(cy.page(game.url))[:11]) == ("", "Ada accused")
    game.accuse()
    assert panel(cy.page(game.url)) == ""
    recalled = panel(bo.page(game.url), "score", '<dl class="all-hands"')
    assert recalled.endswith(
        "Ada accused these, and was wrong. Plum✓ right Rope✕ wrong Study✓ right"
    )
