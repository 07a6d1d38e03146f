"""The pages of an entrant, the organiser and the projector."""

import csv
import re

import pytest
from django.test import Client

from accounts.models import SitePolicy, User
from accounts.services import guests
from games.identifiers import show_code
from games.rules import EDITIONS
from tests.support.site import HTMX, PASSWORD, refusal, scan, words
from tests.support.tournaments import Cup, win
from tournaments import lengths
from tournaments.models import Tournament


@pytest.mark.slow
def test_a_link_and_a_name_enter_a_guest_whose_page_then_follows_the_rounds(eve, ada, bo):
    SitePolicy.objects.create(pk=1, signup="invitation")
    cup = Cup(eve, [ada, bo])
    link = f"/join/{cup.row.code}/"
    assert scan(eve.page(cup.url)).endswith(link)
    assert Client().get("/join/", {"code": show_code(cup.row.code).lower()}).url == link
    assert "has that name" in cup.enter_guest("ADA").text
    gran = cup.enter_guest("Gran")
    assert "You are in!" in gran.read(cup.url)
    assert gran.client.get(link).url == cup.url
    (game,) = cup.start()
    assert gran.ask(f"{cup.url}updates/").headers["HX-Redirect"] == f"/games/{game}/"
    # As it must for someone who comes back to the standings just as the round starts.
    assert gran.client.get(cup.url, follow=True).redirect_chain == [(f"/games/{game}/", 302)]
    assert "Go to table 1" in gran.read(cup.url)
    assert "HX-Redirect" not in gran.ask(f"{cup.url}updates/").headers
    win(game, ada)
    ending = gran.page(f"/games/{game}/")
    assert re.search(f'id="go-back" href="{cup.url}"', ending)
    assert "do-rematch" not in ending
    page = gran.read(cup.url)
    assert re.search(
        r"You get 3 for each player you beat, and 1.5 for .* \d+ answers fitted the clues", page
    )
    assert "You won, and a win is worth 10." in ada.read(cup.url)
    (following,) = cup.start()
    seat = gran.user.seats.get(game=game).suspect
    moved_on = gran.ask(f"/games/{game}/updates/", seat=seat, game=1)
    assert moved_on.headers["HX-Redirect"] == f"/games/{following}/"


@pytest.mark.slow
def test_those_who_are_not_there_are_left_out_unless_they_are_ticked(eve, trio, max_, meg):
    cup = Cup(eve, [*trio, max_, meg])
    for each in trio:
        each.page(cup.url)
    assert re.search("get a seat anyway. Max Meg", eve.read(cup.url))
    cup.do("start", round=1, seat=cup.entry(meg).pk)
    assert sorted(cup.described()["rounds"][0]["tables"][0]["players"]) == [
        "Ada",
        "Bo",
        "Cy",
        "Meg",
    ]
    assert "Table 1 Turn 1" in eve.read(cup.url)
    assert "This round began without you" in max_.read(cup.url)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(("length", "minutes"), [("hour", 60), ("evening", 150)])
def test_a_preset_fits_its_time_even_if_every_round_runs_out(eve, edition, length, minutes):
    eve.client.post("/tournaments/new/", {"name": "Cup", "edition": edition, "length": length})
    tournament = Tournament.objects.get()
    assert 0 < lengths.estimate(tournament).least < lengths.estimate(tournament).most <= minutes
    assert not tournament.chat


def test_the_organiser_can_seat_all_who_are_away_at_once(eve, trio):
    cup = Cup(eve, trio)
    assert refusal(cup.do("start", round=1)) == (409, "too_few_players")
    cup.do("start_with_all", round=1)
    assert len(cup.games) == 1


def test_the_estimate_follows_the_details(eve):
    form = {"name": "League", "edition": "classic", "length": "league", "public": "on"}
    url = eve.client.post("/tournaments/new/", form).url
    assert "About 8 turns each in a round. Allow up to 128 days in all." in eve.read(url)
    cup = Cup(eve, edition="classic", rules={"dice": 2})
    assert "from 1 hour 20 minutes to 2 hours 15 minutes. A game takes about 26" in eve.read(
        cup.url
    )
    form = {"name": "Short", "round_count": 2, "round_minutes": 10, "turn_seconds": 60}
    assert eve.client.post(f"{cup.url}settings/", {**form, "table_size": 3}).url == cup.url
    assert "So the clock will stop many games" in eve.read(cup.url)


def test_chat_goes_off_at_every_table_at_once(eve, trio, ada):
    cup = Cup(eve, trio)
    (game,) = cup.start()
    cup.do("chat_off")
    lobby = ada.user.seats.get().game.lobby_id
    assert refusal(ada.post(f"/lobbies/{lobby}/chat/", text="Hi")) == (403, "chat_off")
    assert 'id="tab-chat"' not in ada.page(f"/games/{game}/")


def test_a_removed_entrant_cannot_write_to_their_table_until_they_are_let_back(eve, trio, ada, bo):
    cup = Cup(eve, trio)
    (game,) = cup.start()
    chat = f"/lobbies/{ada.user.seats.get().game.lobby_id}/chat/"
    cup.do("remove", entrant=cup.entry(ada).pk)
    assert refusal(ada.post(chat, text="Boo"))[1] == "not_seated"
    assert 'id="chat-text"' not in ada.page(f"/games/{game}/")
    assert bo.post(chat, text="Bye").status_code < 300
    cup.do("let_back", entrant=cup.entry(ada).pk)
    assert ada.post(chat, text="Sorry").status_code < 300


def test_a_removed_guest_resigns_and_the_link_that_they_know_ends(eve, trio):
    cup = Cup(eve, trio)
    gran, link = cup.enter_guest("Gran"), f"/join/{cup.row.code}/"
    cup.start()
    cup.do("remove", entrant=cup.entry(gran).pk)
    assert gran.user.seats.get().out
    assert Client().get(link).status_code == 404
    assert "has taken you out" in gran.client.get(cup.url).text
    assert gran.client.post(f"/join/{cup.row.code}/", {"name": "Gran"}).status_code == 403
    cup.do("let_back", entrant=cup.entry(gran).pk)
    assert cup.entry(gran).is_in


def test_names_stay_text_in_the_standings_file(eve, trio, ada):
    cup = Cup(eve, trio, round_count=1)
    User.objects.filter(pk=ada.user.pk).update(username="=1+1")
    win(*cup.start(), ada)
    rows = list(csv.reader(eve.page(f"{cup.url}csv/").removeprefix("\ufeff").splitlines()))
    assert rows[0] == ["Place", "Name", "Points", "Wins", "Opponents’ points", "Round 1"]
    assert rows[1] == ["1", "'=1+1", "10", "1", "1.5", "10"]


@pytest.mark.slow
def test_the_projector_follows_a_tournament_to_its_podium_and_on_to_the_next(eve, trio, ada, cy):
    cup, room = Cup(eve, trio, round_count=1), Client()
    cup.do("show")
    code = re.search(r'id="screen-code">([\w-]+)', eve.page(cup.url))[1]
    url = room.post("/tv/", {"code": code}).url
    assert room.post("/tv/", {"code": code}).status_code == 404
    assert scan(room.get(url).text).endswith(f"/join/{cup.row.code}/")
    (game,) = cup.start()
    assert "data-counts-down" in room.get(url).text
    cy.api(f"{cup.path}/leave", {})
    win(game, ada)
    cup.described()
    assert "Ada 1 Points: 10 Bo 2 Points: 3" in words(room.get(url).text)
    again = cup.do("again").headers["HX-Redirect"]
    assert cup.do("again").headers["HX-Redirect"] == again
    assert ada.ask(f"{cup.url}updates/").headers["HX-Redirect"] == again
    assert "HX-Redirect" not in cy.ask(f"{cup.url}updates/").headers
    assert "HX-Refresh" in room.get(f"{url}updates/", {"showing": cup.id}, headers=HTMX).headers
    assert "2 players Ada Bo" in words(room.get(url).text)
    eve.post(f"{again}organise/", do="stop_showing")
    assert room.get(url).status_code == 404


def test_a_guest_keeps_their_entry_on_signing_up_or_in(eve, trio, max_):
    cup = Cup(eve, trio)
    gran, gramps = cup.enter_guest("Gran"), cup.enter_guest("Gramps")
    form = {"username": "Edith", "password1": PASSWORD, "password2": PASSWORD}
    assert gran.client.post("/accounts/signup/", form).status_code == 302
    max_.set_password()
    form = {"login": "Max", "password": PASSWORD}
    assert gramps.client.post("/accounts/login/", form).status_code == 302
    assert list(cup.points()) == ["Ada", "Bo", "Cy", "Edith", "Max"]


def test_an_account_keeps_its_name_beside_a_guest_who_had_it_first(eve, ada):
    cup = Cup(eve)
    cup.enter_guest("Ada")
    cup.enter(ada)
    assert list(cup.points()) == ["Ada 2", "Ada"]


def test_the_largest_tournament_can_be_all_guests_at_one_address():
    assert guests._NEW_GUESTS.times > Tournament.MAX_ENTRANTS


def test_wrong_codes_have_one_limit_with_those_of_tables(eve, monkeypatch):
    cup = Cup(eve)
    monkeypatch.setattr("core.rate_limits.RateLimit.reached", lambda limit, who: True)
    assert Client().get(f"/join/{cup.row.code}/").status_code == 429
