"""The lobby offers whole ways to play, each with how long it takes."""

import re

import pytest

from games.forms.ways_to_play import WAYS
from games.models import Lobby
from games.rendering import visits
from tests.support.site import words


@pytest.fixture
def table(ada):
    return ada.post("/lobbies/new/").url


def offered(host, table):
    """By name, each button's words and whether it is pressed."""
    button = r'id="way-(\w+)"[^>]*aria-pressed="(\w+)">(.*?)</button>'
    found = re.findall(button, host.page(table))
    return {name: (words(label).strip(), pressed == "true") for name, pressed, label in found}


def chosen(host, table):
    return [name for name, (_, pressed) in offered(host, table).items() if pressed]


@pytest.mark.slow
def test_a_way_sets_the_house_the_dice_and_the_clock_together(ada, table):
    assert chosen(ada, table) == ["classic"]
    for way, expected in (
        ("quick", ("cottage", 1, "live", None, 1)),
        ("days", ("classic", 0, "async", 86400, 1)),
        ("children", ("junior", 1, "live", None, 2)),
        ("classic", ("classic", 2, "live", None, 1)),
    ):
        ada.post(table + "settings/", way=way)
        lobby = Lobby.objects.get()
        rules = lobby.house_rules
        assert (lobby.edition, rules.dice, lobby.pace, lobby.turn_seconds, rules.tries) == expected
        assert chosen(ada, table) == [way]


def test_a_way_at_the_same_pace_keeps_the_clock(ada, table):
    ada.post(table + "settings/", preset="brisk")
    ada.post(table + "settings/", way="quick")
    assert Lobby.objects.get().turn_seconds == 120


def test_five_players_are_offered_only_houses_that_seat_them(ada, table):
    for _ in range(4):
        ada.post(table + "bots/", level="easy")
    assert list(offered(ada, table)) == ["quick", "classic", "days"]
    assert ada.post(table + "settings/", way="children").status_code == 422
    ada.post(table + "settings/", way="quick")
    assert Lobby.objects.get().edition == "modern"


@pytest.mark.slow
def test_the_minutes_follow_who_is_seated(ada, bo, cy, table):
    assert offered(ada, table)["classic"][0] == "Classic About 10 minutes"
    for friend in (bo, cy):
        friend.post(f"/join/{Lobby.objects.get().code}/")
    assert offered(ada, table)["classic"][0] == "Classic About 20 minutes"


@pytest.mark.parametrize("way", WAYS, ids=lambda way: f"{way.name}-{way.edition.id}")
def test_every_way_is_measured_at_every_size(way):
    for people in range(way.edition.min_seats, way.edition.max_seats + 1):
        assert visits.length(way.edition, way.dice, way.pace, people, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "form", "folds"),
    [
        ("settings/", {"way": "quick"}, []),
        ("settings/", {"edition": "modern"}, ["table-rules"]),
        ("settings/", {"help": "paper"}, ["table-rules", "more-options"]),
        ("bots/", {"level": "easy"}, ["bots"]),
    ],
)
def test_without_scripts_the_fold_that_a_choice_was_made_in_stays_open(
    ada, table, path, form, folds
):
    page = ada.client.post(table + path, form, follow=True).text
    assert re.findall(r'<details class="fold" id="([\w-]+)" open', page) == folds
