import csv
import io
import re

import pytest
from allauth.mfa.models import Authenticator
from django.test import Client

from accounts.models import SitePolicy, User
from cluedo_site import admin
from games.models import BonusDeck, Envelope, Event, Hand, Message, Note
from games.services.lobbies import chat
from moderation.models import Case, Entry
from tests.support.site import classic_game, everything_stored, refusal

from .test_games import act

pytestmark = pytest.mark.both_databases


def test_a_moderator_has_no_power_over_their_game_or_its_players_until_it_ends(ada, bo, eve, max_):
    game = classic_game([max_, ada, bo])
    eve.report("profile", "Ada")
    url = Case.objects.get().get_absolute_url()
    assert act(max_, game, "abort").status_code == max_.sanction(ada, "mute").status_code == 403
    assert (max_.client.get(url).status_code, max_.notices()) == (404, [])
    assert "Ada" not in max_.read("/moderation/queue/")
    game.accuse()
    assert max_.client.get(url).status_code == 200
    assert max_.sanction(ada, "mute").status_code == 302
    assert act(max_, game, "void").status_code == 403


def test_a_moderator_never_sees_a_report_by_or_about_themselves_or_other_staff(
    ada, max_, meg, olive
):
    max_.report("profile", "Ada")
    ada.report("profile", "Max")
    ada.report("profile", "Olive")
    by_max, about_max, about_olive = Case.objects.order_by("pk")

    def opens(staff):
        cases = (by_max, about_max, about_olive)
        return [c for c in cases if staff.client.get(c.get_absolute_url()).status_code == 200]

    assert (opens(max_), opens(meg), opens(olive)) == (
        [],
        [by_max],
        [by_max, about_max, about_olive],
    )
    olive.client.post(about_max.get_absolute_url(), {"do": "note", "text": "Hm"})
    assert "Olive · Wrote a note · Max" in olive.read("/moderation/log/")
    assert "Nothing fits" in max_.read("/moderation/log/")
    for target in (max_, meg, olive):
        assert max_.sanction(target, "warning").status_code == 403


def test_the_owners_own_matter_is_marked_and_does_not_show_the_reporter(ada, bo, cy, olive):
    game = classic_game([olive, ada, bo])
    ada.report("game", game.id, text="I hold the Dagger, so she lied")
    page = olive.read(Case.objects.get().get_absolute_url())
    assert "your own matter" in page
    assert re.search(r"Harassment or threats Someone", page)
    assert "Dagger" not in page
    assert "case-" not in olive.page("/moderation/queue/", q="dagger")
    olive.sanction(ada, "warning")
    olive.sanction(cy, "warning")
    marks = Entry.objects.filter(action="warning").values_list("subject_name", "own_matter")
    assert dict(marks) == {"Ada": True, "Cy": False}


def test_the_owner_cannot_be_locked_out(olive):
    assert "cannot be locked out" in olive.sanction(olive, "ban").text


def test_the_owner_appoints_moderators_who_are_not_superusers(ada, olive):
    olive.prove()
    path = f"/moderation/people/{ada.user.pk}/account/"
    olive.client.post(path, {"do": "appoint"})
    assert User.objects.filter(pk=ada.user.pk, is_staff=True, is_superuser=False).exists()
    assert ada.client.get("/moderation/").status_code == 200
    olive.client.post(path, {"do": "remove"})
    assert ada.client.get("/moderation/").status_code == 403
    assert [entry.action for entry in Entry.objects.all()] == ["dismiss_moderator", "appoint"]


def test_moderators_see_no_address_and_cannot_search_by_one(case, bo, max_):
    bo.confirm_address()
    pages = [case.get_absolute_url(), "/moderation/people/", f"/moderation/people/{bo.user.pk}/"]
    assert not any("example.org" in max_.page(path) for path in pages)
    assert "Nobody fits" in max_.read("/moderation/people/", q="example.org")


def test_staff_can_be_required_to_use_two_factor_codes(max_, olive):
    SitePolicy.objects.create(pk=1, staff_need_two_factor=True)
    for staff, path in ((max_, "/moderation/queue/"), (olive, "/admin/")):
        assert staff.client.get(path, follow=True).request["PATH_INFO"] == "/accounts/two-factor/"
        Authenticator.objects.create(user=staff.user, type="totp", data={})
        assert staff.client.get(path).status_code == 200


def test_the_admin_has_no_sign_in_of_its_own(olive):
    olive.set_password()
    client = Client()
    response = client.post(
        "/admin/login/", {"username": "Olive", "password": "a candlestick, surely"}
    )
    assert response.url.startswith("/accounts/login/")
    assert "_auth_user_id" not in client.session


def test_the_admin_changes_nothing_and_holds_no_secrets(case, game, ada, olive):
    olive.sanction(ada, "warning")
    assert not {Hand, Envelope, BonusDeck, Event, Note, Message} & set(admin.site._registry)
    olive.page("/admin/")
    before = everything_stored(), list(User.objects.values()), list(Entry.objects.values())
    secrets = [ada.user.password, game.lobby.code, "dolt"]
    for model in admin.site._registry:
        path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        row = model.objects.first()
        pages = olive.page(path) + (olive.page(f"{path}{row.pk}/change/") if row else "")
        assert not any(secret in pages for secret in secrets)
        for action in ["add/", *([f"{row.pk}/change/", f"{row.pk}/delete/"] if row else [])]:
            assert olive.client.post(path + action, {"post": "yes"}).status_code == 403
        olive.client.post(path, {"action": "delete_selected", "_selected_action": 1, "post": "yes"})
    assert (
        everything_stored(),
        list(User.objects.values()),
        list(Entry.objects.values()),
    ) == before
    assert (
        olive.client.get(f"/admin/accounts/user/{ada.user.pk}/password/", follow=True).request[
            "PATH_INFO"
        ]
        == "/admin/"
    )


@pytest.mark.parametrize(
    "query",
    [
        "games/game/?envelope__cards__icontains=plum",
        "games/seat/?hand__cards__icontains=plum",
        "games/seat/?answers_automatically=1",
        "games/lobby/?code__startswith=A",
        "accounts/user/?password__startswith=m",
    ],
)
def test_an_admin_address_cannot_ask_about_a_field_that_is_not_shown(game, olive, query):
    assert olive.client.get(f"/admin/{query}").status_code == 400


def test_the_log_cannot_be_changed_and_outlives_those_in_it(ada, max_, olive):
    max_.sanction(ada, "warning", reason="Rude")
    before = list(Entry.objects.values())
    with pytest.raises(PermissionError):
        Entry.objects.update(reason="")
    with pytest.raises(PermissionError):
        Entry.objects.get().save()
    for each in (ada, max_):
        each.delete_account()
    assert list(Entry.objects.values()) == before
    assert "Max · Warned · Ada" in olive.read("/moderation/log/", q="rude")
    assert "Nothing fits" in olive.read("/moderation/log/", action="ban")


@pytest.mark.parametrize(
    "typed", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "＝1", "a;=1", 'a,"=1', "a\n=1", "a; @b"]
)
def test_nobodys_text_becomes_a_formula(ada, max_, typed):
    max_.sanction(ada, "warning", reason=typed)
    text = max_.client.get("/moderation/log/csv/", {"action": "warning"}).content.decode(
        "utf-8-sig"
    )
    (row,) = csv.DictReader(io.StringIO(text))
    assert row["reason"].replace("'", "") == typed.strip()
    for separator in ",;\t":
        cells = [
            cell for line in csv.reader(io.StringIO(text), delimiter=separator) for cell in line
        ]
        assert not any(cell.lstrip(' "').startswith(tuple("=+-@＝")) for cell in cells)


def save(staff, **fields):
    return staff.client.post("/moderation/site/", {"signup": "open", **fields})


def test_the_announcement_is_on_every_page_and_each_change_is_logged(max_, client):
    save(max_, announcement="Down <tonight>", signup="closed")
    assert "Down &lt;tonight&gt;" in client.get("/").text
    assert client.get("/accounts/signup/").status_code == 403
    assert Entry.objects.filter(action="policy").count() == 2


def test_only_the_owner_edits_the_privacy_and_conduct_pages_and_html_stays_text(
    max_, olive, client
):
    assert "for how long" in client.get("/privacy/").text
    save(max_, conduct="Anything goes", staff_need_two_factor="on")
    assert "Mr Boddy" in client.get("/conduct/").text
    save(olive, conduct="## Ours\r\n<script>x</script> [a](javascript:x) ![b](https://x.example/b)")
    page = client.get("/conduct/").text.partition("<main")[2]
    assert "<h2>Ours</h2>" in page
    assert not any(text in page for text in ("<script>x", 'href="javascript', "<img"))
    assert SitePolicy.objects.get().privacy == ""
    save(olive)
    assert "Mr Boddy" in client.get("/conduct/").text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("you DOLT!", False),
        ("dólt", False),
        ("d0lt", False),
        ("dоlt", False),
        ("do\u200blt", False),
        ("BigDolt99", False),
        ("ninnyhammer", False),
        ("old  fruit", False),
        ("doltish", True),
        ("an adult", True),
    ],
)
def test_the_word_list_covers_chat_names_and_profiles(game, ada, max_, client, text, allowed):
    save(max_, words=" Dolt \r\nninny*\r\n\r\nold fruit, *")
    said = ada.post(f"/lobbies/{game.lobby.id}/chat/", text=text)
    assert said.status_code == 204 if allowed else refusal(said) == (422, "listed_word")
    assert (ada.edit_profile(about=text).status_code == 302) == allowed
    assert (ada.api("lobbies", {"edition": "classic", "name": text}).status_code == 200) == allowed
    name = text.strip("!").replace("\u200b", "")
    page = client.post("/accounts/signup/", {"username": name}).text
    assert ("does not allow the word" not in page) == allowed


@pytest.mark.parametrize("kind", ["message", "profile"])
def test_what_a_fellow_player_writes_in_a_report_is_held_back_until_the_game_ends(
    ada, bo, olive, kind
):
    game = classic_game([olive, ada, bo])
    message = chat.say(lobby_id=game.lobby.id, user=bo.user, text="Hm")
    ada.report(kind, message.pk if kind == "message" else "Bo", text="I hold the Dagger")
    url = Case.objects.get().get_absolute_url()
    for over in (False, True):
        assert ("Dagger" in olive.read(url)) == over
        assert ('"case-' in olive.page("/moderation/queue/", q="dagger")) == over
        if not over:
            game.accuse()


def test_a_moderator_who_reports_someone_neither_sanctions_them_nor_hears_the_appeal(bo, max_, meg):
    max_.report("profile", "Bo")
    url = Case.objects.get().get_absolute_url()
    assert max_.sanction(bo, "ban").status_code == 403
    meg.client.post(url, {"do": "sanction", "kind": "mute", "reason": "x", "uphold": "on"})
    assert Case.objects.get().outcome == "upheld"
    bo.appeal("Unfair")
    assert max_.client.get(Case.objects.get(kind="appeal").get_absolute_url()).status_code == 404


def test_a_fellow_players_other_games_and_sanctions_are_out_of_reach_too(trio, ada, eve, max_, meg):
    classic_game([max_, ada, eve])
    assert act(max_, classic_game(trio), "abort").status_code == 403
    meg.sanction(ada, "warning", reason="A private matter")
    assert "A private matter" not in max_.read("/moderation/log/")
