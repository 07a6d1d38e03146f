"""A table's names can always be taken down, and each is put down to whoever wrote it."""

import pytest

from games.models import Lobby
from games.services.lobbies import lobbies, rematches
from moderation.models import Case, Entry
from tests.support.site import classic_game, gather

pytestmark = pytest.mark.both_databases

RUDE = {"plum": "Dolt"}


def take_down(staff, accused):
    form = {"do": "sanction", "kind": "table_name_reset", "reason": "Rude"}
    case = Case.objects.get(accused=accused.user)
    assert staff.client.post(case.get_absolute_url(), form).status_code == 302


def undo(staff, accused):
    path = f"/moderation/sanctions/{accused.user.sanctions.get().pk}/undo/"
    assert staff.client.post(path, {"reason": "Mistaken"}).status_code == 302


@pytest.mark.slow
def test_a_finished_games_names_come_down_after_the_table_has_others(trio, ada, bo, max_):
    game = classic_game(trio, names=RUDE)
    game.accuse()
    for person in (ada, bo):
        rematches.rematch(access=game.access(person))
    lobbies.leave(lobby_id=game.lobby.id, user=ada.user)
    lobbies.change(lobby_id=game.lobby.id, host=bo.user, names={"plum": "Priya"})
    assert f"/report/names/{game.id}/" in bo.page(game.url)
    bo.report("names", game.id)
    take_down(max_, ada)
    assert (game.row.names, Lobby.objects.get().names) == ({}, {"plum": "Priya"})


def test_and_after_their_author_is_deleted(trio, ada, bo, max_):
    game = classic_game(trio, names=RUDE)
    game.accuse()
    ada.delete_account()
    assert f"/report/names/{game.id}/" in bo.page(game.url)
    bo.report("names", game.id)
    case = Case.objects.get().get_absolute_url()
    assert 'value="remove_names"' in max_.page(case)
    max_.client.post(case, {"do": "remove_names"})
    assert "Dolt" not in bo.page(game.url)
    assert "report_upheld" in bo.notices()
    assert Entry.objects.filter(action="table_name_reset").exists()


def test_a_new_host_answers_only_for_what_they_wrote(trio, ada, bo, cy, max_):
    lobby = gather(trio, name="Old", names={**RUDE, "rope": "Twine"})
    lobbies.leave(lobby_id=lobby.id, user=ada.user)
    lobbies.change(lobby_id=lobby.id, host=bo.user, name="Cousins", names=RUDE)
    for kind in ("names", "table"):
        assert f"/report/{kind}/{lobby.id}/" in cy.page(lobby.get_absolute_url())
        cy.report(kind, lobby.id)
    blamed = {case.accused_name: case.reports.get().copy["fields"] for case in Case.objects.all()}
    assert blamed == {"Ada": {"table": "Dolt"}, "Bo": {"table": "Cousins"}}
    take_down(max_, ada)
    assert Lobby.objects.values_list("name", "names").get() == ("Cousins", {})


def test_deleting_a_former_host_leaves_what_the_new_one_wrote(ada, bo):
    lobby = gather([ada, bo], name="Old")
    lobbies.leave(lobby_id=lobby.id, user=ada.user)
    lobbies.change(lobby_id=lobby.id, host=bo.user, names=RUDE)
    ada.delete_account()
    assert Lobby.objects.values_list("name", "names").get() == ("", RUDE)


@pytest.mark.slow
@pytest.mark.parametrize("since", [{"name": "Cousins"}, {"names": {"rope": "Twine"}}])
def test_undoing_a_removal_keeps_what_was_written_since(ada, bo, max_, since):
    before = {"name": "Fools", "names": RUDE}
    lobby = gather([ada, bo], **before)
    bo.report("table", lobby.id)
    take_down(max_, ada)
    lobbies.change(lobby_id=lobby.id, host=ada.user, **since)
    undo(max_, ada)
    assert Lobby.objects.values("name", "names").get() == before | since
