"""What the panel and the players are told stays true, and names no card of a running game."""

import pytest

from games.models import FormerSeat
from games.services import staff
from games.services.lobbies import chat
from moderation.models import Case, Entry
from tests.support.calendar import HOUR, MINUTE
from tests.support.site import classic_game, gather, refusal, words

pytestmark = pytest.mark.both_databases

SECRET = "holds the Rope"


def act(moderator, game, action, reason="Asked to"):
    form = {"action": action, "seconds": 3600, "seat": "mustard", "reason": reason}
    return moderator.client.post(f"/moderation/games/{game.id}/", form)


def log(reader, **query):
    return reader.read("/moderation/log/", **query) + reader.page("/moderation/log/csv/", **query)


def test_reasons_about_a_moderators_own_game_are_held_back_until_it_ends(ada, bo, max_, meg, olive):
    game = classic_game([ada, bo, max_])
    act(olive, game, "add_time", f"Bo {SECRET}")
    assert SECRET in log(meg)
    assert (SECRET in log(max_), "held back" in log(max_)) == (False, True)
    assert "Added time" not in words(max_.page("/moderation/log/", q="Rope").split("entries")[1])
    game.accuse()
    assert SECRET in log(max_)


def test_the_owner_does_not_read_why_a_fellow_player_was_sanctioned(ada, bo, max_, olive):
    game = classic_game([ada, bo, olive])
    max_.sanction(bo, "mute", reason=f"Said that Ada {SECRET}")
    bo.appeal("No")
    sanction, entry = bo.user.sanctions.get(), Entry.objects.get(action="mute")
    panel = [
        "/moderation/log/",
        f"/moderation/people/{bo.user.pk}/",
        f"/moderation/sanctions/{sanction.pk}/undo/",
        Case.objects.get().get_absolute_url(),
    ]
    admin = [
        "/admin/accounts/sanction/",
        f"/admin/accounts/sanction/{sanction.pk}/change/",
        f"/admin/moderation/entry/{entry.pk}/change/",
    ]
    assert [path for path in panel + admin if SECRET in olive.read(path)] == []
    game.accuse()
    assert all(SECRET in olive.read(path) for path in panel)


def test_a_fellow_players_chat_from_another_table_is_held_back(ada, bo, cy, eve, max_):
    game, elsewhere = classic_game([ada, bo, max_]), gather([cy, eve, bo])
    chat.say(lobby_id=elsewhere.id, user=bo.user, text=f"Ada {SECRET}")
    rude = chat.say(lobby_id=elsewhere.id, user=eve.user, text="Dolt")
    cy.report("message", rude.pk)
    case = Case.objects.get().get_absolute_url()
    assert (SECRET in max_.read(case), "Dolt" in max_.read(case)) == (False, True)
    game.accuse()
    assert SECRET in max_.read(case)


@pytest.mark.slow
def test_undoing_a_sanction_closes_its_appeal(bo, max_, meg):
    max_.sanction(bo, "mute")
    bo.appeal("Unfair")
    case = Case.objects.get()
    max_.client.post(f"/moderation/sanctions/{case.sanction_id}/undo/", {"reason": "For staff"})
    late = meg.client.post(case.get_absolute_url(), {"do": "dismiss", "reply": "It stands"})
    assert "closed meanwhile" in words(late.text)
    assert "Sanction undone" in words(late.text)
    assert refusal(meg.post(case.get_absolute_url(), do="reopen")) == (409, "already_lifted")
    standing = bo.read("/accounts/standing/")
    assert "undone" in standing
    assert not any(said in standing for said in ("stands", "Appealed", "For staff"))
    assert "new_case" not in meg.notices()


def test_a_moderators_pause_promises_no_way_out_and_its_banner_ends_with_it(calendar, trio, ada):
    game = classic_game(trio, pace="async")
    staff.pause(game_id=game.id, seconds=3600)
    page = ada.read(game.url)
    assert ("Only a moderator can end" in page, "in the menu" in page.split("Menu")[0]) == (
        True,
        False,
    )
    assert 'id="read-bulletins"' in ada.page(game.url)
    assert "A moderator has called a pause" in ada.read("/notices/")
    calendar.wait(HOUR + MINUTE)
    assert 'id="read-bulletins"' not in ada.page(game.url)


def test_an_aborted_game_says_so_and_cannot_be_voided(trio, max_):
    game = classic_game(trio)
    act(max_, game, "abort")
    page = max_.read(f"/moderation/games/{game.id}/")
    assert ("Aborted" in page, "Finished" in page, "Void" in page) == (True, False, False)
    act(max_, game, "void")
    assert not game.row.void


@pytest.mark.slow
@pytest.mark.parametrize(
    ("doing", "said"), [("uphold", "Granted an appeal"), ("dismiss", "Turned down an appeal")]
)
def test_the_log_has_filings_and_tells_outcomes_apart(case, bo, max_, meg, doing, said):
    form = {"do": "sanction", "kind": "name_reset", "reason": "Rude", "uphold": "on"}
    max_.client.post(case.get_absolute_url(), form)
    bo.appeal("Unfair")
    appeal = Case.objects.get(kind="appeal").get_absolute_url()
    meg.client.post(appeal, {"do": doing, "reply": "Looked again"})
    entries = words(meg.page("/moderation/log/").split('id="entries"')[1])
    for line in ("A player · Filed a report · Bo", "Filed an appeal", "Upheld a report", said):
        assert line in entries
    assert ("Ada" in entries, "name_reset" in entries) == (False, False)


def test_the_log_names_settings_in_words(olive):
    olive.client.post("/moderation/site/", {"signup": "closed", "words": "dolt"})
    assert "Sign-up: Closed: nobody can sign up" in log(olive)
    assert "Words not allowed" in log(olive)
    assert "signup:" not in log(olive)


def test_so_is_that_of_someone_whose_seat_went_to_a_substitute(ada, bo, cy, eve, max_):
    game, elsewhere = classic_game([ada, bo, max_]), gather([cy, eve])
    FormerSeat.objects.create(
        game=game.row, user=cy.user, suspect="mustard", turns=0, turns_missed=0
    )
    eve.report("message", chat.say(lobby_id=elsewhere.id, user=cy.user, text=f"Bo {SECRET}").pk)
    assert SECRET not in max_.read(Case.objects.get().get_absolute_url())
