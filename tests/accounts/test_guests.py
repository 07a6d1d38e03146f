import re
from dataclasses import replace

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import SitePolicy, User
from accounts.services import guests
from cluedo_site.operations import worker
from games.models import Game, Lobby
from games.services.lobbies import guest_seats, lobbies
from tests.support.calendar import DAY, MINUTE
from tests.support.site import PASSWORD, classic_game, gather, refusal, sit_as_guest, words

pytestmark = pytest.mark.both_databases

NEW_ACCOUNT = {"username": "Grandma", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def lobby(ada):
    return gather([ada])


@pytest.fixture
def gran(lobby):
    return sit_as_guest(lobby, "  Gran ")


def seats(person, lobby):
    return [(s["name"], s["guest"]) for s in person.api(f"lobbies/{lobby.id}").json()["seats"]]


def set_policy(**values):
    SitePolicy.objects.update_or_create(pk=1, defaults=values)


def link_of(guest):
    page = guest.client.post("/accounts/guest-link/").text
    return re.search(r"/accounts/guest-link/[\w-]+/", page)[0]


@pytest.mark.slow
def test_a_name_and_one_button_seat_a_guest_who_is_marked_as_one(ada, lobby, client):
    page = client.get(f"/join/{lobby.code}/").text
    assert re.findall(r'<input type="text" name="(\w+)"', page) == ["name"]
    assert words(page).index("detective game") < words(page).index("The rules at this table")
    assert User.objects.count() == 1
    gran = sit_as_guest(lobby, "Gran", client)
    assert seats(ada, lobby) == [("Ada", False), ("Gran", True)]
    assert "Gran guest" in ada.read(lobby.get_absolute_url())
    game = lobbies.start(lobby_id=lobby.id, host=ada.user)
    seat = ada.api(f"games/{game.id}").json()["seats"][1]
    assert (seat["name"], seat["guest"]) == ("Gran", True)
    assert gran.post(f"/games/{game.id}/notes/", cell="rope:envelope").status_code == 200
    gran.post(f"/lobbies/{lobby.id}/chat/", text="Hello")
    assert "Gran Hello" in ada.read(game.get_absolute_url())
    gran.post(f"/games/{game.id}/actions/", type="resign")
    assert "Keep my games" in gran.read(game.get_absolute_url())
    assert "Step 1 of 2" in gran.read(f"/games/{game.id}/replay/")


def test_one_tap_on_the_landing_page_starts_a_game(client, db):
    assert 'id="play-now"' in client.get("/").text
    assert not User.objects.exists()
    assert "Your move: roll" in client.post("/lobbies/bots/", follow=True).text
    assert get_user(client).is_guest
    assert Game.objects.get().house_rules.dice == 2


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("Admin", "mistaken for"),
        ("A dolt", "not allow"),
        ("АDА", "has that name"),
        (" ", "required"),
    ],
)
def test_a_name_that_will_not_do_is_explained_and_creates_nobody(lobby, name, why):
    set_policy(words="dolt")
    assert why in words(sit_as_guest(lobby, name).text)
    assert User.objects.count() == 1


def test_a_guests_name_reserves_nothing(ada, bo, lobby, gran, person):
    assert sit_as_guest(gather([bo]), "Gran").user.name == "Gran"
    assert sit_as_guest(gather([bo]), "Ada").user.name == "Ada"
    person("GRAN").api(f"lobbies/{lobby.id}/join", {"code": lobby.code})
    assert seats(ada, lobby) == [("Ada", False), ("Gran 2", True), ("GRAN", False)]


def test_guests_and_public_or_rated_tables_never_meet(ada, bo, lobby, gran):
    for change in ({"visibility": "public"}, {"rated": True}):
        assert refusal(ada.api(f"lobbies/{lobby.id}/settings", change)) == (409, "guests_seated")
        theirs = gather([bo], **change)
        assert "Sign up to join" in sit_as_guest(theirs, "Gran", gran.client).text
        assert "Sign up to join" in sit_as_guest(theirs, "Pop").text
        assert theirs.members.count() == 1
    assert refusal(gran.post("/lobbies/new/", visibility="public")) == (403, "needs_account")


def test_a_guest_cannot_be_befriended_or_found_but_can_be_blocked(ada, gran):
    path = gran.user.get_absolute_url()
    assert refusal(ada.post(f"{path}relate/", change="befriend")) == (403, "blocked")
    assert path not in ada.page("/players/", name="Gran")
    assert "This is a guest" in ada.read(path)
    ada.post(f"{path}relate/", change="block")
    assert gran.client.get(Lobby.objects.get().get_absolute_url()).status_code == 403


def test_a_guest_who_comes_to_be_host_runs_the_table(ada, lobby, gran):
    url = lobby.get_absolute_url()
    ada.post(f"{url}leave/")
    gran.post(f"{url}settings/", edition="modern")
    gran.post(f"{url}bots/", level="easy")
    gran.post(f"{url}screen/", do="begin")
    assert "Stop showing it" in gran.read(url)
    gran.post(f"{url}start/")
    assert Game.objects.get().edition == "modern"


def test_keeping_my_games_keeps_the_seat_and_ends_every_other_way_in(ada, lobby, gran):
    game, tablet = lobbies.start(lobby_id=lobby.id, host=ada.user), Client()
    tablet.post(link_of(gran), follow=True)
    link = link_of(gran)
    assert 'value="Gran"' in gran.page("/accounts/signup/")
    gran.client.post("/accounts/signup/", NEW_ACCOUNT)
    user = get_user(gran.client)
    assert (user.pk, user.name, user.is_guest) == (gran.user.pk, "Grandma", False)
    assert "You are Colonel Mustard" in gran.read(game.get_absolute_url())
    assert not get_user(tablet).is_authenticated
    assert Client().post(link).status_code == 404
    tablet.post("/accounts/login/", {"login": "grandma", "password": PASSWORD})
    assert get_user(tablet) == user


def test_signing_in_asks_before_it_loses_a_seat(bo, gran):
    bo.set_password()
    form = {"login": "Bo", "password": PASSWORD}
    assert "lose my seat" in gran.client.post("/accounts/login/", form).text
    gran.client.post("/accounts/login/", {**form, "password": "wrong", "leave_seat": "on"})
    assert get_user(gran.client) == gran.user
    gran.client.post("/accounts/login/", {**form, "leave_seat": "on"})
    assert get_user(gran.client) == bo.user


def test_the_link_to_another_device_works_once_for_ten_minutes_by_a_post(calendar, gran):
    replaced, link, tablet = link_of(gran), link_of(gran), Client()
    assert "Carry on as Gran?" in words(tablet.get(link).text)
    assert not get_user(tablet).is_authenticated
    assert tablet.post(replaced).status_code == 404
    tablet.post(link)
    assert get_user(tablet) == get_user(gran.client) == gran.user
    assert Client().post(link).status_code == 404
    late = link_of(gran)
    calendar.wait(10 * MINUTE)
    assert Client().post(late).status_code == 404


def test_nobody_else_can_open_a_guests_seat(olive, gran):
    olive.prove()
    for do in ("reset_link", "appoint"):
        answer = olive.post(f"/moderation/people/{gran.user.pk}/account/", do=do)
        assert refusal(answer) == (409, "guest")
    for command in ("token", "changepassword"):
        with pytest.raises(CommandError, match="guest"):
            call_command(command, gran.user.username)
    assert gran.client.post("/accounts/password/set/", NEW_ACCOUNT).status_code == 403


def test_a_guest_cannot_be_a_substitute(calendar, trio, gran):
    game = classic_game(trio, pace="async", turn_seconds=86400, on_timeout="skip")
    game.row.seats.filter(suspect="scarlett").update(minded=True, misses=3)
    proposal = {"kind": "substitute", "seat": "scarlett", "name": gran.user.username}
    assert refusal(trio[1].api(f"games/{game.id}/proposals", proposal)) == (
        409,
        "cannot_be_invited",
    )


@pytest.mark.parametrize(
    ("policy", "by_invitation", "by_one_tap"),
    [
        ({"signup": "invitation"}, True, False),
        ({"signup": "closed"}, False, False),
        ({"guests": False}, False, False),
    ],
)
def test_guests_follow_the_sign_up_mode_and_the_owner(lobby, policy, by_invitation, by_one_tap):
    set_policy(**policy)
    Client().post("/lobbies/bots/")
    assert Game.objects.exists() == by_one_tap
    sit_as_guest(lobby, "Gran")
    assert lobby.members.count() == User.objects.count() == 1 + by_invitation


def test_a_guest_is_reported_renamed_and_banned_like_anyone(ada, max_, lobby, gran):
    report = f"/report/profile/{gran.user.get_absolute_url().split('/')[2]}/"
    assert ada.client.post(report, {"reason": "spam"}).status_code == 302
    max_.sanction(gran, "name_reset")
    assert re.fullmatch(r"Guest \d+", seats(ada, lobby)[1][0])
    max_.sanction(gran, "ban")
    assert gran.client.get("/").url == "/accounts/standing/"
    assert lobby.members.count() == 1


def test_a_guest_exports_and_deletes(gran):
    gran.client.post("/lobbies/bots/", {"level": "expert"})
    export = gran.client.get("/accounts/data/export/").json()
    assert (export["account"]["guest_name"], export["play_now"]["level"]) == ("Gran", "expert")
    gran.client.post("/accounts/data/delete/", {"name": "gran"})
    assert not User.objects.filter(pk=gran.user.pk).exists()


@pytest.mark.slow
def test_a_guest_with_no_running_game_is_deleted_after_30_days_away(calendar, ada, lobby):
    gone, back, playing = (sit_as_guest(lobby, name) for name in ("Gone", "Back", "Playing"))
    playing.client.post("/lobbies/bots/")
    for days, left in ((29, 3), (2, 2)):
        calendar.set(calendar.now + days * DAY)
        back.page("/")
        worker.clear_old()
        assert User.objects.exclude(guest_name="").count() == left
    assert not User.objects.filter(pk=gone.user.pk).exists()


def test_thirty_guests_share_an_address_but_not_without_end(calendar, monkeypatch):
    assert guests._NEW_GUESTS.times >= 3 * 30
    monkeypatch.setattr(guests, "_NEW_GUESTS", replace(guests._NEW_GUESTS, times=2))
    monkeypatch.setattr(guest_seats, "_TABLES", replace(guest_seats._TABLES, times=3))
    clients = [Client() for _ in range(3)]
    taps = [client.post("/lobbies/bots/").status_code for client in (*clients, *clients[:2])]
    assert taps == [302, 302, 429, 302, 429]
    assert (User.objects.count(), Game.objects.count()) == (2, 3)
