import re

import pytest

from cluedo_site.operations import worker
from games.services.lobbies import chat
from moderation.models import Case, Entry, Report
from tests.support.calendar import DAY
from tests.support.site import gather, sit_as_guest

pytestmark = pytest.mark.both_databases


def test_a_message_is_reported_from_its_link_and_a_block_is_offered(game, insult, ada, bo):
    link = f"/report/message/{insult.pk}/"
    assert link in ada.page(game.url)
    assert link not in bo.page(game.url)
    page = ada.client.post(link, {"reason": "harassment"}, follow=True).text
    assert 'value="block"' in page
    assert Case.objects.get().accused == bo.user


def test_a_report_needs_a_reason_and_keeps_what_was_typed(insult, ada):
    page = ada.report("message", insult.pk, reason="", text="Typed").text
    assert "Typed" in page
    assert not Case.objects.exists()


@pytest.mark.slow
def test_a_profile_a_tables_name_and_a_game_can_be_reported(game, insult, ada, bo, max_):
    bo.edit_profile(about="Buy my wares")
    lobby = gather([bo], visibility="public", name="Rude  name")
    for kind, matter in (("profile", "bo"), ("table", lobby.id), ("game", game.id)):
        assert ada.report(kind, matter).status_code == 302
    bo.edit_profile(about="")
    pages = [max_.read(case.get_absolute_url()) for case in Case.objects.order_by("pk")]
    for page, copied in zip(pages, ("Buy my wares", "Rude name", "You <dolt>"), strict=True):
        assert copied in page


def test_nobody_reports_what_they_cannot_see_or_themselves(game, insult, bo, eve):
    for kind, matter in (
        ("message", insult.pk),
        ("game", game.id),
        ("table", game.lobby.id),
        ("x", 1),
    ):
        assert eve.report(kind, matter).status_code == 404
    assert bo.report("message", insult.pk).status_code == 409


def test_the_copy_has_the_lines_around_it_and_outlives_a_deletion_for_a_year(
    calendar, case, bo, max_
):
    bo.delete_account()
    page = max_.read(case.get_absolute_url())
    assert all(line in page for line in ("Ada Good luck", "Bo You <dolt>", "Cy Steady on"))
    max_.client.post(case.get_absolute_url(), {"do": "dismiss"})
    for days, kept in ((364, 1), (2, 0)):
        calendar.set(calendar.now + days * DAY)
        worker.clear_old()
        assert Report.objects.count() == kept


@pytest.mark.slow
def test_reports_on_one_matter_are_grouped_and_staff_are_told_once(insult, ada, cy, max_, olive):
    for reporter in (ada, cy, ada):
        reporter.report("message", insult.pk)
    assert (Case.objects.count(), Report.objects.count()) == (1, 2)
    assert max_.notices() == olive.notices() == ["new_case"]
    assert "2 reports" in max_.read("/moderation/queue/")


def test_reports_are_limited(ada, person):
    answers = [ada.report("profile", person(f"Guest {n}").user.username) for n in range(11)]
    assert (answers[-1].status_code, "Try again in" in answers[-1].text) == (429, True)
    assert Case.objects.count() == 10


@pytest.mark.parametrize(
    ("doing", "told"), [("uphold", "was upheld"), ("dismiss", "no rule was broken")]
)
def test_the_reporter_hears_the_outcome_and_stays_unknown_to_the_reported(
    case, ada, bo, max_, doing, told
):
    max_.client.post(
        case.get_absolute_url(), {"do": "sanction", "kind": "warning", "reason": "Rude"}
    )
    max_.client.post(case.get_absolute_url(), {"do": doing})
    assert told in ada.read("/notices/")
    export = bo.api("me/export").json()
    del export["games"]
    theirs = bo.read("/accounts/standing/") + bo.read("/notices/") + str(export)
    # A game is called by its players, whoever has reported what.
    theirs = theirs.replace("your game with Ada and Cy", "")
    assert "Rude" in theirs
    assert not any(secret in theirs for secret in ("Ada", "Max", "always like this"))


@pytest.mark.slow
def test_the_queue_is_live_and_can_be_filtered_and_searched(
    case, ada, cy, max_, pushes_sent, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        ada.report("profile", "Cy", reason="spam")
    assert ("moderation", {"type": "invalidate"}) in pushes_sent
    other = Case.objects.last()
    max_.client.post(other.get_absolute_url(), {"do": "claim"})

    def listed(**query):
        page = max_.ask("/moderation/queue/updates/", **query).text
        return [c for c in (case, other) if f'"case-{c.pk}"' in page]

    assert listed() == [case, other]
    assert listed(status="mine") == listed(kind="profile") == listed(reason="spam") == [other]
    assert listed(status="unclaimed") == listed(q=" BO") == listed(q="always") == [case]
    # A search must not be a way to read chat that the log does not see.
    assert listed(q="dolt") == listed(status="closed") == []


@pytest.mark.slow
def test_two_moderators_never_work_one_case_unawares(max_, meg, case, bo):
    url, mute = case.get_absolute_url(), {"do": "sanction", "kind": "mute", "reason": "My reason"}
    max_.client.post(url, {"do": "claim"})
    assert meg.notices() == []
    assert "Max is working on this case" in meg.read(url)
    page = meg.client.post(url, mute).text
    assert "Max is working on that case" in page
    assert "My reason" in page
    assert meg.client.post(url, {"do": "dismiss"}).status_code == 200
    assert (bo.user.sanctions.count(), Case.objects.get().outcome) == (0, "")
    meg.client.post(url, {"do": "take_over"})
    assert max_.notices() == ["case_taken_over"]
    assert meg.client.post(url, mute).status_code == 302


@pytest.mark.slow
def test_notes_and_history_are_beside_the_case_and_a_closed_case_reopens(case, bo, max_, meg):
    url = case.get_absolute_url()
    max_.sanction(bo, "warning", reason="An earlier matter")
    max_.client.post(url, {"do": "note", "text": "Watch <him>"})
    assert all(text in meg.read(url) for text in ("Watch <him>", "An earlier matter"))
    for doing in ("dismiss", "reopen"):
        max_.client.post(url, {"do": doing})
    assert Case.objects.get().outcome == ""


def test_every_reading_of_chat_is_logged(case, max_):
    for _ in range(2):
        max_.page(case.get_absolute_url())
    logged = list(Entry.objects.values_list("actor_name", "action"))
    assert logged == [("Max", "read_chat"), ("Max", "read_chat"), ("", "report")]


def test_a_guest_is_reported_and_not_the_account_of_that_name(ada, bo):
    guest = sit_as_guest(gather([ada]), "Bo")
    link = re.search(r'href="(/report/[^"]+)"', ada.page(guest.user.get_absolute_url()))[1]
    for _press in range(2):
        page = ada.client.post(link, {"reason": "spam"}, follow=True)
        assert (page.status_code, "Thank you" in page.text) == (200, True)
    assert Case.objects.get().accused == guest.user


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["message", "table"])
def test_a_block_after_a_report_at_a_table_leads_somewhere(ada, bo, kind):
    lobby = gather([bo, ada], name="Fools")
    said = chat.say(lobby_id=lobby.id, user=bo.user, text="Dolt")
    thanks = ada.report(kind, said.pk if kind == "message" else lobby.id).url
    assert lobby.get_absolute_url() in ada.page(thanks)
    page = ada.client.post(
        "/players/Bo/relate/", {"change": "block"}, headers={"Referer": thanks}, follow=True
    )
    assert (page.status_code, "You have left the table" in page.text) == (200, True)
    assert lobby.get_absolute_url() not in page.text
    assert bo.client.get(thanks).status_code == 404
