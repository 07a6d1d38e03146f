"""An edition is one definition: a new one needs no other code, and a change spares old games."""

import hashlib
import json
import re
from dataclasses import fields, replace
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from games import bots, deduction, rules
from games.bots.selfplay import play_game
from games.models import Game, Lobby
from games.presentation import PRESENTATIONS, Card, Presentation
from games.presentation.story import Story
from games.rules import editions
from games.services.play import reviews
from games.services.play.bots import BotRunner
from tests.support.calendar import SECOND
from tests.support.site import StoredGame, refusal, words
from tests.support.table import Loaded, arranged

pytestmark = pytest.mark.both_databases

SUSPECTS = ("captain", "cook", "stoker", "stowaway")
WEAPONS = ("anchor", "oar", "net")
ROOMS = {"b": "bridge", "g": "galley", "h": "hold", "c": "cabin", "e": "engine-room"}
BOARD = {
    "grid": ["bb.gg.hh", "bb.gg.hh", "........", "ccc..eee", "ccc..eee"],
    "areas": ROOMS,
    "doors": [
        {"area": "bridge", "inside": "1,0", "square": "2,0"},
        {"area": "galley", "inside": "1,3", "square": "2,3"},
        {"area": "hold", "inside": "1,7", "square": "2,7"},
        {"area": "cabin", "inside": "3,1", "square": "2,1"},
        {"area": "engine-room", "inside": "3,6", "square": "2,6"},
    ],
    "passages": [],
    "adjoining": [],
    "starts": {"captain": "0,2", "cook": "0,5", "stoker": "4,3", "stowaway": "4,4"},
}
SHIP = replace(
    rules.CLASSIC,
    id="ship",
    suspects=SUSPECTS,
    weapons=WEAPONS,
    board=rules.Board(json.dumps(BOARD), "ship"),
    max_seats=3,
    dice_choices=(1,),
)
SHIP_LOOKS = Presentation(
    title="Ship",
    spoken="the ship edition",
    summary="Murder at sea.",
    emblem="anchor",
    cards={card: Card(card.title(), f"the {card}", "art/ship.svg") for card in SHIP.cards},
    stylesheet="art/ship.css",
    victim=Card("The admiral", "The admiral"),
    victim_role="Overboard",
    story=Story(
        openings=["%(victim)s is overboard."],
        question="Who pushed?",
        crimes=["At sea, %(suspect)s took %(weapon)s into %(room)s."],
        motives=["%(victim)s snored."],
        own_motives={card: [f"The {card} was seasick."] for card in SHIP.suspects},
        **{
            end: ["The ship sails on."]
            for end in ("caught", "culprit_lost", "culprit_won", "unsolved")
        },
    ),
)
# Any of the mansion's cards or people, as a whole word.
MANSION = re.compile(rf"(?<![\w-])({'|'.join(rules.CLASSIC.cards)}|boddy)(?![\w-])", re.I)


@pytest.fixture
def register():
    before = dict(editions.EDITIONS), dict(editions.VERSIONS)
    yield editions.register
    for registry, old in zip((editions.EDITIONS, editions.VERSIONS), before, strict=True):
        registry.clear()
        registry.update(old)


@pytest.fixture
def ship(register, monkeypatch):
    register(SHIP)
    monkeypatch.setitem(PRESENTATIONS, "ship", SHIP_LOOKS)


def at_sea(page):
    # That class is the site's wallpaper, and no card.
    assert not MANSION.search(page.replace('<body class="hall">', ""))
    return page


@pytest.mark.slow
def test_a_small_edition_is_played_from_its_lobby_to_its_review(ship, calendar, ada, bo, cy):
    assert "The board of the ship edition" in ada.page("/rules/")
    form = {"edition": "ship", "visibility": "public", "help": "solver"}
    url, lobby = ada.client.post("/lobbies/new/").url, Lobby.objects.get()
    assert "Murder at sea." in ada.read(url)
    ada.post(f"{url}settings/", bot_pace="normal", **form)
    assert "1 of 3" in bo.read("/lobbies/", edition="ship")
    assert refusal(bo.api(f"lobbies/{lobby.id}/join", {"suspect": "plum"})) == (422, "unknown_id")
    bo.post(f"{url}join/", suspect="stowaway")
    ada.post(f"{url}bots/", level="expert")
    assert refusal(cy.api(f"lobbies/{lobby.id}/join", {})) == (409, "lobby_full")
    assert cy.api("lobbies").json()["count"] == 0
    assert "All the seats" in at_sea(cy.read(url))
    assert "Play Stoker" not in cy.read(url)
    assert "Play Stoker" in at_sea(ada.read(url))
    ada.post(f"{url}start/")

    game, people = Game.objects.get(), {"captain": ada, "stowaway": bo}
    page, chance, runner = game.get_absolute_url(), Random(1), BotRunner()
    assert "The admiral is overboard." in at_sea(ada.page(page))
    assert len(re.findall(r'id="note-[\w-]+"', ada.page(page))) == 12 * 4
    assert ada.post(f"{page}notes/", cell="oar:cook", pen="maybe").status_code == 200
    assert "the oar" in ada.post(f"{page}notes/", cell="oar:envelope", pen="why").text
    while waiting := Game.objects.get().waiting_for:
        if (person := people.get(waiting)) is None:
            calendar.set(calendar.now + 3 * SECOND)
            runner.move_due()
            continue
        view = person.api(f"games/{game.id}").json()
        assert (tuple(view["tokens"]), tuple(view["weapons"])) == (SUSPECTS, WEAPONS)
        action = {"version": view["version"], **bots.choose(view, "medium", chance)}
        if person is ada:
            answer = ada.post(f"{page}actions/", **action)
        else:
            answer = bo.api(f"games/{game.id}/actions", action)
        assert answer.status_code == 200
        at_sea(answer.text)

    record = ada.api(f"games/{game.id}/record").json()
    assert f"The {record['envelope'][0]} was seasick." in at_sea(cy.read(page))
    assert ", a bot (Cook)" in at_sea(ada.page(f"{page}replay/", at=9999))
    assert reviews.review_due() == 1
    assert set(Game.objects.get().review.seats) == {"captain", "cook", "stowaway"}
    at_sea(ada.page(f"{page}review/"))
    for path in ("/players/Ada/", "/"):
        # Play now offers the suspects of every edition.
        rest = re.sub(r'<details class="opponents">.*?</details>', "", ada.page(path), flags=re.S)
        assert "Ship" in at_sea(words(rest))


@pytest.mark.slow
@pytest.mark.parametrize("board", [[], ["--no-board"]])
def test_every_bot_plays_a_small_edition(ship, board):
    out, options = StringIO(), ["--edition", "ship", "--games", "6", "--jobs", "1", "--json"]
    call_command("simulate", "--players", "easy,medium,expert", *options, *board, stdout=out)
    assert sum(json.loads(out.getvalue())["wins"]) == 6


def test_the_api_describes_each_editions_cards_seats_rules_and_board(ship, ada):
    listed = ada.api("editions").json()["items"]
    assert [edition["id"] for edition in listed] == [
        "classic",
        "modern",
        "cottage",
        "junior",
        "ship",
    ]
    described = ada.api("editions/ Ship").json()
    assert described == listed[-1]
    assert described["cards"] == {
        "suspects": list(SUSPECTS),
        "weapons": list(WEAPONS),
        "rooms": list(ROOMS.values()),
    }
    assert (described["seats"], described["board"]) == ({"least": 2, "most": 3}, BOARD)
    assert json.dumps(described["house_rules"]["dice"]) == '{"default": 1, "choices": [1]}'
    assert listed[1]["house_rules"]["bonus_cards"]["default"] is True
    for missing in ("editions/castle", "editions/ship?version=2"):
        assert refusal(ada.api(missing)) == (404, "not_found")


def changed_modern():
    """Another board, a suspect fewer, and no card that is kept."""
    return replace(
        rules.MODERN,
        version=2,
        board=rules.CLASSIC.board,
        suspects=rules.SUSPECTS[:-1],
        kept_bonus=frozenset(),
    )


@pytest.mark.slow
def test_old_games_fold_as_before_when_their_edition_changes(register):
    players = dict.fromkeys(("scarlett", "white", "plum"), "expert")
    games = [play_game(rules.MODERN, players, Random(seed)) for seed in range(6)]
    assert any(event.type == "played" for events in games for event in events)
    for events in games[::2]:
        # As the first release stored it.
        del events[0].public["rules_version"]
    before = [rules.fold(events) for events in games]
    register(changed_modern())
    assert [rules.fold(events) for events in games] == before


@pytest.mark.slow
def test_a_running_game_goes_on_and_replays_under_the_version_that_it_began_with(
    register, trio, ada
):
    def played(interlude):
        game = StoredGame(trio, arranged("modern"))
        Game.objects.update(story=0)
        game.do("roll", Loaded(dice=[1, 1]))
        game.do("move", to="4,8")
        game.do("draw", Loaded(picks=["master-key"]))
        interlude()
        for seat in ("mustard", "white"):
            game.act(seat, "resign")
        game.do("play", bonus="master-key")
        game.do("move", to="garage")
        assert len(deduction.odds(game.view("scarlett")).counts) == 21
        game.act("scarlett", "resign")
        steps = (ada.read(f"{game.url}replay/", at=at) for at in range(1, game.version + 1))
        return game.state, [step.partition("Replay")[2] for step in steps]

    assert played(lambda: None) == played(lambda: register(changed_modern()))
    assert "garage" in ada.api("editions/modern?version=1").json()["cards"]["rooms"]
    assert "garage" not in ada.api("editions/modern").json()["cards"]["rooms"]
    new = StoredGame(
        trio,
        rules.deal(
            changed := rules.EDITIONS["modern"],
            changed.defaults,
            ["white", "green", "scarlett"],
            Random(0),
        ),
    )
    assert (new.row.rules_version, new.view("white")["rules_version"]) == (2, 2)
    assert new.state.edition is changed


def test_a_version_cannot_be_replaced(register):
    with pytest.raises(ValueError, match="in order"):
        register(replace(rules.CLASSIC, max_seats=5))


# To change an edition, add a version and a line here. Never change a line.
RELEASED = {
    ("cottage", 1): "0e981c249470",
    ("junior", 1): "db22631d1f58",
    ("classic", 1): "d85342abae22",
    ("modern", 1): "b55e97ba0831",
}


def test_released_definitions_have_not_changed():
    def plain(value):
        if isinstance(value, rules.Board):
            return json.loads(value.source)
        return sorted(value) if isinstance(value, frozenset) else vars(value)

    def digest(edition):
        # A field that is added later, with a default, changes nothing.
        given = {f.name: v for f in fields(edition) if (v := getattr(edition, f.name)) != f.default}
        given["defaults"] = {
            f.name: v
            for f in fields(edition.defaults)
            if (v := getattr(edition.defaults, f.name)) != f.default
        }
        return hashlib.sha256(json.dumps(given, default=plain).encode()).hexdigest()[:12]

    assert {key: digest(edition) for key, edition in editions.VERSIONS.items()} == RELEASED


def test_every_card_of_every_version_has_a_name_and_a_picture(settings):
    for (name, _version), edition in editions.VERSIONS.items():
        looks = PRESENTATIONS[name]
        assert (settings.BASE_DIR / f"static/art/{edition.board.name}.svg").exists()
        for card in edition.cards:
            sprite = (settings.BASE_DIR / "static" / looks.cards[card].sprite).read_text()
            assert f'id="{card}"' in sprite
            assert card not in edition.weapons or f'id="piece-{card}"' in sprite
        for suspect in edition.suspects:
            assert looks.story.own_motives[suspect]
            assert f".{suspect} {{" in (settings.BASE_DIR / "static" / looks.stylesheet).read_text()
