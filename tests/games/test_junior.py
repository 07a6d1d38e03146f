"""The edition for children: its pictures, what it reads aloud, and that it says nothing grim."""

import html
import re
from html.parser import HTMLParser

import pytest
from django.test import Client
from django.utils import translation

from games import presentation, rules
from games.models import Actor, Seat
from games.presentation import junior_story, mansion
from games.presentation.voices import VOICES
from games.services.lobbies import screens
from games.services.play import reviews
from tests.support.junior import ANSWER, HANDS, junior_game
from tests.support.site import gather, refusal, sit_as_guest
from tools import messages

_ENGLISH = r"weapon|victim|murder|dead\b|death|\bdied|kill|\bbody|corpse|blood|crime|police|boddy"
GRIM = {
    "en-gb": _ENGLISH,
    "en-us": _ENGLISH,
    "de": r"waffe|opfer|mord|mörder|\btot(e[rn]?)?\b|\btod|töt|leiche|blut|verbrech|polizei|eutin",
    "fr": r"\barmes?\b|victime|meurtr|\bmorte?s?\b|\btu(é|er)|assassin|cadavre|crim|police|lenoir",
    "es": r"\barmas?\b|víctima|asesin|muert|\bmat(ó|ar)|cadáver|sangre|crim|policía|doctor black",
}


class _Wording(HTMLParser):
    """All that a person may read or hear: the text, and every attribute but those for programs."""

    _CODE = re.compile(
        r"class|id|for|name|value|href|src|action|hx-.*|aria-\w+by|data-(piece|cues)"
    )

    def __init__(self, page):
        super().__init__()
        self.said = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.said += [value for name, value in attrs if value and not self._CODE.fullmatch(name)]

    def handle_data(self, data):
        self.said.append(data)


def grim(page, language):
    with translation.override(language):
        weapons = (str(mansion.CLASSIC.cards[card].title) for card in rules.WEAPONS)
        words = "|".join([GRIM[language], *(rf"\b{weapon}\b" for weapon in weapons)])
    return [text for text in _Wording(page).said if re.search(words, text, re.I)]


def every_page(ada, bo, cy, language):
    """Of a table, from its invitation to its review, as each sort of visitor has it."""
    stranger = Client(headers={"Accept-Language": language})
    lobby = gather([ada], "junior", names={"hat": "Sombrerito"})
    ada.post(f"{lobby.get_absolute_url()}bots/", level="gentle")
    yield from (ada.page(f"{lobby.get_absolute_url()}{path}") for path in ("", "cast/"))
    yield stranger.get(f"/join/{lobby.code}/").text
    yield stranger.get(screens.begin(lobby_id=lobby.id, host=ada.user).get_absolute_url()).text

    shared = gather([ada], "junior")
    ada.post(f"{shared.get_absolute_url()}share/", sharing="Maya")
    ada.post(f"{shared.get_absolute_url()}start/")
    curtain = ada.page(shared.games.get().get_absolute_url())
    assert 'id="next-up"' in curtain
    yield curtain

    game = junior_game([ada, bo, cy], help="solver", pace="async", names={"hat": "Sombrerito"})
    television = screens.begin(lobby_id=game.lobby.id, host=ada.user).get_absolute_url()
    Seat.objects.update(answers_automatically=False)
    game.do("move", to="boat")
    yield from (ada.page(f"{game.url}{path}") for path in ("", "accuse/", "resign/"))
    yield ada.post(f"{game.url}accuse/", review=1, suspect="fox", weapon="hat", room="boat").text
    game.do("suggest", suspect="duck", weapon="bucket")
    yield bo.page(game.url)
    yield stranger.get(television).text
    yield stranger.get(f"/join/{game.lobby.code}/").text
    watcher = sit_as_guest(game.lobby, "Gran", Client(headers={"Accept-Language": language}))
    yield from (watcher.page(f"{game.url}{path}") for path in ("", "guess/"))
    game.do("show", card="bucket")
    game.accuse("frog", "hat", "tent")
    yield ada.ask(f"{game.url}updates/", seat="fox", game=1).text
    game.suggest("rabbit", "hat", "tent")
    yield bo.post(f"{game.url}notes/", pen="why", cell="wheelbarrow:envelope").text
    game.accuse(*ANSWER)
    assert reviews.review_due() == 1
    yield from (bo.page(f"{game.url}{path}") for path in ("", "review/", "replay/?at=99"))
    yield ada.page(f"{game.url}review/")
    yield stranger.get(television).text


@pytest.mark.parametrize(
    "language",
    ["en-gb", *(pytest.param(each, marks=pytest.mark.slow) for each in GRIM if each != "en-gb")],
)
def test_no_page_of_a_junior_game_says_anything_grim(trio, eve, language):
    for person in trio:
        person.client.post("/language/", {"language": language})
    for page in every_page(*trio, language):
        assert grim(page, language) == []
        assert 'href="/rules/"' not in page, re.search("<title>.*", page)[0]
    for path in ("/", "/notices/", "/players/Ada/", "/rules/junior/"):
        assert grim(trio[0].page(path), language) == []
    assert grim(eve.client.get("/rules/", headers={"Accept-Language": language}).text, language)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["de", "fr", "es"])
def test_nor_does_any_string_that_junior_games_use(language):
    """Stories and the rivals' lines are chosen by chance, so that no one game shows them all."""
    catalogue = messages.read(language)
    ours = [
        m
        for m in catalogue
        if any(re.search("junior|picture|remarks|rivals|voices", at) for at, _ in m.locations)
    ]
    assert len(ours) > 50
    for message in ours:
        assert grim(re.sub(r"%\(.*?\)s", "", str(message.id)), "en-gb") == []
        assert grim(re.sub(r"%\(.*?\)s", "", str(message.string)), language) == []


def aloud(person, game):
    return html.unescape(
        re.search(r'class="status[^>]* data-aloud="(.*?)"', person.page(game.url))[1]
    )


def test_what_is_read_aloud_is_the_same_whatever_anyone_holds_or_is_shown(trio):
    def heard(hands, answer, card):
        game = junior_game(trio, hands, answer)
        game.suggest("duck", "bucket", "boat")
        said = [aloud(person, game) for person in trio[:2]]
        game.do("show", card=card)
        return said + [aloud(person, game) for person in trio]

    others = {
        "fox": ["rabbit", "hat", "tent"],
        "duck": ["duck", "wheelbarrow", "treehouse"],
        "frog": ["frog", "bucket", "boat"],
    }
    said = heard(HANDS, ANSWER, "bucket")
    assert said == heard(others, ("fox", "basket", "windmill"), "duck")
    assert said[1].endswith("Tap a card to show it to Ada.")
    assert "Dotty Duck with the Bucket in the Boat. Bo showed Ada a card." in said[2]


def marked(page, kind):
    notebook = page.partition('class="picture-notebook"')[2].partition("</div>")[0]
    return set(re.findall(rf'data-verdict="(\w+)"><span class="{kind}"', notebook))


def test_the_notebook_crosses_off_what_is_seen_and_rings_what_must_be_right(trio, ada):
    game = junior_game(trio)
    assert marked(ada.page(game.url), "cleared") == set(HANDS["fox"])
    game.suggest("rabbit", "basket", "tent")
    page = ada.page(game.url)
    assert marked(page, "guilty") == {"rabbit", "tent"}
    assert marked(page, "open") == {"bucket", "wheelbarrow", "hat"}
    chosen = re.findall(r'value="(\w+)" required checked', ada.page(f"{game.url}accuse/"))
    assert chosen == ["rabbit", "tent"]
    ada.post(f"{game.url}notes/settings/", help="paper")
    assert len(marked(ada.page(game.url), "open")) == 12


def test_a_wrong_guess_gets_a_kind_word_and_a_second_try(trio, ada):
    game = junior_game(trio)
    game.accuse("duck", "hat", "tent")
    page = ada.read(game.url)
    assert "Good try, Ada! Have another go next turn." in page
    assert "wrong" not in page.lower()
    for _ in range(2):
        game.skip(Actor.CLOCK)
    game.accuse(*ANSWER)
    assert game.row.winner == "fox"


def test_it_is_never_rated_and_its_lobby_alone_offers_the_gentle_bot(ada):
    assert refusal(ada.api("lobbies", {"edition": "junior", "rated": True})) == (422, "never_rated")
    lobby = ada.api("lobbies", {"edition": "junior"}).json()
    assert lobby["rules"]["tries"] == 2
    assert "Gentle" in ada.read(f"/lobbies/{lobby['id']}/")
    assert "Gentle" not in ada.read(gather([ada]).get_absolute_url())
    ada.api(f"lobbies/{lobby['id']}/bots", {"level": "gentle"})
    game = ada.api(f"lobbies/{lobby['id']}/start", {}).json()["game"]
    assert [seat["bot"] for seat in ada.api(f"games/{game}").json()["seats"]] == [None, "gentle"]


def test_play_now_deals_it_against_gentle_bots(ada):
    page = ada.client.post("/lobbies/bots/", {"edition": "junior", "level": "gentle"}).url
    assert "picture-actions" in ada.page(page)
    assert set(Seat.objects.values_list("bot", flat=True)) == {"", "gentle"}
    assert "Gentle" in ada.read("/")


@pytest.mark.slow
def test_how_close_everyone_was_is_a_race_to_the_strawberry(trio, ada):
    game = junior_game(trio)
    screen = screens.begin(lobby_id=game.lobby.id, host=ada.user).get_absolute_url()
    game.accuse(*ANSWER)
    reviews.review_due()
    race = ada.page(game.url).partition('class="closeness"')[2].partition("</ol>")[0]
    assert re.findall(r"--way: (\d+)%", race) == ["100", "0", "0"]
    assert race.count("#strawberry") == race.count('class="unseen"') == 3
    assert Client().get(screen).text.count('class="way ') == 2


def test_french_says_vous_to_children_as_the_rest_of_their_page_does():
    familiar = r"\b(tu|toi|ton|ta|tes|te)\b|\b(touche (le|la|un|une)|regarde bien|lance le)\b"
    ours = [m for m in messages.read("fr") if re.search("junior/|picture|wrong", str(m.locations))]
    assert len(ours) > 20
    assert [m.string for m in ours if re.search(familiar, str(m.string), re.I)] == []


def test_a_card_that_the_table_has_renamed_keeps_its_picture():
    renamed = presentation.card_in({"fox": "Maya"}, "fox")
    assert (renamed.title, renamed.sprite) == ("Maya", presentation.usual_card("fox").sprite)


@pytest.mark.parametrize("language", GRIM)
def test_no_line_of_its_stories_or_of_a_rival_is_grim(language):
    told = vars(junior_story.STORY) | {"question": [junior_story.STORY.question]}
    lists = [*told.pop("own_motives").values(), *told.values()]
    lists += [lines for voice in VOICES.values() for lines in voice.values()]
    with translation.override(language):
        said = [re.sub(r"%\(.*?\)s", "", str(line)) for lines in lists for line in lines]
    assert len(said) > 300
    assert [line for line in said if re.search(GRIM[language], line, re.I)] == []
