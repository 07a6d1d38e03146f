import re

import pytest

from accounts.models import SitePolicy
from games.models import Lobby
from games.rendering.move_updates import MoveRenderer
from games.services.lobbies import lobbies
from games.services.play import reviews
from moderation.models import Case
from tests.support.site import classic_game, gather, refusal, words

pytestmark = pytest.mark.both_databases

OFFICE = {
    "plum": "Priya",
    "wrench": "Stapler",
    "study": "<i>Accounts</i> 100%s",
    "victim": "Gerald",
}
USUAL = re.compile(r"\b(Plum|Wrench|Study|Boddy)\b")


def change(person, lobby, **options):
    return person.api(f"lobbies/{lobby.id}/settings", options)


def test_the_names_show_everywhere_as_text_and_the_ids_stay(trio, ada, bo, client):
    game = classic_game(trio, names=OFFICE, help="solver")
    screen = ada.api(f"lobbies/{game.lobby.id}/screen", {}).json()["url"]
    game.suggest("plum", "wrench")
    pages = [ada.page(game.url), ada.page(f"{game.url}accuse/"), client.get(screen).text]
    pages += [ada.post(f"{game.url}notes/", cell="wrench:white", pen="why").text + " Priya"]
    game.accuse()
    reviews.review_due()
    pages += [bo.page(game.url + path, at=9) for path in ("", "replay/", "review/")]
    for page in pages:
        assert ("Priya" in page, USUAL.search(page), "<i>Acc" in page) == (True, None, False)
    story = "Priya followed Gerald into “<i>Accounts</i> 100%s”, carrying “Stapler”. Gerald knew a"
    assert story in bo.read(game.url)
    assert re.search(r'cast\.svg[^"]*#plum', bo.page(game.url))
    view, record = (ada.api(f"games/{game.id}{path}").json() for path in ("", "/record"))
    assert view["names"] == record["names"] == OFFICE
    assert record["envelope"] == ["plum", "wrench", "study"]


@pytest.mark.slow
def test_they_hold_in_every_language(trio, ada):
    game = classic_game(trio, names=OFFICE)
    game.accuse()
    for language in ("de", "es", "fr", "en-us"):
        ada.client.post("/language/", {"language": language})
        story = words(re.search(r'class="story">(.*?)</p>', ada.page(game.url), re.S)[1])
        assert all(name in story for name in OFFICE.values())


def test_one_tables_names_never_reach_another(
    trio, ada, pushes_sent, django_capture_on_commit_callbacks
):
    casts = ({"plum": "Priya", "rope": "Cable"}, {"plum": "Quentin"}, {})
    for cast in casts * 2:
        game = classic_game(trio, names=cast)
        game.do("move", to="lounge")
        with django_capture_on_commit_callbacks(execute=True):
            game.do("suggest", suspect="plum", weapon="rope")
        push = MoveRenderer(game.id).show(dict(pushes_sent)[f"game.{game.id}.white"])
        for shown in (push, ada.page(game.url)):
            found = set(re.findall("Priya|Cable|Quentin|Professor Plum", shown))
            assert found == set(cast.values() or ["Professor Plum"])
            assert ("cast.svg" in shown) == bool(cast)
        assert "Priya" not in ada.page("/rules/")


@pytest.mark.slow
def test_a_game_keeps_its_names_and_an_older_bot_goes_by_its_suspects(ada):
    lobby = gather([ada], names={"mustard": "Grandpa"})
    lobby.members.create(bot="easy", suspect="mustard")
    assert ada.api(f"lobbies/{lobby.id}").json()["seats"][1]["name"] == "Grandpa (bot)"
    game = lobbies.start(lobby_id=lobby.id, host=ada.user)
    ada.api(f"games/{game.id}/actions", {"version": 1, "type": "resign"})
    ada.api(f"games/{game.id}/rematch", {})
    change(ada, lobby, names={"mustard": "Uncle"})
    assert ada.api(f"games/{game.id}").json()["names"] == {"mustard": "Grandpa"}
    assert set(re.findall(r"(\w+) \(bot\)", ada.read("/"))) == {"Grandpa"}
    assert "a bot (Uncle)" in ada.page("/")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"names": {"plum": "x" * 25}}, "too_long"),
        ({"names": {"plum": "Bob", "rope": " BOB"}}, "same_name"),
        ({"names": {"plum": "Mustard"}}, "same_name"),
        ({"names": {"plum": "A dolt"}}, "listed_word"),
        ({"names": {"plum": "…"}}, "wordless_name"),
        ({"names": {"attic": "Shed"}}, "unknown_id"),
        ({"names": {"plum": "Bob"}, "visibility": "public"}, "cast_needs_private"),
    ],
)
def test_names_that_will_not_do_are_refused(ada, options, code):
    SitePolicy.objects.create(pk=1, words="dolt")
    assert refusal(change(ada, gather([ada]), **options)) == (422, code)


@pytest.mark.slow
def test_a_host_saves_a_cast_and_uses_it_again_with_another_edition(ada, bo):
    first, second = gather([ada]), gather([ada, bo], "modern")
    form = {"plum": " Priya ", "hall": "Lift", "title": "Work"}
    page = f"/lobbies/{first.id}/cast/"
    assert 'value=" Priya "' in ada.client.post(page, {**form, "rope": "priya"}).text
    ada.client.post(page, form)
    saved = ada.user.saved_casts.get()
    assert 'value="Priya"' in ada.page(f"/lobbies/{second.id}/cast/", saved=saved.pk)
    assert "Priya" not in bo.page(f"/lobbies/{gather([bo]).id}/cast/", saved=saved.pk)
    assert change(ada, first, edition="modern").json()["names"] == {"plum": "Priya"}
    exported = ada.api("me/export").json()["saved_casts"]
    assert exported == [{"title": "Work", "names": {"plum": "Priya", "hall": "Lift"}}]
    ada.client.post(page, {"forget": saved.pk})
    assert not ada.user.saved_casts.exists()


@pytest.mark.slow
def test_names_outlast_a_visit_to_another_edition(ada, bo):
    lobby = gather([ada, bo], names=OFFICE)
    change(ada, lobby, edition="cottage")
    assert "Priya" not in bo.page(lobby.get_absolute_url())
    assert 'value="Priya"' in ada.page(f"/lobbies/{lobby.id}/cast/")
    assert change(ada, lobby, edition="classic").json()["names"] == OFFICE
    change(ada, lobby, edition="cottage")
    assert lobbies.start(lobby_id=lobby.id, host=ada.user).names.keys() == OFFICE.keys() - {"plum"}


def test_names_that_are_not_in_play_do_not_keep_a_table_private(ada):
    lobby = gather([ada], names={"plum": "Priya"})
    change(ada, lobby, edition="cottage")
    assert change(ada, lobby, visibility="public").status_code == 200
    assert change(ada, lobby, edition="classic").json()["names"] == {}


def test_saving_at_a_cottage_table_keeps_the_rest_of_the_set(ada):
    ada.user.saved_casts.create(title="Work", names=OFFICE)
    page = f"/lobbies/{gather([ada], 'cottage').id}/cast/"
    ada.client.post(page, {"rope": "Cable", "title": "Work"})
    assert ada.user.saved_casts.get().names == {"plum": "Priya", "rope": "Cable"}


def test_deleting_a_set_and_clearing_a_table_can_be_undone(ada):
    saved = ada.user.saved_casts.create(title="Work", names=OFFICE)
    page = f"/lobbies/{gather([ada], names=OFFICE).id}/cast/"
    for _tap in range(2):
        ada.client.post(page, {"forget": saved.pk})
    assert "is deleted" in ada.read(page)
    ada.client.post(page, {"undo": ""})
    assert (ada.user.saved_casts.get().names, "Undo" in ada.read(page)) == (OFFICE, False)
    ada.client.post(page, {"clear": ""})
    assert (Lobby.objects.get().names, "Undo" in ada.read(page)) == ({}, True)
    ada.client.post(page, {"undo": ""})
    assert Lobby.objects.get().names == OFFICE


def test_a_name_that_a_card_has_in_another_language_is_refused_with_the_reason(ada):
    lobby = gather([ada])
    refused = change(ada, lobby, names={"plum": "Rose"})
    assert refusal(refused) == (422, "same_name")
    assert "“Rose” is the name of the card “Scarlett” in French" in refused.json()["message"]
    assert change(ada, lobby, names={"plum": "Rose", "scarlett": "Sam"}).status_code == 200


@pytest.mark.slow
def test_they_are_reported_reset_and_restored_like_a_tables_name(trio, ada, bo, max_):
    game = classic_game(trio, names=OFFICE)
    assert "Report these names" in bo.read(game.url)
    bo.report("table", game.lobby.id)
    case = Case.objects.get().get_absolute_url()
    assert "Priya" in max_.read(case)
    max_.client.post(case, {"do": "claim"})
    max_.client.post(case, {"do": "sanction", "kind": "table_name_reset", "reason": "Rude"})
    assert (game.row.names, Lobby.objects.get().names) == ({}, {})
    assert "Priya" not in bo.page(game.url)
    undo = f"/moderation/sanctions/{ada.user.sanctions.get().pk}/undo/"
    max_.client.post(undo, {"reason": "Mistaken"})
    assert game.row.names == Lobby.objects.get().names == OFFICE
