import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.models import BannedAddress, Sanction, User
from accounts.services import users
from cluedo_site.operations import worker
from games.models import Event, Seat
from games.services.lobbies import chat
from moderation.models import Case, Entry
from tests.accounts.test_signing_in import sign_in
from tests.support.calendar import DAY, HOUR, MINUTE
from tests.support.site import gather, refusal

pytestmark = pytest.mark.both_databases


def undo(staff):
    sanction = Sanction.objects.filter(lifted_at=None).first()
    return staff.client.post(f"/moderation/sanctions/{sanction.pk}/undo/", {"reason": "A mistake"})


def test_a_warning_is_on_every_page_until_its_reason_has_been_read(bo, max_):
    assert "required" in max_.sanction(bo, "warning", reason=" ").text
    max_.sanction(bo, "warning", reason="Mind your <manners>")
    assert "A moderator has acted" in bo.read("/rules/")
    assert "Mind your &lt;manners&gt;" in bo.page("/accounts/standing/")
    assert "A moderator has acted" not in bo.read("/rules/")


def test_a_mute_stops_talk_and_not_play_and_ends_by_itself(calendar, game, ada, eve, max_):
    say = f"/lobbies/{game.lobby.id}/chat/"
    max_.sanction(ada, "mute", seconds=3600)
    assert (
        refusal(ada.post(say, text="Hi"))
        == refusal(ada.post(say, phrase="hello"))
        == (403, "muted")
    )
    assert refusal(ada.relate(eve, "befriend")) == (403, "muted")
    assert refusal(ada.api("lobbies", {"edition": "classic", "name": "Rude"})) == (403, "muted")
    ada.edit_profile(about="Rude")
    assert "Rude" not in eve.page("/players/Ada/")
    assert "You are muted" in ada.ask(game.url + "updates/", seat="scarlett").text
    assert ada.post(game.url + "actions/", version=1, type="move", to="lounge").status_code == 200
    calendar.set(calendar.now + HOUR)
    assert ada.post(say, text="Sorry").status_code == 204


def test_undoing_one_of_two_mutes_leaves_the_other(bo, max_):
    for seconds in (3600, ""):
        max_.sanction(bo, "mute", seconds=seconds)
    undo(max_)
    assert User.objects.get(pk=bo.user.pk).muted
    undo(max_)
    assert not User.objects.get(pk=bo.user.pk).muted


def test_a_bar_empties_their_places_at_open_tables_and_leaves_their_games(game, ada, bo, max_):
    lobby = gather([ada, bo])
    max_.sanction(ada, "bar")
    assert [member.user for member in lobby.members.all()] == [bo.user]
    assert refusal(ada.api(f"lobbies/{lobby.id}/join", {"code": lobby.code})) == (403, "barred")
    move = {"version": 1, "type": "move", "to": "lounge"}
    assert ada.api(f"games/{game.id}/actions", move).status_code == 200


def test_a_suspension_bites_on_pages_sockets_and_tokens_and_a_bot_minds_the_seat(
    calendar, game, ada, bo, max_, pushes_sent, django_capture_on_commit_callbacks
):
    game.suggest("white", "dagger")
    with django_capture_on_commit_callbacks(execute=True):
        max_.sanction(bo, "suspension", seconds=3600)
    assert (f"user.{bo.user.pk}", {"type": "force_close"}) in pushes_sent
    assert bo.ask(game.url + "updates/")["HX-Redirect"] == "/accounts/standing/"
    assert refusal(bo.api(f"games/{game.id}")) == (403, "locked_out")
    calendar.wait(MINUTE)
    assert (game.state.phase, Event.objects.get(type="showed").actor) == ("answered", "bot")
    assert "put a bot in the seat of Bo" in ada.read(game.url)
    calendar.set(calendar.now + HOUR)
    assert "Bo is back" in bo.read(game.url)


def test_a_ban_resigns_their_seats_which_keep_answering_and_that_alone_stays_done(game, bo, max_):
    game.suggest("white", "dagger")
    max_.sanction(bo, "ban", seconds=3600)
    assert Sanction.objects.get().ends_at is None
    assert (game.state.out, game.state.suggestion.shown) == ({"mustard"}, True)
    undo(max_)
    assert bo.api(f"games/{game.id}").json()["actions"] == []


def test_someone_banned_can_sign_in_read_why_appeal_export_and_delete(bo, max_):
    bo.set_password()
    max_.sanction(bo, "ban", reason="Threats")
    bo.client = Client()
    assert "Threats" in bo.client.get(sign_in(bo.client, "Bo").url, follow=True).text
    bo.appeal("I am sorry")
    export = bo.client.get("/accounts/data/export/").json()
    assert (export["sanctions"][0]["reason"], export["reports_and_appeals"][0]["text"]) == (
        "Threats",
        "I am sorry",
    )
    bo.delete_account()
    assert not User.objects.named("Bo").exists()
    assert Entry.objects.get(action="ban").subject_name == "Bo"


def test_a_banned_address_outlives_the_account_as_a_hash_for_a_year(calendar, bo, max_):
    bo.confirm_address()
    max_.sanction(bo, "ban")
    bo.delete_account()
    assert "example" not in str(list(BannedAddress.objects.values()))
    calendar.set(calendar.now + 364 * DAY)
    with pytest.raises(ValidationError, match="cannot be used"):
        AccountAdapter().clean_email("Bo+again@Example.org")
    calendar.set(calendar.now + 2 * DAY)
    worker.clear_old()
    assert not BannedAddress.objects.exists()


def test_undoing_a_ban_frees_the_address(bo, max_):
    bo.confirm_address()
    max_.sanction(bo, "ban")
    undo(max_)
    assert AccountAdapter().clean_email("bo@example.org") == "bo@example.org"


def test_a_hidden_message_leaves_open_pages_and_can_be_put_back(game, case, cy, max_):
    max_.client.post(
        case.get_absolute_url(), {"do": "sanction", "kind": "hidden_message", "reason": "x"}
    )
    news = cy.ask(game.url + "updates/", seat="white", chat=3).text
    assert "<!--update chat * 4-->" in news
    assert ("dolt" in news, "hid this message" in news, "Steady on" in news) == (False, True, True)
    undo(max_)
    assert "dolt" in cy.ask(game.url + "updates/", seat="white", chat=4).text


def test_a_reset_name_still_signs_in_stays_taken_and_can_be_put_back(game, ada, bo, max_):
    bo.set_password()
    max_.sanction(bo, "name_reset")
    assert ada.api(f"games/{game.id}").json()["seats"][1]["name"].startswith("Guest ")
    assert sign_in(Client(), "bo").url == "/"
    with pytest.raises(ValidationError, match="taken"):
        users.create_user(name="BO")
    undo(max_)
    assert ada.api(f"games/{game.id}").json()["seats"][1]["name"] == "Bo"


def test_after_a_reset_one_may_choose_a_name_once(ada, bo, max_):
    bo.edit_profile(new_name="Early")
    max_.sanction(bo, "name_reset")
    assert all("taken" in bo.edit_profile(new_name=name).text for name in ("Ada", "bo"))
    for name in ("Boris", "Again"):
        bo.edit_profile(new_name=name)
    assert bo.user.username == "Boris"


@pytest.mark.slow
def test_a_profile_and_a_tables_name_are_reset_and_put_back(ada, bo, max_):
    bo.edit_profile(about="Spam", display_name="Spammer")
    lobby = gather([bo], visibility="public", name="Spam table")
    ada.report("table", lobby.id)
    for kind in ("profile_reset", "table_name_reset"):
        form = {"do": "sanction", "kind": kind, "reason": "x"}
        max_.client.post(Case.objects.get().get_absolute_url(), form)
    assert "Spam" not in ada.read("/players/Bo/") + ada.read("/lobbies/")
    undo(max_)
    undo(max_)
    assert "Spammer" in ada.read("/players/Bo/")
    assert "Spam table" in ada.read("/lobbies/")


def test_an_appeal_goes_to_someone_else_who_can_undo_the_sanction(case, bo, max_, meg):
    max_.client.post(case.get_absolute_url(), {"do": "sanction", "kind": "mute", "reason": "x"})
    bo.appeal("It was a joke")
    assert "appealed already" in bo.appeal("Again").text
    url = Case.objects.get(kind="appeal").get_absolute_url()
    assert max_.client.get(url).status_code == 404
    assert all(text in meg.read(url) for text in ("It was a joke", "You <dolt>"))
    assert "Write an answer" in meg.client.post(url, {"do": "uphold"}).text
    meg.client.post(url, {"do": "uphold", "reply": "Just this once"})
    page = bo.read("/accounts/standing/")
    assert all(text in page for text in ("Nothing limits your account", "undone", "Just this once"))


def test_an_appeal_that_fails_leaves_the_sanction(bo, max_, olive):
    max_.sanction(bo, "mute")
    bo.appeal("Unfair")
    assert (max_.notices(), olive.notices()) == ([], ["new_case"])
    olive.client.post(
        Case.objects.get().get_absolute_url(), {"do": "dismiss", "reply": "It stands"}
    )
    assert "You are muted" in bo.read("/accounts/standing/")
    assert bo.notices()[-1] == "appeal_answered"


def test_a_hidden_message_cannot_be_read_by_reporting_it(case, insult, cy, max_):
    form = {"do": "sanction", "kind": "mute", "reason": "x", "hide": "on"}
    max_.client.post(case.get_absolute_url(), form)
    assert sorted(Sanction.objects.values_list("kind", flat=True)) == ["hidden_message", "mute"]
    assert cy.client.get(f"/report/message/{insult.pk}/").status_code == 404


def test_a_suspension_does_not_cost_a_seat(calendar, game, ada, bo, eve, max_):
    max_.sanction(bo, "suspension", seconds=3600)
    Seat.objects.filter(user=bo.user).update(misses=3)
    wish = {"kind": "substitute", "seat": "mustard", "name": "Eve"}
    assert refusal(ada.api(f"games/{game.id}/proposals", wish)) == (409, "not_deserted")


def test_a_name_is_not_reset_twice_over(bo, max_):
    max_.sanction(bo, "name_reset")
    assert "reset already" in max_.sanction(bo, "name_reset").text


@pytest.mark.slow
def test_several_things_done_at_once_are_one_notice(case, bo, max_):
    form = {"do": "sanction", "kind": "mute", "reason": "Rude", "hide": "on", "reset_name": "on"}
    max_.client.post(case.get_absolute_url(), form)
    assert {s.kind for s in bo.user.sanctions.all()} == {"mute", "hidden_message", "name_reset"}
    assert bo.notices().count("sanctioned") == 1


def test_a_ban_can_take_the_name_with_it(game, ada, bo, max_):
    path = f"/moderation/people/{bo.user.pk}/"
    assert "Reset their name too" in max_.read(path)
    max_.client.post(path, {"kind": "ban", "reason": "Rude", "reset_name": "on"})
    assert "A moderator removed Guest " in ada.read(game.url)


@pytest.mark.slow
@pytest.mark.parametrize("finished", [False, True])
def test_a_reset_name_and_its_return_reach_open_pages_at_once(
    game, ada, bo, max_, finished, pushes_sent, django_capture_on_commit_callbacks
):
    waiting = gather([ada, bo])
    said = chat.say(lobby_id=waiting.id, user=bo.user, text="Hello")
    if finished:
        game.accuse()
    # Games, tables and big screens all listen to these.
    groups = {f"lobby.{game.lobby.id}", f"lobby.{waiting.id}", f"home.{ada.user.pk}"}
    for change, name in (
        (lambda: max_.sanction(bo, "name_reset"), "Guest "),
        (lambda: undo(max_), "Bo"),
    ):
        pushes_sent.clear()
        with django_capture_on_commit_callbacks(execute=True):
            change()
        assert groups <= {group for group, _message in pushes_sent}
        update = ada.ask(f"{waiting.get_absolute_url()}updates/", chat=said.n).text
        assert f'<bdi class="who">{name}' in update


def test_a_page_that_is_open_gets_the_banner_with_its_count_of_notices(bo, max_):
    max_.sanction(bo, "warning")
    assert "A moderator has acted" in bo.ask("/notices/unread/").json()["banner"]
    bo.page("/accounts/standing/")
    assert "banner" not in bo.ask("/notices/unread/").json()
