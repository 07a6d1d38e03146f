"""A game's opening and closing words."""

import re

import pytest
from django.conf import settings
from django.test import Client
from django.utils import translation

from games import rules
from games.models import Game
from games.presentation import casts
from games.rendering import story
from games.services.lobbies import lobbies, screens
from games.services.play import turns
from tests.support.site import gather, words

STORIES = range(20)
CAST = {"victim": "Ida", "mustard": "Jo", "duck": "Jo"}


def solved(edition, number, **changed):
    """As much of a finished game's view as a story reads. Nobody played the culprit."""
    suspects, weapons, rooms = rules.EDITIONS[edition].kinds.values()
    seats = [{"suspect": suspects[0], "name": "Ada", "bot": None}]
    view = {"edition": edition, "story": number, "ending": "solved", "winner": suspects[0]}
    return view | {"seats": seats, "envelope": [suspects[1], weapons[0], rooms[0]]} | changed


def told(view):
    return [words(line) for line in (story.opening(view), *story.closing(view))]


@pytest.mark.parametrize("edition", ["classic", "junior"])
@pytest.mark.parametrize("cast", [{}, CAST], ids=["usual names", "own names"])
@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_twenty_games_in_a_row_repeat_no_line(edition, cast, language):
    with translation.override(language), casts.using(cast):
        lines = [line for number in STORIES for line in told(solved(edition, number + 7))]
    assert len(set(lines)) == 4 * len(STORIES)
    assert [line for line in lines if "%(" in line or line[0].islower()] == []


@pytest.mark.parametrize("edition", ["classic", "junior"])
def test_twenty_unsolved_cases_repeat_no_last_line(edition):
    assert len({told(solved(edition, n, ending="all_out"))[-1] for n in STORIES}) == len(STORIES)


@pytest.mark.parametrize("renamed", ["victim", "mustard"])
def test_a_motive_that_knows_the_cast_is_not_told_of_a_renamed_person(renamed):
    assert "Torquay" in told(solved("classic", 0))[2]
    with casts.using({renamed: "Jo"}):
        motives = " ".join(told(solved("classic", number))[2] for number in STORIES)
    assert not re.search(r"\b(he|she|his|her|him|the Colonel)\b", motives, re.I)


def test_an_opening_names_no_card():
    cards = [card.replace("-", " ") for each in rules.EDITIONS.values() for card in each.cards]
    for edition in ("classic", "junior"):
        openings = " ".join(words(story.opening(solved(edition, number))) for number in STORIES)
        assert re.findall(rf"\b({'|'.join(cards)})\b", openings, re.I) == []


def test_the_last_line_follows_how_the_culprit_fared():
    seats = [{"suspect": "mustard", "name": "Bo", "bot": None}]
    assert "constable" in told(solved("classic", 0))[-1]
    assert "Bo hunted" in told(solved("classic", 0, seats=seats))[-1]
    assert "Bo, who did it" in told(solved("classic", 0, seats=seats, winner="mustard"))[-1]
    assert "baffled" in told(solved("classic", 0, ending="last_player"))[-1]


def test_everyone_gets_one_story_and_the_next_game_another(ada, bo):
    first = lobbies.start(lobby_id=gather([ada, bo]).id, host=ada.user)
    lobby = gather([bo, ada], names={"victim": "<Ida>"})
    game = lobbies.start(lobby_id=lobby.id, host=bo.user)
    assert (first.story, game.story) == (0, 1)
    screen = screens.begin(lobby_id=lobby.id, host=bo.user)
    url = game.get_absolute_url()
    pages = [ada.page(url), bo.page(url), Client().get(screen.get_absolute_url()).text]
    turns.end(game_id=game.id, ending=rules.Ending.ABORTED, actor="staff")
    for page in (*pages, ada.page(f"{url}replay/")):
        assert "&lt;Ida&gt; promised a surprise after dinner" in page
    assert "put it down to a draught" in ada.read(url)
    assert Game.objects.get(pk=game.pk).story == 1


def test_a_game_opens_on_the_crime_then_who_you_are_then_your_cards(ada, bo):
    game = lobbies.start(lobby_id=gather([ada, bo]).id, host=ada.user)
    scene = re.search("<template data-deal>.*?</template>", bo.page(game.get_absolute_url()), re.S)
    wanted = "A storm .* so is Mr Boddy.*You are Colonel Mustard These are your cards"
    assert re.match(wanted, words(scene[0]))
