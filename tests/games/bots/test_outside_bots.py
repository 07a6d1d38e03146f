"""`simulate` with somebody else's function, and the bot in the docs as one."""

import json
import re
from datetime import datetime

import pytest
from django.core.management import CommandError

from games.rules import EDITIONS
from tests.support.site import classic_game

from . import outsiders
from .test_simulate import simulate

OUTSIDERS = outsiders.__name__


def failure(line):
    with pytest.raises(CommandError) as caught:
        simulate(line)
    _, view, *rest = str(caught.value).splitlines()
    return json.loads(view), "\n".join(rest)


def test_it_is_given_what_the_api_gives(trio, ada):
    outsiders.calls.clear()
    simulate(f"--players {OUTSIDERS}:Recording,easy,easy --games 1")
    view, edition = outsiders.calls[-1]
    assert edition == ada.api("editions/classic").json()
    real = ada.api(f"games/{classic_game(trio).id}").json()
    for ours, theirs in (
        (view, real),
        (view["clock"], real["clock"]),
        (view["seats"][0], real["seats"][0]),
        (view["events"][0], real["events"][0]),
    ):
        assert ours.keys() == theirs.keys()
    assert [event["n"] for event in view["events"]] == list(range(1, len(view["events"]) + 1))
    assert datetime.fromisoformat(view["events"][-1]["at"]).tzinfo
    assert view["envelope"] is None
    dealt = {e["seat"] for e in view["events"] if e["type"] == "dealt" and e["cards"]}
    assert dealt == {view["you"]}


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("rules", ["{}", '{"dice":0}', '{"cards_in_rooms":true}'])
def test_the_bot_in_the_docs_solves_the_case_as_it_is(edition, rules):
    if json.loads(rules).keys() - EDITIONS[edition].house_rule_choices.keys():
        pytest.skip("this edition does not have the rule")
    players = "docs.bot:choose,docs/bot.py:choose"
    result = simulate(f"--edition {edition} --players {players} --rules {rules} --games 1 --json")
    assert (sum(result["wins"]), result["wrong_accusations"]) == (1, [0, 0])


def test_house_rules_reach_the_game():
    outsiders.calls.clear()
    simulate(f'--players {OUTSIDERS}:Recording,easy --games 1 --rules {{"cards_in_rooms":true}}')
    assert len(outsiders.calls[0][0]["room_cards"]) == 4


def test_wrong_accusations_are_counted_for_each_player():
    line = f"--players medium,{OUTSIDERS}:rash --games 3 --jobs 1"
    result = simulate(f"{line} --json")
    assert (result["wins"], result["wrong_accusations"]) == ([3, 0], [0, 3])
    assert [row.split()[-1] for row in simulate(line).splitlines()[:3]] == ["accusations", "0", "3"]


def test_printing_or_changing_its_view_spoils_nothing(capsys):
    result = simulate(f"--players {OUTSIDERS}:chatty_and_careless,medium --games 1 --json")
    assert sum(result["wins"]) == 1
    assert not capsys.readouterr().out


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_an_illegal_action_names_the_view_and_a_way_to_play_that_game_again(jobs):
    players = f"--players {OUTSIDERS}:illegal,medium,medium"
    view, message = failure(f"{players} --games 40 --seed 7 --jobs {jobs}")
    assert view["you"] == "plum"
    assert "illegal sent an illegal action, {'type': 'draw'}: not_on_offer" in message
    (again,) = re.findall(r"--seed 7 --skip \d+ --games 1", message)
    assert failure(f"{players} {again}") == (view, message)


def test_a_bot_that_uses_the_random_module_plays_the_same_game_again():
    games = []
    for _ in range(2):
        outsiders.calls.clear()
        simulate(f"--players {OUTSIDERS}:Recording,medium --games 1")
        games.append(outsiders.calls[-1])
    assert games[0] == games[1]


@pytest.mark.parametrize(
    ("function", "why"),
    [("raising", "KeyError: 'no such field'"), ("silent", "not None"), ("quitting", "SystemExit")],
)
def test_an_exception_names_the_seed_and_the_view(function, why):
    view, message = failure(f"--players easy,{OUTSIDERS}:{function} --games 1 --seed 5")
    assert view["waiting_for"] == view["you"]
    assert why in message
    assert "--seed 5 --skip 0" in message
