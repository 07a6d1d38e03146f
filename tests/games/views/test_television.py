"""What the big screen makes of a game: its scenes, the last few questions, and the score."""

import re

import pytest

from games.models import Screen
from games.rendering.television import TelevisionRenderer
from games.selectors import evening
from games.services import broadcasts
from games.services.lobbies import audience, lobbies
from tests.support.calendar import HOUR
from tests.support.site import classic_game, gather, scan, words

from .test_screen import show, updates


def region(text, name):
    return re.split(r'<div id="', text.partition(f'<div id="{name}"')[2].partition(">")[2])[0]


@pytest.fixture
def pushed(pushes_sent, django_capture_on_commit_callbacks):
    """What the television is sent for the last move of a step."""

    def push(game, step):
        with django_capture_on_commit_callbacks(execute=True):
            step()
        return TelevisionRenderer(game.id).show(
            dict(pushes_sent)[broadcasts.game_group(game.id, None)]
        )

    return push


def test_a_suggestion_goes_round_the_faces_in_its_room(trio, pushed):
    game = classic_game(trio)
    asking = pushed(game, lambda: game.suggest("green", "rope"))
    scene = region(asking, "scenes")
    assert re.search(r'class="backdrop"><svg[^>]*><use href="[^"]*#lounge"', scene)
    assert re.findall(r'data-beat="(\w+)"', scene) == ["passed", "asked", "told"]
    assert "Bo Not me Cy … Cy is choosing…" in words(scene)
    assert (words(region(asking, "asked")), "Ada asked" in words(region(asking, "asking"))) == (
        "",
        True,
    )
    answer = pushed(game, lambda: game.do("show", card="rope"))
    assert "showed resumed" in region(answer, "scenes")
    assert words(region(answer, "asked")) == "Ada asked Cy showed a card. GreenRopeLounge"
    assert region(answer, "asking") == "</div>"


def test_a_wrong_accusation_opens_no_envelope_and_a_right_one_does(trio, pushed):
    game = classic_game(trio)
    wrong = region(pushed(game, lambda: game.accuse("green", "rope", "hall")), "scenes")
    assert "Wrong! Ada is out." in words(wrong)
    assert not re.search("plum|wrench|study", wrong)
    right = pushed(game, game.accuse)
    assert "In the envelope… PlumWrenchStudy Bo solved the case." in words(region(right, "scenes"))
    assert "Bo solved the case." in words(region(right, "ending"))


def test_a_page_that_loads_or_catches_up_lists_the_same_questions(calendar, trio, ada, client):
    game = classic_game(trio)
    url, _code = show(ada, game.lobby)
    page = client.get(url).text
    game.suggest("plum", "wrench")
    game.do("end_turn")
    game.suggest("green", "rope", "hall")
    game.do("show", card="rope")
    game.accuse("plum", "rope", "hall")
    calendar.wait(HOUR)
    listed = (
        "Ada asked Nobody can show a card! PlumWrenchLounge "
        "Bo asked Cy showed a card. GreenRopeHall Bo accused That was wrong. PlumRopeHall"
    )
    for text in (client.get(url).text, updates(page, game=game.version - 2).text):
        assert words(region(text, "asked")) == listed
        assert "data-scene" not in text


def test_it_says_to_watch_only_while_its_invitation_leads_to_the_audience(ada, client):
    lobby = gather([ada], "cottage")
    url, _code = show(ada, lobby)
    while lobby.members.count() < lobby.definition.max_seats:
        lobbies.add_bot(lobby_id=lobby.id, host=ada.user, level="easy")

    def allow(allowed):
        audience.allow(lobby_id=lobby.id, host=ada.user, allowed=allowed)
        return client.get(url).text

    for _gathering_then_playing in range(2):
        assert not re.search('Scan to|class="qr"', allow(False))
        assert "Scan to watch" in (page := allow(True))
        assert scan(page) == f"http://testserver/join/{lobby.code}/"
        assert 'class="qr"' not in client.get(Screen.objects.get().watch_path).text
        if not lobby.games.exists():
            lobbies.start(lobby_id=lobby.id, host=ada.user)


@pytest.mark.slow
def test_the_score_runs_across_rematches_until_a_long_break(calendar, ada, bo, client):
    lobby = gather([ada, bo])
    url, _code = show(ada, lobby)

    def play(loser):
        game = lobbies.start(lobby_id=lobby.id, host=ada.user)
        loser.api(f"games/{game.id}/actions", {"version": 1, "type": "resign"})
        ended = words(region(client.get(url).text, "evening"))
        for player in (ada, bo):
            player.api(f"games/{game.id}/rematch", {})
        return ended

    assert evening.scores(lobby) == []
    assert "Wins tonight Bo 1 Ada 0" in play(ada)
    play(bo)
    assert "Wins tonight Ada 2 Bo 1" in play(bo)
    assert "Wins tonight Ada 2 Bo 1" in words(client.get(url).text)
    calendar.wait(7 * HOUR)
    assert "Wins tonight" not in client.get(url).text
    assert "Wins tonight Bo 1 Ada 0" in play(ada)


@pytest.mark.slow
def test_phones_know_of_a_television_only_while_one_shows_the_game(calendar, trio, ada, bo, client):
    game = classic_game(trio)
    url, _code = show(ada, game.lobby)
    client.get(Screen.objects.get().watch_path)
    assert "data-television" not in bo.page(game.url)
    client.get(url)
    assert "data-television" in bo.page(game.url)
    calendar.wait(HOUR)
    assert "data-television" not in bo.page(game.url)
