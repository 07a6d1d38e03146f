import pytest

from games.models import Game, Lobby
from games.rendering import visits
from games.rules import EDITIONS
from games.services.lobbies import lobbies
from tests.support.site import classic_game, everything_stored, gather, refusal


@pytest.fixture
def url(ada):
    return ada.client.post("/lobbies/new/").url


def change(person, lobby, **options):
    return person.api(f"lobbies/{lobby.id}/settings", options)


def test_one_press_makes_a_lively_table_and_the_api_keeps_its_defaults(ada, url):
    rules = Lobby.objects.get().house_rules
    assert (Lobby.objects.get().edition, rules.dice, rules.cards_in_rooms) == ("classic", 2, True)
    assert "One die Traditional" in ada.read(url)
    made = ada.api("lobbies", {"edition": "classic"}).json()
    assert (made["rules"]["dice"], made["rules"]["cards_in_rooms"]) == (1, False)
    assert made["bot_pace"] == "normal"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("presses", "expected"),
    [
        ([{"preset": "brisk"}], ("live", 120, "skip", 2)),
        ([{"preset": "daily"}], ("async", 86400, "skip", 0)),
        ([{"preset": "daily"}, {"preset": "relaxed"}], ("live", None, "wait", 2)),
        ([{"dice": 1}, {"preset": "leisurely"}], ("async", 259200, "wait", 1)),
        ([{"dice": 1}, {"edition": "modern"}, {"edition": "classic"}], ("live", None, "wait", 2)),
        ([{"pace": "async", "turn_seconds": 604800}], ("async", 604800, "wait", 0)),
        ([{"preset": "brisk"}, {"turn_seconds": ""}], ("live", None, "skip", 2)),
    ],
)
def test_the_dice_follow_the_pace_unless_the_host_chose_them(ada, url, presses, expected):
    for fields in presses:
        assert ada.post(f"{url}settings/", **fields).status_code == 204
    lobby = Lobby.objects.get()
    assert (lobby.pace, lobby.turn_seconds, lobby.on_timeout, lobby.rules["dice"]) == expected


def test_a_change_keeps_what_was_chosen_and_lets_the_rest_follow(ada):
    lobby = gather([ada], house_rules={"dice": 0, "stay_and_suggest": True}, name="Ours")
    changed = change(ada, lobby, edition=" Modern", visibility="public", suspect="plum").json()
    assert (changed["name"], changed["you"], changed["code"]) == ("Ours", "plum", lobby.code)
    assert (changed["rules"]["dice"], changed["rules"]["sealed_envelope"]) == (0, True)
    rules = change(ada, lobby, visibility="private", rules={"dice": 2}).json()["rules"]
    assert (rules["bonus_cards"], rules["sealed_envelope"]) == (True, False)


def test_the_others_see_a_change_and_the_list_loses_a_private_table(
    ada, bo, eve, pushes_sent, django_capture_on_commit_callbacks
):
    lobby = gather([ada, bo], visibility="public")
    with django_capture_on_commit_callbacks(execute=True):
        change(ada, lobby, visibility="private", edition="modern")
    assert {f"lobby.{lobby.id}", "lobbies"} <= {group for group, _message in pushes_sent}
    assert "Modern Private" in bo.read(lobby.get_absolute_url())
    assert "Set the table" not in bo.read(lobby.get_absolute_url())
    assert eve.api(f"lobbies/{lobby.id}").status_code == 404


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "refused"),
    [
        ({"rated": True}, (409, "rated_no_bots")),
        ({"bot_pace": "instant"}, (409, "not_alone")),
        ({"edition": "modern", "rules": {"dice": 1}}, (422, "bad_dice")),
        ({"rated": True, "help": "solver"}, (422, "rated_rules")),
        ({"turn_seconds": 5}, (422, "bad_clock")),
        ({"suspect": "mustard", "help": "paper"}, (409, "suspect_taken")),
        ({"colour": "red"}, (422, "unknown_field")),
    ],
)
def test_a_change_that_does_not_fit_is_refused_whole(ada, bo, options, refused):
    lobby = gather([ada, bo])
    lobbies.add_bot(lobby_id=lobby.id, host=ada.user, level="easy")
    before = everything_stored()
    assert refusal(change(ada, lobby, **options)) == refused
    assert everything_stored() == before


@pytest.mark.slow
def test_a_rematch_can_differ_and_the_old_game_keeps_its_rules(trio, ada, bo):
    game = classic_game(trio)
    assert refusal(change(ada, game.lobby, edition="modern")) == (409, "already_started")
    game.accuse()
    for person in (bo, ada):
        person.api(f"games/{game.id}/rematch", {})
    change(ada, game.lobby, edition="modern", pace="async")
    ada.api(f"lobbies/{game.lobby.id}/start", {})
    played = Game.objects.order_by("number").values_list("edition", "pace")
    assert list(played) == [("classic", "live"), ("modern", "async")]


@pytest.mark.slow
def test_every_table_has_an_estimate_which_the_lobby_gives_in_minutes(trio, ada):
    for edition in EDITIONS.values():
        for dice in edition.dice_choices:
            for people in range(edition.min_seats, edition.max_seats + 1):
                assert visits.length(edition, dice, "live", people, 0).endswith("minutes")
    lobby = gather(trio)
    slow = visits.length(EDITIONS["classic"], 1, "live", 3, 0)
    assert slow in ada.read(lobby.get_absolute_url())
    change(ada, lobby, rules={"dice": 0})
    assert slow not in ada.read(lobby.get_absolute_url())
