from datetime import date

import pytest

from cluedo_site.operations import worker
from games.models import Event, Lobby, Note, Result
from games.services.lobbies import presence
from tests.support.calendar import DAY, HOUR, MINUTE, SECOND
from tests.support.site import HANDS, classic_game, gather, refusal

from .test_clocks import BRISK, DAILY

pytestmark = [pytest.mark.usefixtures("calendar"), pytest.mark.both_databases]

WAITING = {**DAILY, "on_timeout": "wait"}


def skip(person, game):
    return person.api(f"games/{game.id}/skip", {"version": game.version})


def test_nobody_is_nudged_or_skipped_while_they_have_time(calendar, trio, bo):
    game = classic_game(trio, **WAITING)
    calendar.wait(DAY - SECOND)
    assert refusal(skip(bo, game)) == (409, "not_overdue")
    assert refusal(bo.api(f"games/{game.id}/nudge", {})) == (409, "not_overdue")


@pytest.mark.slow
def test_wait_does_nothing_by_itself_and_lets_the_others_skip(calendar, trio, ada, bo, cy):
    game = classic_game(trio, **WAITING)
    calendar.wait(3 * DAY)
    assert (game.version, bo.notices()[-1]) == (1, "overdue")
    assert refusal(skip(ada, game)) == (409, "not_overdue")
    assert "Time is up for Ada. Nudge Skip the turn" in bo.read(game.url)
    bo.post(game.url + "skip/", version=1)
    assert game.state.turn == "mustard"
    assert "overdue" not in cy.notices()
    assert refusal(cy.post(game.url + "skip/", version=1)) == (409, "not_overdue")
    assert "Your time ran out, and Bo skipped your turn" in ada.read(game.url)


@pytest.mark.slow
def test_each_player_may_nudge_once_and_someone_blocked_goes_unheard(calendar, trio, ada, bo, cy):
    game = classic_game(trio, **WAITING)
    ada.relate(cy, "block")
    calendar.wait(DAY)
    assert [p.api(f"games/{game.id}/nudge", {}).status_code for p in (bo, cy, bo)] == [
        200,
        200,
        409,
    ]
    assert [notice.sender for notice in ada.user.notices.filter(kind="nudge")] == [bo.user]
    assert ("Bo has nudged you" in ada.read(game.url), "Cy has" in ada.read(game.url)) == (
        True,
        False,
    )


def test_someone_late_who_starts_their_turn_gets_time_to_finish_it(calendar, trio, bo):
    game = classic_game(trio, **WAITING)
    calendar.wait(2 * DAY)
    game.do("move", to="lounge")
    assert refusal(skip(bo, game)) == (409, "not_overdue")
    calendar.wait(HOUR)
    assert skip(bo, game).status_code == 200


def pass_turn(game):
    here = game.state.tokens[game.state.turn]
    offered = next(o for o in game.view(game.state.turn)["actions"] if o["type"] == "move")["to"]
    game.do("move", to=next(room for room in offered if room not in (here, "centre")))
    game.do("end_turn")


@pytest.fixture
def deserted(calendar, trio):
    """Ada has missed three turns of a rated game, and it is Bo's."""
    game = classic_game(trio, rated=True, sealed=True, **DAILY)
    trio[0].post(game.url + "notes/text/", text="Ada's own thoughts")
    for missed in range(3):
        calendar.wait(DAY)
        for _ in range(2 * (missed < 2)):
            pass_turn(game)
    return game


@pytest.mark.slow
def test_after_three_misses_in_a_row_a_bot_minds_the_seat_and_never_accuses(
    calendar, deserted, ada
):
    assert ada.notices()[-3:] == ["skipped", "skipped", "minded"]
    for _ in range(15):
        pass_turn(deserted)
        pass_turn(deserted)
        calendar.wait(20 * SECOND)
        assert deserted.state.turn == "mustard"
    by_bot = set(Event.objects.filter(actor="bot").values_list("type", flat=True))
    assert "suggested" in by_bot
    assert "accused" not in by_bot


@pytest.mark.slow
def test_a_turn_played_in_between_starts_the_count_again(calendar, trio):
    game = classic_game(trio, **BRISK)
    for plays in (False, False, True, False, False):
        pass_turn(game) if plays else calendar.wait(100 * SECOND)
        pass_turn(game)
        pass_turn(game)
    assert game.access(trio[0]).minded == []


@pytest.mark.slow
def test_opening_the_game_takes_the_seat_back_and_an_open_tab_does_not(calendar, deserted, ada, bo):
    news = ada.ask(deserted.url + "updates/", seat="scarlett").text
    assert "A bot is minding your seat" in news
    assert deserted.access(bo).minded == ["scarlett"]
    pass_turn(deserted)
    pass_turn(deserted)
    page = ada.read(deserted.url)
    assert "so a bot played for you" in page
    assert "minding your seat" not in page
    version = deserted.version
    calendar.wait(DAY - SECOND)
    assert deserted.version == version


@pytest.mark.slow
def test_missed_turns_show_as_reliability(deserted, bo):
    assert "Reliability 0% Missed 3 of 3 turns" in bo.read("/players/Ada/")
    assert "Reliability 100%" in bo.read("/players/Cy/")


def offer(game, proposer, name="Eve", seat="scarlett"):
    return proposer.api(
        f"games/{game.id}/proposals", {"kind": "substitute", "seat": seat, "name": name}
    )


def test_a_substitute_gets_the_hand_and_history_but_not_the_notes(deserted, ada, bo, cy, eve):
    number = offer(deserted, bo, " eve").json()["proposal"]["id"]
    assert refusal(eve.api(f"games/{deserted.id}/substitute", {})) == (404, "not_found")
    cy.api(f"games/{deserted.id}/vote", {"proposal": number, "agree": True})
    assert eve.notices() == ["seat_offered"]
    assert "take over" in eve.read(deserted.url + "substitute/")
    assert eve.client.get(deserted.url).status_code == 404
    eve.client.post(deserted.url + "substitute/", {"accept": "yes"})

    view = eve.api(f"games/{deserted.id}").json()
    assert (view["you"], view["hand"], view["events"][0]["n"]) == ("scarlett", HANDS["scarlett"], 1)
    page = eve.read(deserted.url)
    assert "own thoughts" not in page
    assert "Your time ran out" not in page
    assert Note.objects.get(user=ada.user).text == "Ada's own thoughts"
    assert refusal(ada.api(f"games/{deserted.id}")) == (403, "replaced")
    assert ada.notices()[-1] == "replaced"
    assert "Missed 3 of 3" in bo.read("/players/Ada/")
    assert "Reliability" not in bo.read("/players/Eve/")
    deserted.accuse()
    assert (deserted.row.rated, Result.objects.count()) == (False, 0)


def test_only_a_deserted_seat_goes_and_only_to_someone_new(calendar, deserted, ada, bo, cy, eve):
    assert refusal(offer(deserted, bo, seat="white")) == (409, "not_deserted")
    assert refusal(offer(deserted, bo, "Cy")) == (409, "has_sat_here")
    assert refusal(offer(deserted, bo, "Nobody")) == (422, "no_such_player")
    cy.relate(eve, "block")
    assert refusal(offer(deserted, bo)) == (409, "cannot_be_invited")
    cy.relate(eve, "unblock")
    ada.holiday(calendar.now.date(), date(2027, 3, 20))
    assert refusal(offer(deserted, bo)) == (409, "not_deserted")


@pytest.mark.slow
def test_coming_back_cancels_the_offer_of_ones_seat(deserted, ada, bo, cy, eve):
    number = offer(deserted, bo).json()["proposal"]["id"]
    cy.api(f"games/{deserted.id}/vote", {"proposal": number, "agree": True})
    ada.api(f"games/{deserted.id}/return", {})
    assert refusal(eve.api(f"games/{deserted.id}/substitute", {})) == (404, "not_found")
    assert eve.notices() == []


@pytest.mark.slow
@pytest.mark.parametrize(("settings", "until_rest"), [(DAILY, 9 * DAY), (WAITING, 8 * DAY)])
def test_a_game_that_everyone_has_left_rests_warns_and_is_abandoned(
    calendar, trio, cy, settings, until_rest
):
    game = classic_game(trio, rated=True, sealed=True, **settings)
    calendar.wait(until_rest + MINUTE)
    assert cy.notices()[-1] == "resting"
    version = game.version
    calendar.wait(27 * DAY)
    assert cy.notices()[-1] == "last_warning"
    calendar.outage(5 * DAY)
    calendar.wait(3 * DAY - 2 * MINUTE)
    assert game.version == version
    calendar.wait(2 * MINUTE)
    assert (game.row.ending, Result.objects.count()) == ("abandoned", 0)


@pytest.mark.slow
def test_one_player_who_comes_back_wakes_a_resting_game(calendar, trio, bo, cy):
    game = classic_game(trio, **DAILY)
    calendar.wait(20 * DAY)
    bo.page(game.url)
    assert "resting" not in cy.notices()
    calendar.wait(MINUTE)
    assert (game.row.resting_since, game.state.waiting_for) == (None, "mustard")


@pytest.mark.slow
def test_stale_lobbies_are_cleared_unless_someone_is_there(calendar, ada, bo):
    listed, watched = (gather([host], visibility="public") for host in (ada, bo))
    private = gather([ada])

    def still_open():
        worker.clear_old()
        return [
            t for t in (listed, watched, private) if Lobby.objects.get(pk=t.pk).status == "open"
        ]

    calendar.outage(2 * HOUR)
    assert still_open() == [listed, watched, private]
    calendar.wait(61 * MINUTE)
    presence.mark_connected(lobby_id=watched.id, user_id=bo.user.pk)
    assert still_open() == [watched, private]
    calendar.wait(14 * DAY)
    assert still_open() == []


@pytest.mark.slow
def test_coming_back_starts_the_count_of_misses_again(calendar, deserted, ada):
    ada.api(f"games/{deserted.id}/return", {})
    pass_turn(deserted)
    pass_turn(deserted)
    calendar.wait(DAY)
    assert deserted.access(ada).minded == []


def test_a_proposal_carries_when_the_last_who_had_not_agreed_is_minded(calendar, trio, bo, cy):
    game = classic_game(trio, **DAILY)
    game.row.seats.filter(suspect="scarlett").update(misses=2)
    asked = bo.api(f"games/{game.id}/proposals", {"kind": "pause", "seconds": 600}).json()
    cy.api(f"games/{game.id}/vote", {"proposal": asked["proposal"]["id"], "agree": True})
    calendar.wait(DAY)
    assert game.row.paused_until == calendar.now + 10 * MINUTE
