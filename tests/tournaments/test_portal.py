"""Lists, profiles, moderation, sanctions, and a person's data."""

import pytest
from django.test import Client

from accounts.models import User
from cluedo_site.operations import worker
from games.models import Game
from moderation.models import Case, Entry
from tests.support.calendar import DAY
from tests.support.site import refusal, words
from tests.support.tournaments import Cup, win


def test_a_public_one_is_listed_and_needs_an_account(eve, ada, bo, guest):
    cup = Cup(eve, visibility="public", name="Open Cup")
    Cup(eve, [ada], name="Our Cup")
    listed = words(Client().get("/tournaments/").text)
    assert ("Open Cup" in listed, "Our Cup" in listed) == (True, False)
    assert "Our Cup" in ada.read("/")
    assert "Sign in to enter" in Client().get(cup.url).text
    assert ada.api(cup.path).json()["code"] is None
    assert ada.api(f"{cup.path}/join", {}).json()["code"] == cup.row.code
    assert refusal(guest.api(f"{cup.path}/join", {})) == (403, "needs_account")
    assert "Sign up to join" in cup.enter_guest("Gramps").text
    eve.relate(bo, "block")
    assert "Open Cup" not in bo.read("/tournaments/")
    assert refusal(bo.api(f"{cup.path}/join", {"code": cup.row.code})) == (403, "unwelcome")


@pytest.mark.slow
def test_voiding_a_game_corrects_the_standings_and_the_podiums_on_profiles(eve, trio, ada, max_):
    cup = Cup(eve, trio, visibility="public", round_count=2)
    private = Cup(eve, trio, round_count=1, name="Our Cup")
    win(*private.start(), ada)
    games = []
    for winner in (ada, trio[1]):
        games += cup.start()
        trio[2].api(f"games/{games[-1]}/actions", {"version": 1, "type": "resign"})
        win(games[-1], winner)
        cup.described()
    assert private.points()["Ada"] == 10
    assert cup.points() == {"Ada": 13, "Bo": 13, "Cy": 0}
    profile = eve.read("/players/Ada/")
    assert ("First place" in profile, "Our Cup" in profile) == (True, False)
    for action, points, place in (("void", 6, "Second place"), ("restore", 13, "First place")):
        form = {"action": action, "seconds": 60, "reason": "Shared cards"}
        assert max_.client.post(f"/moderation/games/{games[0]}/", form).status_code == 302
        assert cup.points()["Ada"] == points
        assert place in eve.read("/players/Ada/")


def test_a_moderator_finds_renames_and_stops_one_whose_name_is_reported(eve, trio, ada, max_, meg):
    cup = Cup(eve, [*trio, meg], name="Rude Cup", visibility="public")
    page = f"/moderation/tournaments/{cup.id}/"
    ada.report("tournament", cup.id)
    case = max_.page(Case.objects.get(accused=eve.user).get_absolute_url())
    assert "Rude Cup" in case
    assert page in case
    assert page in max_.page("/moderation/games/", status="tournaments", q="rude")
    form = {"action": "rename_tournament", "name": "Cup", "reason": "Rude"}
    assert meg.client.post(page, form).status_code == 403
    max_.client.post(page, form)
    assert "your tournament to “Cup”" in eve.read("/notices/")
    details = {"round_count": 3, "round_minutes": 40, "turn_seconds": 120, "table_size": 4}
    again = eve.client.post(f"{cup.url}settings/", {"name": "Rude Cup", **details})
    assert "A moderator chose this name" in again.text
    cup.start()
    max_.client.post(page, {**form, "action": "stop_tournament"})
    assert set(cup.points().values()) == {3}
    assert (cup.row.status, Game.objects.get().ending) == ("finished", "aborted")
    assert cup.id not in Client().get("/tournaments/").text
    assert refusal(cup.do("again")) == (409, "stopped_by_staff")
    assert Entry.objects.filter(place=cup.id).count() == 2


def test_nobody_under_a_bar_or_worse_is_seated_and_no_bot_takes_their_place(
    eve, trio, person, olive
):
    barred, suspended, banned = more = [person(name) for name in ("Bart", "Sue", "Ben")]
    cup = Cup(eve, [*trio, *more], edition="classic", table_size=6)
    cup.start()
    for each, kind in zip(more, ("bar", "suspension", "ban"), strict=True):
        olive.sanction(each, kind)
    assert [each.user.seats.get().out for each in (barred, suspended, banned)] == [
        False,
        False,
        True,
    ]
    assert not suspended.user.seats.get().minded
    cup.do("end_round", round=1)
    cup.described()
    cup.start()
    assert sorted(cup.described()["rounds"][1]["tables"][0]["players"]) == ["Ada", "Bo", "Cy"]


def test_a_guests_name_that_is_reset_leaves_the_standings(eve, olive):
    cup = Cup(eve)
    rude = cup.enter_guest("Rudeboy")
    olive.sanction(rude, "name_reset")
    assert "Rudeboy" not in eve.page(cup.url)
    assert "has taken that name away" in cup.enter_guest("Rudeboy").text


def test_export_and_deletion(eve, trio, ada, bo):
    cup = Cup(eve, trio, name="Eve’s Cup")
    (game,) = cup.start()
    win(game, ada)
    before = list(cup.points().values())
    (entry,) = ada.api("me/export").json()["tournament_entries"]
    assert [(each["game"], each["outcome"]) for each in entry["games"]] == [(game, "won")]
    assert eve.api("me/export").json()["tournaments_organised"][0]["name"] == "Eve’s Cup"
    ada.delete_account()
    eve.delete_account()
    left = bo.api(cup.path).json()
    assert (left["status"], left["name"], left["standings"][0]["name"]) == ("finished", "", "")
    assert [row["points"] for row in left["standings"]] == before
    assert "Someone" in bo.read(cup.url)


def test_a_guest_is_cleared_away_only_after_the_end_and_their_name_stays(calendar, eve, ada, bo):
    cup = Cup(eve, [ada, bo], round_count=1)
    gran = cup.enter_guest("Gran")
    calendar.set(calendar.now + 40 * DAY)
    worker.clear_old()
    win(*cup.start(), gran)
    calendar.work()
    worker.clear_old()
    assert not User.objects.filter(pk=gran.user.pk).exists()
    assert cup.points()["Gran"] == 10
