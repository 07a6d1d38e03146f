import html
import re
from datetime import UTC, datetime

import pytest
from django.contrib.auth import get_user
from django.utils import translation
from django.utils.html import format_html

from core.times import format_datetime
from games.deduction.steps import Cell
from games.presentation import lists
from games.rendering import steps
from games.rendering.move_updates import MoveRenderer
from games.rendering.sentences import card_text
from games.services.lobbies import lobbies
from games.services.play import reviews
from tests.support.calendar import MINUTE
from tests.support.site import PASSWORD, classic_game, gather, refusal, words

PAGES = (
    "/ /rules/ /learn/ /daily/ /notebook/ /tv/ /privacy/ /conduct/ /lobbies/ /players/ "
    "/players/Ada/ /leaderboard/ /notices/ /notices/settings/ /accounts/ /accounts/profile/ "
    "/accounts/time-off/ /accounts/standing/ /accounts/data/ /accounts/tokens/ "
    "/accounts/sessions/ /nowhere/"
)


def speak(person, language):
    person.client.post("/language/", {"language": language})


@pytest.mark.parametrize(
    ("asked", "language"),
    [
        ("de-AT,en;q=0.5", "de"),
        ("en-US", "en-us"),
        ("en-AU", "en-gb"),
        ("es-MX", "es"),
        ("ja", "en-gb"),
    ],
)
def test_the_browsers_language_is_the_default(client, db, asked, language):
    assert f'lang="{language}"' in client.get("/", headers={"Accept-Language": asked}).text[:80]


@pytest.mark.slow
def test_the_switch_overrides_it_and_goes_with_an_account_to_other_devices(client, db):
    client.post("/language/", {"language": "fr"})
    client.post(
        "/accounts/signup/", {"username": "Zoé", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert client.get("/", headers={"Accept-Language": "de"})["Content-Language"] == "fr"
    del client.cookies["cluedo_language"]
    assert client.get("/", headers={"Accept-Language": "de"})["Content-Language"] == "fr"
    assert get_user(client).language == "fr"
    assert client.post("/language/", {"language": "tlh"}).status_code == 422


@pytest.mark.slow
def test_an_american_sees_american_cards(trio, ada):
    speak(ada, "en-us")
    game = classic_game(trio)
    game.suggest("green", "dagger")
    assert "You are Miss Scarlet," in ada.read(game.url)
    assert "Mr. Green with the Knife in the Lounge" in ada.read(game.url)


@pytest.mark.slow
def test_a_room_takes_the_form_that_its_sentence_needs(trio, ada, bo, cy):
    game = classic_game(trio)
    game.suggest("plum", "rope")
    game.do("show", card="rope")
    game.do("end_turn")
    game.do("move", to="dining-room")
    game.do("end_turn")
    for person, language in zip(trio, ("de", "fr", "es"), strict=True):
        speak(person, language)
    assert re.search(r"Ada [^.]*in den Salon.* im Salon", ada.read(game.url))
    assert re.search(r"dans le Petit Salon", bo.read(game.url))
    assert not re.search(r"\b([àa]|de) (le|el) [A-Z]", bo.read(game.url) + cy.read(game.url))


@pytest.mark.parametrize(
    ("language", "count", "said"),
    [
        ("en-gb", 2, "Ada doesn’t have the Dagger or the Rope."),
        ("de", 1, "Ada hat den Dolch nicht."),
        ("de", 2, "Ada hat weder den Dolch noch das Seil."),
        ("de", 3, "Ada hat weder den Dolch noch das Seil noch die Küche."),
        ("fr", 1, "Ada n’a pas le Poignard."),
        ("fr", 3, "Ada n’a ni le Poignard, ni la Corde, ni la Cuisine."),
        ("es", 2, "Ada no tiene el Puñal ni la Cuerda."),
    ],
)
def test_each_card_in_a_negative_list_takes_its_form(language, count, said):
    cells = tuple(Cell("Ada", card, False) for card in ("dagger", "rope", "kitchen")[:count])
    with translation.override(language):
        assert steps.statements(cells, steps.Names(card_text, str, str, str)) == said


@pytest.mark.parametrize(
    ("last", "joined", "said"),
    [
        ("Isabel", "and", "Ana e Isabel"),
        ("hilda", "and", "Ana e hilda"),
        ("«Íñigo»", "and", "Ana e «Íñigo»"),
        ("Hierro", "and", "Ana y Hierro"),
        ("Bo", "and", "Ana y Bo"),
        ("Óscar", "or", "Ana u Óscar"),
        ("Isabel", "or", "Ana o Isabel"),
    ],
)
def test_a_spanish_conjunction_suits_the_next_sound(last, joined, said):
    with translation.override("es"):
        assert words(steps.listing(["Ana", format_html("<b>{}</b>", last)], joined)).strip() == said
        assert joined == "or" or lists.text(["Ana", last]) == said


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en-gb", "Fri 25 Dec, 14:30"),
        ("en-us", "Fri, Dec 25, 2:30 PM"),
        ("es", "vie 25 de dic, 14:30"),
    ],
)
def test_a_time_is_written_as_its_reader_writes_it(language, said):
    with translation.override(language):
        assert format_datetime(datetime(2026, 12, 25, 14, 30, tzinfo=UTC)) == said


def test_each_reader_of_a_push_gets_their_own_language_and_codes_do_not_change(
    ada, bo, pushes_sent, django_capture_on_commit_callbacks
):
    lobby = gather([ada, bo], house_rules={"dice": 0})
    lobbies.add_bot(lobby_id=lobby.id, host=ada.user, level="easy", suspect="plum")
    game = lobbies.start(lobby_id=lobby.id, host=ada.user)
    speak(ada, "de")
    with django_capture_on_commit_callbacks(execute=True):
        ada.post(f"/games/{game.id}/actions/", version=1, type="move", to="lounge")
    with translation.override("en-gb"):
        shown = words(MoveRenderer(game.id).show(dict(pushes_sent)[f"game.{game.id}.mustard"]))
    assert ("Ada entered the Lounge." in shown, "Easy bot" in shown) == (True, True)
    stale = ada.post(f"/games/{game.id}/actions/", version=1, type="end_turn")
    assert (refusal(stale)[1], "game" in stale.json()["message"]) == ("stale_version", False)


def test_the_worker_mails_each_player_in_their_own_language(
    calendar, with_mail, mailoutbox, trio, bo
):
    bo.confirm_address()
    speak(bo, "de")
    translation.activate("en-gb")
    game = classic_game(trio, pace="async")
    game.do("move", to="lounge")
    game.do("end_turn")
    calendar.wait(MINUTE)
    assert "Your move" not in (text := mailoutbox[-1].subject + mailoutbox[-1].body)
    assert re.search(r"\b(du|dein\w*)\b", text, re.I)


def phrases(page):
    """Each run of two or more words, between tags or in an attribute that is read."""
    texts = re.findall(r">([^<]+)<", page) + re.findall(r'(?:aria-label|title)="([^"]+)"', page)
    plain = {" ".join(html.unescape(text).split()) for text in texts}
    # A time zone, such as Europe/Isle of Man, has one name in every language.
    return {text for text in plain if re.match(r"(?!\w+/).*[A-Za-z]{2,} [a-z]{2,}", text)}


@pytest.mark.slow
@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_no_page_keeps_an_english_phrase_and_no_drawing_changes(calendar, trio, ada, language):
    running, over = classic_game(trio, help="solver", turn_seconds=60), classic_game(trio)
    for game in (running, over):
        game.suggest("plum", "rope")
        game.do("show", card="rope")
    over.accuse()
    reviews.review_due()
    paths = [*PAGES.split(), running.url, f"{running.url}accuse/", over.url, f"{over.url}review/"]
    paths += [f"{over.url}replay/?at=3", ada.client.post("/lobbies/new/").url]
    paths += [f"{paths[-1]}cast/", ada.client.post("/learn/").url]
    english = {path: ada.client.get(path).text for path in paths}
    speak(ada, language)
    geometry = re.compile(r'\b(?:transform|viewBox|points|d|x|y|cx|cy|r|width|height)="[^"]*"')
    for path in paths:
        page = ada.client.get(path).text
        assert (path, phrases(page) & phrases(english[path])) == (path, set())
        assert set(geometry.findall(page)) == set(geometry.findall(english[path]))
        assert not re.search(r'style="[^"]*\d,\d+(%|;|")', re.sub(r"polygon\([^)]*\)", "", page))
