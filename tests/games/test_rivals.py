"""The detectives whom bots play: their names, their places at a table, and the ladder."""

import re
from itertools import pairwise
from pathlib import Path

import pytest
from django.conf import settings
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import translation

from accounts import names
from accounts.models import User
from games.models import Game, Member, Seat
from games.presentation import PRESENTATIONS
from games.presentation.rivals import RIVALS, SPRITE
from games.rules import Ending
from games.selectors import rivals
from games.selectors.games import game_access
from games.services.lobbies import lobbies, matching, rematches
from games.services.play import turns
from tests.support.site import PASSWORD, gather, refusal, sit_as_guest

TAKEN = "One of the site’s bots has that name"


def test_each_rival_has_a_portrait_and_a_name_that_is_no_cards_in_any_language():
    drawn = re.findall(r'<symbol id="([^"]+)"', Path("static", SPRITE).read_text())
    assert drawn == [*RIVALS, "bot-mark"]
    cards = [
        card for look in PRESENTATIONS.values() for card in (*look.cards.values(), look.victim)
    ]
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            said = " ".join(f"{card.title} {card.spoken}" for card in cards).casefold()
        assert [rival for rival in RIVALS.values() if rival.name.casefold() in said] == []


@pytest.mark.parametrize(
    "name", ["Brumm", "brumm", "SC00P", "Urnbra", "Qu\u0430nta", "Crümble", "Fan-faro"]
)
@pytest.mark.parametrize("staff", [False, True])
def test_nobody_can_take_a_rivals_name_or_one_like_it(name, staff):
    with pytest.raises(ValidationError, match=TAKEN):
        names.validate(name, staff=staff)


@pytest.mark.parametrize("name", ["Apple Crumble", "Scooper", "Brummie", "Umbrella"])
def test_a_name_that_only_contains_a_rivals_is_free(name):
    assert names.validate(name) is None


def test_a_guest_is_told_why_the_name_is_refused(ada):
    assert TAKEN in sit_as_guest(gather([ada]), " scoop ").text


@pytest.fixture
def namesake(person, monkeypatch):
    """An account from before the rivals."""
    with monkeypatch.context() as before:
        before.setattr(names, "CHARACTERS", [])
        return person("Brumm")


def test_an_account_keeps_a_rivals_name(namesake):
    namesake.set_password()
    signed_in = Client().post("/accounts/login/", {"login": "Brumm", "password": PASSWORD})
    assert signed_in.status_code == 302
    assert namesake.edit_profile(about="Here first").status_code == 302
    assert User.objects.get(about="Here first").name == "Brumm"


def test_a_rival_makes_way_for_an_account_of_that_name(ada, namesake):
    lobby = gather([ada])
    lobbies.add_bot(lobby_id=lobby.id, host=ada.user, level="easy", rival="brumm")
    lobbies.join(lobby_id=lobby.id, user=namesake.user, code=lobby.code)
    for _ in range(3):
        lobbies.add_bot(lobby_id=lobby.id, host=ada.user, level="easy")
    assert len({member.name for member in lobby.members.all()}) == 6


def test_the_api_seats_a_chosen_rival_and_names_it_everywhere(ada):
    lobby = gather([ada])
    asked = {"level": "expert", "suspect": "plum", "rival": " Umbra "}
    person, bot = ada.api(f"lobbies/{lobby.id}/bots", asked).json()["seats"]
    wanted = {"suspect": "plum", "name": "Umbra", "bot": "expert", "rival": "umbra"}
    assert (person["rival"], bot) == (None, bot | wanted)
    game = ada.api(f"lobbies/{lobby.id}/start", {}).json()["game"]
    seat = ada.api(f"games/{game}").json()["seats"][1]
    assert seat == seat | wanted
    turns.end(game_id=game, ending=Ending.ABORTED, actor="staff")
    seat = ada.api(f"games/{game}/record").json()["seats"][1]
    assert seat == seat | wanted


def test_a_host_may_choose_any_rival_who_is_not_seated_yet(ada):
    url = gather([ada]).get_absolute_url()
    ada.post(url + "bots/", level="easy", rival="umbra")
    assert Member.objects.get(bot="easy").rival == "umbra"
    assert re.findall(r'name="rival" value="(\w+)"', ada.page(url)) == list(RIVALS)[:-1]


def test_a_rival_sits_at_a_table_once(ada):
    path = f"lobbies/{gather([ada]).id}/bots"
    ada.api(path, {"level": "easy", "rival": "scoop"})
    assert refusal(ada.api(path, {"level": "easy", "rival": "scoop"})) == (409, "rival_taken")
    assert refusal(ada.api(path, {"level": "easy", "rival": "plum"}))[1] == "unknown_id"
    assert Member.objects.exclude(bot="").count() == 1


def test_a_rival_is_marked_as_a_bot_by_its_face_and_not_in_sentences(ada):
    page = ada.page(matching.play_bots(user=ada.user, rival="quanta").get_absolute_url())
    assert 'aria-label="Quanta, a bot (' in page
    assert "#bot-mark" in page
    assert "(bot)" not in page


@pytest.mark.slow
def test_an_older_games_bots_stay_as_they_were_until_a_rematch(ada):
    game = matching.play_bots(user=ada.user, suspect="plum", bots=5)
    for model in (Seat, Member):
        model.objects.update(rival="")
    Game.objects.update(talk=None)
    turns.act(game_id=game.id, user=ada.user, version=game.version, action={"type": "roll"})
    assert "Mustard (bot)" in ada.read(game.get_absolute_url())
    view = ada.api(f"games/{game.id}").json()
    assert ([seat["rival"] for seat in view["seats"]], view["remarks"]) == ([None] * 6, [])
    turns.end(game_id=game.id, ending=Ending.ABORTED, actor="staff")
    lobby = rematches.rematch(access=game_access(game_id=game.id, user=ada.user))
    assert len({member.rival for member in lobby.members.exclude(bot="")} & set(RIVALS)) == 5
    assert "Mustard (bot)" in ada.read(f"{game.get_absolute_url()}replay/")


def seated(game):
    mine = game.seats.get(bot="")
    assert game.waiting_for == mine.suspect, "the person goes first"
    return mine.suspect, {seat.rival for seat in game.seats.exclude(bot="")}


@pytest.mark.slow
def test_play_now_never_has_the_same_suspect_rival_or_story_twice_running(ada):
    games = [matching.play_bots(user=ada.user) for _ in range(4)]
    assert [game.story for game in games] == [0, 1, 2, 3]
    tables = list(map(seated, games))
    for (suspect, met), (next_suspect, met_next) in pairwise(tables):
        assert suspect != next_suspect
        assert not met & met_next


def test_play_now_keeps_a_chosen_suspect_and_rival(ada):
    ada.client.post("/lobbies/bots/", {"suspect": "green", "rival": "crumble"})
    ada.client.post("/lobbies/bots/")
    for game in Game.objects.all():
        suspect, met = seated(game)
        assert (suspect, "crumble" in met) == ("green", True)
    ada.client.post("/lobbies/bots/", {"edition": "junior", "rival": "any"})
    suspect, met = seated(Game.objects.get(edition="junior"))
    assert "crumble" not in met


def beat(player, rival, level, *, won=True):
    game = matching.play_bots(user=player.user, bots=1, level=level, challenge=rival)
    winner = game.seats.get(rival="" if won else rival).suspect
    Game.objects.filter(pk=game.pk).update(ending="solved", winner=winner)


def test_the_ladder_has_who_was_beaten_at_which_level_and_offers_the_next(ada):
    def offered():
        challenge = rivals.ladder(ada.user).next
        return challenge.rival.id, challenge.level

    beat(ada, "scoop", "easy", won=False)
    assert offered() == ("scoop", "easy")
    beat(ada, "scoop", "easy")
    assert offered() == ("crumble", "easy")
    beat(ada, "umbra", "medium")
    assert offered() == ("scoop", "medium")
    rows = rivals.ladder(ada.user).rows
    beaten = [(rival.id, level) for rival, levels in rows for level in levels if levels[level]]
    assert beaten == [("scoop", "easy"), ("umbra", "medium")]


@pytest.mark.slow
def test_a_challenge_is_offered_to_the_profiles_owner_and_is_for_one_game(ada, bo, guest):
    offer = 'name="challenge" value="scoop"'
    assert offer in ada.page("/players/Ada/")
    assert offer in guest.page(guest.user.get_absolute_url())
    assert offer not in bo.page("/players/Ada/")
    for form in ({"challenge": "scoop", "level": "medium"}, {}):
        ada.client.post("/lobbies/bots/", form)
    met = [seated(game)[1] for game in Game.objects.order_by("story")]
    assert ["scoop" in each for each in met] == [True, False]
