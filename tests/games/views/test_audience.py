"""Those for whom there is no seat: coming in, the notebook, the guess, and being sent out."""

import pytest
from django.test import Client

from accounts.models import Signup, SitePolicy, User
from accounts.services import guests
from cluedo_site.personal_data import services as personal_data
from games.models import Actor, AudienceMember, Game, Guess, Lobby
from games.rules import Ending
from games.selectors.change_markers import Viewer, read_markers
from games.services.lobbies import audience, lobbies
from games.services.play import turns
from tests.support.calendar import DAY, HOUR
from tests.support.site import classic_game, gather, refusal, sit_as_guest, words

pytestmark = pytest.mark.both_databases

RIGHT = {"suspect": "plum", "weapon": "wrench", "room": "study"}
WRONG = {**RIGHT, "room": "hall"}


@pytest.fixture
def game(trio):
    return classic_game(trio)


@pytest.fixture
def gran(game):
    return sit_as_guest(game.lobby, "Gran")


def admit(game, *people):
    for person in people:
        audience.join(lobby_id=game.lobby.id, user=person.user, code=game.lobby.code)


def path(game, rest=""):
    return f"/lobbies/{game.lobby.id}/audience/{rest}"


def status(person, game):
    return person.client.get(game.url).status_code


def fill_with_bots(lobby):
    while lobby.members.count() < lobby.definition.max_seats:
        lobbies.add_bot(lobby_id=lobby.id, host=lobby.host, level="easy")


def test_a_full_table_has_its_audience_wait_and_then_shows_it_the_game(ada, client):
    lobby = gather([ada])
    fill_with_bots(lobby)
    assert (
        "Every seat is taken, but you can join the audience"
        in client.get(f"/join/{lobby.code}/").text
    )
    gran, waiting = sit_as_guest(lobby, "Gran", client), f"/lobbies/{lobby.id}/audience/"
    assert "You are in the audience" in gran.read(waiting)
    assert "take-seat" not in gran.page(waiting)
    assert "The audience 1" in ada.read(lobby.get_absolute_url())
    assert gran.client.get(lobby.get_absolute_url()).status_code == 404
    game = lobbies.start(lobby_id=lobby.id, host=ada.user)
    assert gran.ask(f"{waiting}updates/").headers["HX-Redirect"] == game.get_absolute_url()
    assert "Make your guess" in gran.read(game.get_absolute_url())


@pytest.mark.parametrize("most", [2, pytest.param(40, marks=pytest.mark.slow)])
def test_a_whole_audience_comes_from_one_address_and_no_more(game, settings, monkeypatch, most):
    if most < 40:
        monkeypatch.setattr(AudienceMember, "MAX_PER_TABLE", most)
    assert settings.RATE_LIMITS
    SitePolicy.objects.update_or_create(pk=1, defaults={"signup": Signup.INVITATION})
    for n in range(most):
        assert sit_as_guest(game.lobby, f"Fan {n + 20}").user.audiences.exists()
    late = words(sit_as_guest(game.lobby, "Late").text)
    assert "The audience is full too" in late
    assert not User.objects.filter(guest_name="Late").exists()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["gran", " ADA "])
def test_a_name_is_nobody_elses_there(game, gran, name):
    assert "has that name" in sit_as_guest(game.lobby, name).text


@pytest.mark.slow
def test_a_second_tap_or_visit_takes_no_second_place(game, gran):
    assert gran.client.post(f"/join/{game.lobby.code}/", {"name": "Gran"}).url == path(game)
    assert "Go on watching" in gran.read(f"/join/{game.lobby.code}/")
    assert AudienceMember.objects.count() == 1
    assert f'href="{path(game)}"' in gran.page("/")


def test_a_lost_seat_can_be_asked_for_before_and_after_joining_the_audience(ada, bo, guest, client):
    game = classic_game([ada, bo, guest])
    invitation = f"/join/{game.lobby.code}/"
    assert all(
        said in words(client.get(invitation).text) for said in ("I am Gran", "Join the audience")
    )
    assert "I am Gran" in words(sit_as_guest(game.lobby, "Gran", client).text)
    again = sit_as_guest(game.lobby, "Granny", client)
    assert "I am Gran" in again.read(invitation)
    client.post(f"{invitation}seat/", {"seat": "white"})
    for player in (ada, bo):
        player.post(f"{game.url}seat/vote/", request=game.row.seat_requests.get().pk, agree="yes")
    assert "My cards" in client.get(f"{invitation}seat/", follow=True).text
    assert "The audience 0" in ada.read(game.url)


def test_a_rated_or_public_table_takes_only_accounts(trio, eve):
    game = classic_game(trio, visibility="public")
    assert "Sign up to join" in sit_as_guest(game.lobby, "Gran").text
    assert eve.client.post(f"/join/{game.lobby.code}/").url == path(game)


def test_a_game_from_before_audiences_has_none_and_its_rematch_has(game, ada, bo, eve):
    Game.objects.update(admits_audience=False)
    assert "already begun" in sit_as_guest(game.lobby, "Gran").text
    assert eve.client.post(f"/join/{game.lobby.code}/").status_code == 409
    assert "The audience" not in ada.read(game.url)
    game.accuse()
    for player in (ada, bo):
        player.post(f"{game.url}rematch/")
    lobbies.start(lobby_id=game.lobby.id, host=ada.user)
    admit(game, eve)
    assert eve.client.get(path(game), follow=True).status_code == 200
    assert status(eve, game) == 404


def test_a_finished_table_lets_people_in_for_an_hour(calendar, game):
    game.accuse()
    assert status(sit_as_guest(game.lobby, "Gran"), game) == 200
    calendar.wait(HOUR)
    assert "If they play again" in sit_as_guest(game.lobby, "Late").text


@pytest.mark.parametrize(
    ("allowed", "levels"),
    [("paper", ["paper"]), ("recorded", ["paper", "recorded"]), ("solver", ["paper", "recorded"])],
)
def test_the_notebook_has_the_tables_help_and_never_the_solver(trio, eve, allowed, levels):
    game = classic_game(trio, help=allowed)
    admit(game, eve)
    game.suggest("green", "rope")
    assert (eve.post(f"{game.url}notes/", cell="plum:white", pen="maybe")).status_code == 200
    page = eve.page(game.url)
    assert "mark-maybe" in page.partition('"plum:white"')[2][:300]
    written = "<i " in page.partition('"green:mustard"')[2].partition("</button>")[0]
    assert written == (allowed != "paper")
    assert '<div id="odds" class="secret"></div>' in page
    assert eve.post(f"{game.url}notes/", cell="rope:envelope", pen="why").status_code == 403
    for level in ("paper", "recorded", "solver"):
        answer = eve.post(f"{game.url}notes/settings/", help=level)
        assert (answer.status_code == 200, f'id="help-{level}"' in page) == (level in levels,) * 2


def test_they_neither_read_nor_write_the_chat_nor_play(game, ada, gran):
    chat = f"/lobbies/{game.lobby.id}/chat/"
    ada.post(chat, text="Psst")
    assert gran.post(chat, text="Hello").status_code == 404
    for page in (gran.page(game.url), gran.ask(f"{game.url}updates/", seat="", chat=0).text):
        assert not any(each in page for each in ("Psst", "tab-chat", game.lobby.code))
    assert gran.post(f"{game.url}actions/", type="resign").status_code == 403
    assert gran.post(f"{game.url}notes/settings/", automatic="yes").status_code == 403


def test_there_is_one_guess_and_only_while_the_game_runs(game, gran, eve, ada):
    guess = f"{game.url}guess/"
    admit(game, eve)
    assert refusal(gran.post(guess, **{**WRONG, "room": "rope"})) == (422, "unknown_id")
    assert [gran.post(guess, **WRONG).status_code for _ in range(2)] == [200, 200]
    gran.post(path(game, "leave/"))
    assert status(gran, game) == 404
    admit(game, gran)
    assert refusal(gran.post(guess, **RIGHT)) == (409, "already_guessed")
    assert refusal(ada.post(guess, **RIGHT)) == (403, "not_in_audience")
    game.accuse()
    assert refusal(eve.post(guess, **RIGHT)) == (409, "game_over")
    assert Guess.objects.get().cards == list(WRONG.values())


@pytest.mark.slow
def test_the_ending_names_who_was_right_and_who_first(game, gran, eve, ada, person):
    mo, screen = person("Mo"), ada.api(f"lobbies/{game.lobby.id}/screen", {}).json()["url"]
    admit(game, eve, mo)
    for who, cards in ((mo, WRONG), (eve, RIGHT), (gran, RIGHT)):
        who.client.post(f"{game.url}guess/", cards)
    game.accuse()
    told = "Eve was the first to guess right. Also right: Gran Right guesses: 2 of 3."
    for page in (ada.read(game.url), mo.read(game.url), words(Client().get(screen).text)):
        assert told in page
    assert "You guessed right!" in gran.read(game.url)
    assert "not quite right" in mo.read(game.url)
    mo.relate(eve, "block")
    assert "Eve was" not in mo.read(game.url)


def test_only_the_host_removes_someone_and_a_guests_link_then_ends(game, gran, ada, bo):
    gran.post(f"{game.url}guess/", **RIGHT)
    member = {"remove": AudienceMember.objects.get().pk}
    assert ("Gran" in bo.read(game.url), "remove-watcher" in bo.page(game.url)) == (True, False)
    assert refusal(bo.post(path(game, "control/"), **member)) == (403, "not_host")
    ada.post(path(game, "control/"), **member)
    assert "The host removed you" in gran.client.get(game.url).text
    assert Client().get(f"/join/{game.lobby.code}/").status_code == 404
    game.accuse()
    assert "Gran" not in ada.read(game.url)


def test_an_account_that_was_removed_needs_a_new_invitation(game, eve, ada):
    admit(game, eve)
    ada.post(path(game, "control/"), remove=AudienceMember.objects.get().pk)
    assert eve.client.post(f"/join/{game.lobby.code}/").status_code == status(eve, game) == 403


def test_turning_the_audience_off_shuts_it_out_until_it_is_turned_on(game, gran, ada):
    ada.post(path(game, "control/"), allowed="no")
    assert "has no audience just now" in gran.client.get(game.url).text
    assert gran.post(f"{game.url}guess/", **RIGHT).status_code == 403
    assert "already begun" in sit_as_guest(game.lobby, "Late").text
    ada.post(path(game, "control/"), allowed="yes")
    assert status(gran, game) == 200


def test_a_heartbeat_notices_who_comes_and_goes(game, ada, eve):
    player, watcher = Viewer(game.id, ada.user.pk, True), Viewer(game.id, eve.user.pk, False, True)
    empty = read_markers([player, watcher])
    admit(game, eve)
    joined = read_markers([player, watcher])
    assert (list(empty), list(joined)) == ([player], [player, watcher])
    assert joined[player] != empty[player]
    ada.post(path(game, "control/"), allowed="no")
    assert list(read_markers([watcher])) == []


@pytest.mark.parametrize("by_a_player", [True, False])
def test_a_block_either_way_ends_a_stay_and_keeps_them_out(game, bo, eve, ada, by_a_player):
    admit(game, eve)
    (bo if by_a_player else eve).relate(eve if by_a_player else bo, "block")
    assert status(eve, game) == 404
    assert eve.client.post(f"/join/{game.lobby.code}/").status_code == 403
    assert "The audience 0" in ada.read(game.url)


def test_someone_who_sits_down_is_not_watched_by_those_whom_they_block(game, ada, eve, person):
    mo = person("Mo")
    admit(game, eve)
    mo.relate(eve, "block")
    game.accuse()
    ada.post(f"{game.url}rematch/")
    mo.client.post(f"/join/{game.lobby.code}/")
    assert eve.client.get(path(game)).status_code == 404


@pytest.mark.parametrize("kind", ["bar", "suspension", "ban"])
def test_a_sanction_ends_a_stay_and_a_guests_link(game, gran, olive, ada, kind):
    olive.sanction(gran, kind, seconds="" if kind == "ban" else 86400)
    assert status(gran, game) != 200
    assert "The audience 0" in ada.read(game.url)
    assert Client().get(f"/join/{game.lobby.code}/").status_code == 404


def test_a_name_that_staff_reset_goes_from_the_audience_too(game, gran, olive, ada):
    olive.sanction(gran, "name_reset")
    assert "Gran" not in ada.read(game.url)


@pytest.mark.slow
def test_the_rematch_offers_a_free_seat_and_takes_the_rest_along(game, gran, eve, ada, bo):
    admit(game, eve)
    game.accuse()
    assert "take-seat" not in gran.page(game.url)
    assert refusal(gran.post(path(game, "sit/"))) == (409, "lobby_closed")
    ada.post(f"{game.url}rematch/")
    assert "take-seat" in gran.page(game.url)
    for _tap in range(2):
        assert gran.post(path(game, "sit/")).headers["HX-Redirect"] == game.lobby.get_absolute_url()
    assert "The audience 1" in ada.read(game.lobby.get_absolute_url())
    fill_with_bots(Lobby.objects.get())
    assert "take-seat" not in eve.page(game.url)
    assert refusal(eve.post(path(game, "sit/"))) == (409, "lobby_full")
    assert "Join the audience" in bo.read(game.url)
    again = lobbies.start(lobby_id=game.lobby.id, host=ada.user)
    assert eve.ask(f"{game.url}updates/", seat="").headers["HX-Redirect"] == path(game)
    assert eve.client.get(path(game)).url == again.get_absolute_url()
    assert status(gran, game) == 200


def test_someone_alone_with_bots_offers_the_audience_a_seat_before_playing_again(ada, eve):
    lobby = gather([ada], "junior")
    lobbies.add_bot(lobby_id=lobby.id, host=ada.user, level="easy")
    game = lobbies.start(lobby_id=lobby.id, host=ada.user)
    url = game.get_absolute_url()
    eve.client.post(f"/join/{lobby.code}/")
    assert 'class="tile"' in eve.ask(f"{url}guess/").text
    turns.end(game_id=game.id, ending=Ending.ABANDONED, actor=Actor.STAFF)
    assert 'name="deal"' not in ada.page(url)
    eve.post(f"/lobbies/{lobby.id}/audience/leave/")
    assert 'name="deal"' in ada.page(url)


def test_a_stay_and_a_guess_are_exported_and_deleted(game, eve):
    admit(game, eve)
    eve.post(f"{game.url}guess/", **RIGHT)
    export = eve.api("me/export").json()
    assert export["audiences"][0]["lobby"] == game.lobby.id
    assert export["guesses"][0]["cards"] == list(RIGHT.values())
    eve.delete_account()
    assert (AudienceMember.objects.count(), Guess.objects.count()) == (0, 0)


@pytest.mark.slow
def test_a_guest_who_is_cleared_away_stays_in_the_ending(calendar, game, gran, ada):
    gran.post(f"{game.url}guess/", **RIGHT)
    game.accuse()
    assert any("audience" in line for check in guests.LEFT_BEHIND for line in check(gran.user))
    calendar.wait(100 * DAY)
    personal_data.delete_absent_guests()
    assert not User.objects.filter(pk=gran.user.pk).exists()
    ada.client.force_login(ada.user)
    page = ada.read(game.url)
    assert "Gran was the first to guess right" in page
    assert "The audience 0" in page
