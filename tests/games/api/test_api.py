import pytest
from django.test import Client

from games.rules import MODERN, SUSPECTS
from tests.support.cases import slow_except
from tests.support.director import Director
from tests.support.site import HANDS, classic_game, everything_stored, gather, refusal


@pytest.mark.parametrize("edition", slow_except(["classic", "modern"], "modern"))
def test_a_whole_game_can_be_played_through_the_api(trio, ada, edition):
    lobby = ada.api("lobbies", {"edition": edition, "suspect": "plum"}).json()
    for guest in trio[1:]:
        joined = guest.api(f"lobbies/{lobby['id']}/join", {"code": lobby["code"]}).json()
    assert [(s["suspect"], s["name"]) for s in joined["seats"]] == [
        ("scarlett", "Bo"),
        ("mustard", "Cy"),
        ("plum", "Ada"),
    ]
    game = "games/" + ada.api(f"lobbies/{lobby['id']}/start", {"first": "plum"}).json()["game"]
    views = [person.api(game).json() for person in trio]
    seats = {view["you"]: person for view, person in zip(views, trio, strict=True)}
    director, view = Director(views), views[0]
    assert view["turn"] == "plum"
    while not view["over"]:
        mover, version = seats[view["waiting_for"]], view["version"]
        action = director.choose(mover.api(game).json())
        view = mover.api(f"{game}/actions", {"version": version, **action}).json()
        assert view["version"] == version + 1 < 600
    assert director.missing(view) == set()
    assert view["envelope"] == director.envelope
    assert [event["n"] for event in view["events"]] == list(range(1, len(view["events"]) + 1))


def test_a_view_has_the_documented_fields(trio, bo):
    game = classic_game(trio)
    game.suggest("green", "rope")
    game.do("show", card="rope")
    view = bo.api(f"games/{game.id}").json()
    expected = {
        "version": 4,
        "edition": "classic",
        "over": False,
        "winner": None,
        "you": "mustard",
        "turn": "scarlett",
        "waiting_for": "scarlett",
        "roll": None,
        "face_up": [],
        "hand": HANDS["mustard"],
        "bonus": [],
        "envelope": None,
        "actions": [{"type": "resign"}],
    }
    assert view.items() >= expected.items()
    seat = {"suspect": "scarlett", "name": "Ada", "cards": 6, "bonus": 0, "out": False}
    assert view["seats"][0].items() >= seat.items()
    assert (view["tokens"]["green"], view["weapons"]["rope"]) == ("lounge", "lounge")
    showed = {"type": "showed", "seat": "white", "to": "scarlett", "card": None}
    assert view["events"][-1].items() >= showed.items()


def test_since_gives_only_later_events(trio, ada):
    game = classic_game(trio, dice=1)
    before = ada.api(f"games/{game.id}").json()["events"]
    since = f"?since={len(before)}"
    new = ada.api(f"games/{game.id}/actions{since}", {"version": 1, "type": "roll"}).json()[
        "events"
    ]
    assert [event["type"] for event in new] == ["rolled"]
    assert ada.api(f"games/{game.id}{since}").json()["events"] == new
    assert ada.api(f"games/{game.id}").json()["events"] == before + new
    assert ada.api(f"games/{game.id}?since={10**30}").json()["events"] == []


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"version": 0, "type": "roll"}, (409, "stale_version")),
        ({"version": 10**30, "type": "roll"}, (409, "stale_version")),
        ({"version": 1, "type": "end_turn"}, (409, "not_on_offer")),
        ({"version": 1, "type": "move", "to": "hall"}, (409, "not_on_offer")),
        ({"version": 1, "type": "move", "to": "attic"}, (422, "unknown_id")),
        ({"version": 1, "type": "skip"}, (422, "unknown_id")),
        ({"version": 1, "type": "\ud800\x00"}, (422, None)),
        ({"version": 1, "type": "accuse", "suspect": "plum"}, (422, "missing_field")),
        ({"version": 1, "type": "roll", "dice": [6]}, (422, "unknown_field")),
        ({"version": True, "type": "roll"}, (422, "bad_value")),
        ({"version": "1", "type": "roll"}, (422, "bad_value")),
        ({"version": None, "type": "resign"}, (422, "bad_value")),
        ({"type": "roll"}, (422, "missing_field")),
        ([], (422, "bad_json")),
        ("{not json", (422, "bad_json")),
        ("[" * 50_000, (422, "bad_json")),
        (b"\xff\xfe\xfd", (422, "bad_json")),
        ("", (422, "bad_json")),
        ({"version": 1, "type": "roll", "to": "x" * 140_000}, (413, "too_large")),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_action_is_refused_and_changes_nothing(trio, ada, body, expected):
    game = classic_game(trio, dice=1)
    before = everything_stored()
    status, code = refusal(ada.api(f"games/{game.id}/actions", body))
    assert (status, code) == (expected[0], expected[1] or code)
    assert everything_stored() == before


def test_a_bad_since_refuses_the_action_too(trio, ada):
    game = classic_game(trio, dice=1)
    response = ada.api(f"games/{game.id}/actions?since=soon", {"version": 1, "type": "roll"})
    assert refusal(response) == (422, "bad_value")
    assert game.version == 1


def test_acting_out_of_turn_is_refused(trio, bo):
    game = classic_game(trio, dice=1)
    response = bo.api(f"games/{game.id}/actions", {"version": 1, "type": "roll"})
    assert refusal(response) == (409, "not_your_move")


def test_a_retry_never_rolls_twice(trio, ada):
    game, roll = classic_game(trio, dice=1), {"version": 1, "type": "roll"}
    first = ada.api(f"games/{game.id}/actions", roll).json()
    assert refusal(ada.api(f"games/{game.id}/actions", roll)) == (409, "stale_version")
    assert ada.api(f"games/{game.id}").json() == first


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer wrong", "Basic abc", "Bearer é"])
def test_the_api_needs_a_token_and_ignores_a_session(trio, ada, header):
    headers = {"Authorization": header} if header else {}
    response = ada.client.get(f"/api/v1/games/{classic_game(trio).id}", headers=headers)
    assert refusal(response) == (401, "unauthorized")


def test_a_deactivated_users_token_stops_working(ada):
    ada.user.is_active = False
    ada.user.save()
    assert refusal(ada.api("lobbies", {"edition": "classic"})) == (401, "unauthorized")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("", None),
        ("/record", None),
        ("/actions", {"version": 1, "type": "resign"}),
        ("/answering", {}),
    ],
)
def test_a_private_game_looks_like_no_game_to_anyone_without_a_seat(trio, eve, path, body):
    responses = [
        eve.api(f"games/{id_}{path}", body) for id_ in (classic_game(trio).id, "x" * 12, "%00")
    ]
    assert {(refusal(r), r.content) for r in responses} == {
        ((404, "not_found"), responses[0].content)
    }


def test_a_spectator_has_the_public_view_and_cannot_act(trio, eve):
    game = classic_game(trio, visibility="public")
    view = eve.api(f"games/{game.id}").json()
    assert (view["you"], view["hand"], view["actions"]) == (None, [], [])
    response = eve.api(f"games/{game.id}/actions", {"version": 1, "type": "resign"})
    assert refusal(response) == (403, "not_seated")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "missing_field"),
        ({"edition": "deluxe"}, "unknown_id"),
        ({"edition": "classic", "suspect": "black"}, "unknown_id"),
        ({"edition": "classic", "visibility": "secret"}, "unknown_id"),
        ({"edition": "classic", "visiblity": "public"}, "unknown_field"),
        ({"edition": "classic", "rules": []}, "bad_value"),
        ({"edition": "classic", "rules": {"die": 2}}, "unknown_house_rule"),
        ({"edition": "modern", "rules": {"dice": 1}}, "bad_dice"),
        ({"edition": "classic", "turn_seconds": 9}, "bad_clock"),
        ({"edition": "classic", "turn_seconds": 604801}, "bad_clock"),
        ({"edition": "classic", "on_timeout": "kick"}, "unknown_id"),
    ],
)
def test_a_bad_lobby_is_not_created(ada, body, code):
    before = everything_stored()
    assert refusal(ada.api("lobbies", body)) == (422, code)
    assert everything_stored() == before


def test_a_lobby_is_private_and_live_unless_asked_otherwise(ada):
    lobby = ada.api("lobbies", {"edition": "modern", "turn_seconds": None}).json()
    assert (lobby["visibility"], lobby["pace"], lobby["host"]) == ("private", "live", "Ada")
    assert lobby["rules"] == vars(MODERN.defaults)
    assert (lobby["rules"]["dice"], lobby["rules"]["sealed_envelope"]) == (2, False)


def test_a_private_lobby_needs_its_code(ada, bo):
    lobby = gather([ada])
    for body in ({}, {"code": "WRONG123"}):
        assert refusal(bo.api(f"lobbies/{lobby.id}/join", body)) == (404, "not_found")
    assert refusal(bo.api(f"lobbies/{lobby.id}")) == (404, "not_found")
    assert (
        bo.api(f"lobbies/{lobby.id}/join", {"code": lobby.code.lower()}).json()["you"] == "mustard"
    )


def test_a_public_lobby_needs_no_body_and_shows_its_code_only_to_members(ada, bo):
    lobby = gather([ada], visibility="public")
    assert bo.api(f"lobbies/{lobby.id}").json()["code"] is None
    assert bo.api(f"lobbies/{lobby.id}/join", "").json()["code"] == lobby.code
    game = ada.api(f"lobbies/{lobby.id}/start", "").json()["game"]
    assert bo.api(f"lobbies/{lobby.id}").json()["game"] == game


def test_a_seventh_player_is_turned_away(person):
    people = [person(f"Guest {n}") for n in range(len(SUSPECTS) + 1)]
    lobby = gather(people[:-1], visibility="public")
    assert refusal(people[-1].api(f"lobbies/{lobby.id}/join", {})) == (409, "lobby_full")


@pytest.mark.parametrize(("pace", "automatic"), [("live", False), ("async", True)])
def test_the_pace_sets_how_seats_answer(trio, ada, pace, automatic):
    settings = ada.api(f"games/{classic_game(trio, pace=pace).id}/answering", {}).json()
    assert settings["automatic"] is automatic
    assert sorted(settings["order"]) == sorted(HANDS["scarlett"])


def test_the_order_for_automatic_answers_starts_random(trio, ada):
    orders = set()
    for _ in range(5):
        game = ada.api(f"lobbies/{gather(trio).id}/start", {}).json()["game"]
        hand, settings = (
            ada.api(f"games/{game}").json()["hand"],
            ada.api(f"games/{game}/answering", {}),
        )
        orders.add(tuple(map(hand.index, settings.json()["order"])))
    assert len(orders) > 1


def test_answering_settings_steer_the_answer_and_show_to_nobody(trio, ada, cy):
    game = classic_game(trio)
    before = ada.api(f"games/{game.id}").json()
    settings = {"automatic": True, "order": HANDS["white"][::-1], "end_turn": False}
    assert cy.api(f"games/{game.id}/answering", settings).json() == settings
    assert ada.api(f"games/{game.id}").json() == before
    game.suggest("green", "rope")
    assert ada.api(f"games/{game.id}").json()["events"][-1]["card"] == "rope"


@pytest.mark.slow
@pytest.mark.parametrize("order", [[], ["rope"] * 6, HANDS["scarlett"], [*HANDS["white"], "rope"]])
def test_an_order_must_be_exactly_ones_hand(trio, cy, order):
    game = classic_game(trio)
    before = everything_stored()
    response = cy.api(f"games/{game.id}/answering", {"automatic": True, "order": order})
    assert refusal(response) == (422, "bad_order")
    assert everything_stored() == before


def test_the_record_opens_when_the_game_is_over(trio, bo):
    game = classic_game(trio)
    game.suggest("green", "rope")
    game.do("show", card="rope")
    assert refusal(bo.api(f"games/{game.id}/record")) == (409, "game_not_over")
    game.accuse()
    record = bo.api(f"games/{game.id}/record").json()
    assert (record["format"], record["ending"], record["winner"]) == (1, "solved", "scarlett")
    assert {seat["suspect"]: seat["hand"] for seat in record["seats"]} == HANDS
    assert [e["card"] for e in record["events"] if e["type"] == "showed"] == ["rope"]


def test_unknown_addresses_and_methods_are_refused_in_json(ada):
    assert refusal(ada.api("nowhere")) == (404, "not_found")
    assert refusal(ada.api("games/x/actions")) == (405, "method_not_allowed")


def test_views_are_never_cached(trio, ada):
    assert "no-store" in ada.api(f"games/{classic_game(trio).id}")["Cache-Control"]


@pytest.mark.slow
def test_openapi_describes_every_call():
    paths = Client().get("/api/v1/openapi.json").json()["paths"]
    assert {path.removeprefix("/api/v1/") for path in paths} >= {
        "lobbies",
        "lobbies/{lobby_id}",
        "lobbies/{lobby_id}/join",
        "lobbies/{lobby_id}/start",
        "games/{game_id}",
        "games/{game_id}/actions",
        "games/{game_id}/answering",
        "games/{game_id}/record",
        "games/{game_id}/rematch",
        "games",
        "lobbies/{lobby_id}/bots",
        "me/export",
    }
    answers = paths["/api/v1/games/{game_id}"]["get"]["responses"]
    assert "/View" in str(answers["200"])
    assert "/Refusal" in str(answers["404"])


def test_a_suggestion_that_names_another_room_is_refused(trio, ada):
    game = classic_game(trio)
    game.do("move", to="lounge")
    action = {"version": 2, "type": "suggest", "suspect": "plum", "weapon": "rope"}
    path = f"games/{game.id}/actions"
    assert refusal(ada.api(path, {**action, "room": "study"})) == (409, "value_not_on_offer")
    assert ada.api(path, {**action, "room": "lounge"}).json()["version"] == 3


def test_only_asking_for_a_rematch_reopens_a_table(trio, ada, bo):
    game = classic_game(trio)
    game.accuse()
    assert refusal(ada.api(f"lobbies/{game.lobby.id}/join", {})) == (409, "lobby_closed")
    lobby = bo.api(f"games/{game.id}/rematch", {}).json()
    assert (lobby["id"], lobby["status"], lobby["host"]) == (game.lobby.id, "open", "Ada")
