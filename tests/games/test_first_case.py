import re
from random import Random

import pytest
from django.contrib.auth import get_user

from accounts.models import SitePolicy, User
from games import first_case
from games.bots.selfplay import play_game
from games.models import Game
from games.rendering import coach
from games.rules import COTTAGE
from games.rules.movement import distances
from games.services.lobbies import lobbies
from tests.support.calendar import MINUTE
from tests.support.random_play import random_action
from tests.support.site import Person, gather, refusal, sit_as_guest
from tests.support.table import Table


def advice(person, url):
    found = re.search(r'data-topic="(\w+)" data-point="([^"]*)"', person.page(url))
    return found[1], found[2]


def action_at(point):
    """What pressing all that the coach points at would send."""
    named = dict(re.findall(r"#(do|route|note|show)-([\w-]+)", point))
    cards = re.findall(r"#(?:suggest|accuse)-(?!here)(\w+)", point)
    if "note" in named:
        return {"cell": named["note"].replace("-", ":")}
    if "route" in named:
        return {"type": "move", "to": named["route"]}
    if "to-show" in point:
        return {"type": "show", "card": "peacock"}
    # Picking the weapon sends a suggestion.
    kind = "suggest" if "#suggest-" in point else named["do"]
    return {"type": kind, **dict(zip(COTTAGE.kinds, cards, strict=False))}


def do_as_told(person, url, point):
    if "cell" in (action := action_at(point)):
        return person.post(f"{url}notes/", **action)
    return person.post(f"{url}actions/", version=Game.objects.get().version, **action)


@pytest.mark.slow
def test_a_stranger_who_follows_the_coach_meets_every_idea_and_wins(calendar, client):
    assert "three minutes" in client.get("/learn/").text
    assert not User.objects.exists()
    url = client.post("/learn/").url
    learner, topics = Person(get_user(client), client, ""), []
    assert client.post("/learn/").url == url
    while not Game.objects.get().over and len(topics) < 15:
        topic, point = advice(learner, url)
        topics.append(topic)
        assert do_as_told(learner, url, point).status_code == 200
        calendar.wait(MINUTE)
    assert " ".join(topics) == ("goal move suggest pass show overheard marked move suggest accuse")
    assert advice(learner, url)[0] == "won"
    assert "Play a real game" in learner.read(url)
    real = client.post("/lobbies/bots/").url
    assert 'class="hint"' in learner.page(real)


@pytest.mark.parametrize("room", COTTAGE.board.rooms)
def test_wherever_the_learner_goes_first_they_are_shown_a_card_and_win(room):
    table, marks = Table(list(first_case.opening(Random(1)))), {}
    table.chance = first_case.KindDie()
    table.do("roll")
    table.do("move", to=room)
    while not table.state.over and table.version < 60:
        view = table.view(table.state.waiting_for)
        if view["you"] == first_case.LEARNER:
            action = action_at(" ".join(coach.advice(view, marks).point))
        else:
            action = first_case.scripted_action(view)
        if "cell" in action:
            marks[action["cell"]] = "lacks"
        else:
            table.do(action.pop("type"), **action)
    seen = table.view(first_case.LEARNER)["events"]
    assert any(event["type"] == "showed" and event["to"] == first_case.LEARNER for event in seen)
    assert table.state.winner == first_case.LEARNER


def test_a_wrong_accusation_ends_the_case_and_offers_it_again(calendar, ada):
    url = ada.client.post("/learn/").url
    guess = {"suspect": "green", "weapon": "rope", "room": "study"}
    ada.post(f"{url}actions/", version=1, type="accuse", **guess)
    calendar.wait(MINUTE)
    assert "A wrong accusation puts you out" in ada.read(url)
    assert Game.objects.get().void
    assert ada.client.post("/learn/").url != url


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_whatever_the_learner_does_the_coach_has_advice_and_the_bots_wait_to_win(seed):
    chance, table = Random(seed), Table(list(first_case.opening(Random(seed))))
    table.chance = first_case.KindDie()
    while not table.state.over and table.version < 80:
        told = coach.advice(table.view(first_case.LEARNER), {})
        if told.topic == "accuse":
            assert [f"#accuse-{card}" for card in first_case.ANSWER] == list(told.point[1:4])
        if (seat := table.state.waiting_for) != first_case.LEARNER:
            action = first_case.scripted_action(table.view(seat))
            table.do(action.pop("type"), **action)
        elif (drawn := random_action(table.state, chance))[0] == seat:
            table.do(drawn[1], **drawn[2])
    assert table.state.winner in (None, first_case.LEARNER) or first_case.LEARNER in table.state.out


@pytest.mark.slow
def test_a_guest_who_waits_in_a_lobby_is_offered_it_and_called_back(ada):
    lobby = gather([ada])
    gran = sit_as_guest(lobby, "Gran")
    assert "Learn while you wait" in gran.read(lobby.get_absolute_url())
    url = gran.post("/learn/")["HX-Redirect"]
    assert "called-back" not in gran.page(url)
    game = lobbies.start(lobby_id=lobby.id, host=ada.user)
    assert f'id="called-back" href="{game.get_absolute_url()}"' in gran.page(url)


def test_where_guests_are_not_allowed_a_stranger_is_asked_to_sign_in(client, db):
    SitePolicy.objects.create(pk=1, guests=False)
    assert "Sign in to start" in client.get("/learn/").text
    assert client.post("/learn/").url.startswith("/accounts/login/")


@pytest.mark.slow
def test_the_cottage_is_an_ordinary_choice_that_is_never_rated(person, trio, ada, eve):
    lobby = gather([*trio, eve, person("Fay")], house_rules={"cards_in_rooms": True})
    settings = f"lobbies/{lobby.id}/settings"
    assert refusal(ada.api(settings, {"edition": "cottage"})) == (409, "too_many_seated")
    lobbies.leave(lobby_id=lobby.id, user=eve.user)
    assert refusal(ada.api(settings, {"edition": "cottage", "rated": True})) == (422, "never_rated")
    changed = ada.api(settings, {"edition": "cottage"}).json()
    assert tuple(seat["suspect"] for seat in changed["seats"]) == COTTAGE.suspects
    assert (changed["rules"]["dice"], changed["rules"]["cards_in_rooms"]) == (1, False)
    view = ada.api(f"games/{lobbies.start(lobby_id=lobby.id, host=ada.user).id}").json()
    assert (len(view["hand"]), len(view["face_up"])) == (2, 1)


def test_the_kind_die_reaches_every_room_from_anywhere():
    board = COTTAGE.board
    farthest = max(
        distances(board, room)[place] for room in board.rooms for place in board.neighbours
    )
    assert min(first_case.KindDie().randint(1, 6) for _ in range(200)) == farthest


@pytest.mark.slow
def test_under_a_fifth_of_the_cottages_turns_lack_a_question():
    events = [
        event.type
        for seed in range(60)
        for event in play_game(
            COTTAGE, dict.fromkeys(COTTAGE.suspects[: 2 + seed % 3], "easy"), Random(seed)
        )
    ]
    assert events.count("suggested") / events.count("turn_began") > 0.8
