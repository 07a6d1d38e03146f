import pytest

from cluedo_site.personal_data import services as personal_data
from games.models import Lobby, Rating
from games.services.play import ratings_rebuild
from moderation import sanctions
from moderation.models import Entry
from tests.games.services.clocks.test_absence import WAITING
from tests.games.services.clocks.test_clocks import BRISK
from tests.support.calendar import DAY, HOUR, MINUTE, SECOND
from tests.support.site import classic_game, gather, refusal

pytestmark = [pytest.mark.usefixtures("calendar"), pytest.mark.both_databases]


def act(staff, game, action, seconds=3600, **fields):
    form = {"action": action, "seconds": seconds, "reason": "Asked to", **fields}
    return staff.client.post(f"/moderation/games/{game.id}/", form)


@pytest.mark.slow
def test_games_are_listed_as_running_stalled_or_finished(calendar, trio, max_):
    stalled, finished = classic_game(trio), classic_game(trio)
    finished.accuse()
    calendar.wait(6 * MINUTE)
    running = classic_game(trio)

    def listed(**query):
        page = max_.page("/moderation/games/", **query)
        return [game for game in (running, stalled, finished) if game.id in page]

    assert listed() == listed(q="ADA") == [running, stalled]
    assert (listed(status="stalled"), listed(status="finished")) == ([stalled], [finished])
    assert listed(q="Eve") == []


def test_a_staff_pause_keeps_the_time_and_the_players_cannot_vote_it_away(
    calendar, trio, ada, max_
):
    game = classic_game(trio, **BRISK)
    calendar.wait(40 * SECOND)
    act(max_, game, "pause")
    assert "A moderator paused the game" in ada.read(game.url)
    assert ada.notices() == ["table_news"]
    resume = ada.api(f"games/{game.id}/proposals", {"kind": "resume"})
    assert refusal(resume) == (409, "paused_by_staff")
    act(max_, game, "add_time", 60)
    calendar.wait(30 * MINUTE)
    act(max_, game, "resume")
    assert game.row.deadline == calendar.now + 120 * SECOND


def test_added_time_ends_being_overdue(calendar, trio, bo, max_):
    game = classic_game(trio, turn_seconds=100)
    calendar.wait(HOUR)
    act(max_, game, "add_time", 300)
    assert (game.row.overdue, game.row.deadline) == (False, calendar.now + 5 * MINUTE)
    assert "gave Ada another 5 minutes" in bo.read(game.url)


def test_a_bot_is_put_in_a_seat(calendar, game, max_):
    act(max_, game, "seat_bot", seat="scarlett")
    calendar.wait(10 * SECOND)
    assert game.version > 1
    assert Entry.objects.get().subject_name == "Ada"


def test_a_refused_action_is_not_in_the_log(game, max_):
    assert "Something is missing: seat" in act(max_, game, "seat_bot").text
    assert not Entry.objects.exists()


def test_an_aborted_game_is_not_rated(trio, bo, max_):
    game = classic_game(trio, rated=True, sealed=True)
    act(max_, game, "abort")
    assert (game.row.ending, game.row.events.last().actor) == ("aborted", "staff")
    assert not Rating.objects.filter(games=1).exists()
    assert "A moderator stopped this game" in bo.read(game.url)


@pytest.mark.slow
def test_a_result_is_voided_and_restored(trio, ada, max_):
    game = classic_game(trio, rated=True, sealed=True)
    game.accuse()
    act(max_, game, "void")
    ratings_rebuild.run_due()
    assert set(Rating.objects.values_list("mu", "games")) == {(25, 0)}
    assert "voided this result" in ada.read(game.url)
    act(max_, game, "restore")
    ratings_rebuild.run_due()
    assert Rating.objects.get(user=ada.user).points == 1615


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["solved", "aborted"])
def test_the_name_that_a_cleared_guest_left_is_removed(guest, ada, bo, max_, ending):
    game = classic_game([guest, ada, bo])
    if ending == "solved":
        game.accuse()
    else:
        act(max_, game, "abort")
    panel, offer = f"/moderation/games/{game.id}/", "Remove the name of a guest"
    assert offer not in max_.read(panel)
    personal_data.delete(guest.user, keep_names=True)
    assert (offer in max_.read(panel), "Gran" in ada.read(game.url)) == (True, True)
    act(max_, game, "name_reset", seat="mustard")
    assert not Entry.objects.filter(action="name_reset").exists()
    act(max_, game, "name_reset", seat="scarlett")
    assert (offer in max_.read(panel), "Gran" in ada.read(game.url)) == (False, False)
    assert Entry.objects.filter(action="name_reset").count() == 1


def test_nudge_leaves_an_open_page_with_a_mute_and_returns_after_it(calendar, trio, bo, max_):
    game = classic_game(trio, **WAITING)
    calendar.wait(3 * DAY)

    def sent_since(version):
        return bo.ask(game.url + "updates/", seat="mustard", game=1, clock=version).text

    shown = game.row.clock_version
    assert 'id="skip"' not in sent_since(shown)
    mute = sanctions.impose(staff=max_.user, user=bo.user, kind="mute", reason="Rude", seconds=600)
    sent, shown = sent_since(shown), game.row.clock_version
    assert ('id="skip"' in sent, 'id="nudge"' in sent) == (True, False)
    sanctions.lift(staff=max_.user, sanction=mute, reason="A mistake")
    assert 'id="nudge"' in sent_since(shown)


def test_a_lobby_is_closed_and_its_people_told(ada, bo, max_):
    lobby = gather([ada, bo])
    max_.client.post(f"/moderation/tables/{lobby.id}/", {"reason": "Spam"})
    assert (Lobby.objects.get().status, bo.notices()) == ("closed", ["table_closed"])


def test_staff_replay_only_a_finished_game_and_a_private_one_is_logged(game, max_):
    url = f"/moderation/games/{game.id}/replay/"
    assert refusal(max_.ask(url)) == (409, "game_not_over")
    game.accuse()
    assert all("In the envelope" in max_.read(url, at=step) for step in (1, 2))
    assert list(Entry.objects.values_list("action", "place")) == [("read_replay", game.id)]


def test_a_bot_in_one_seat_leaves_another_seat_overdue_and_is_no_ground_for_a_substitute(
    calendar, game, bo, eve, max_
):
    calendar.wait(6 * MINUTE)
    act(max_, game, "seat_bot", seat="white")
    assert game.row.overdue
    wish = {"kind": "substitute", "seat": "white", "name": "Eve"}
    assert refusal(bo.api(f"games/{game.id}/proposals", wish)) == (409, "not_deserted")


def test_a_resting_game_is_not_abandoned_during_a_pause(calendar, game, max_):
    calendar.wait(20 * DAY)
    act(max_, game, "pause", 30 * 86400)
    calendar.wait(35 * DAY)
    assert not game.row.over


def test_a_pause_ends_on_time_in_a_resting_game(calendar, game, max_):
    calendar.wait(20 * DAY)
    act(max_, game, "pause")
    calendar.wait(HOUR)
    assert (game.row.paused_until, bool(game.row.resting_since)) == (None, True)
