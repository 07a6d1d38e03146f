"""Accounts on a site with no mail server. tests/accounts/test_mail.py has the rest."""

from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command

from accounts.models import ApiToken, User
from accounts.services import tokens, users
from tests.support.site import PASSWORD, words

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def sign_up(client, name, path="/accounts/signup/", password=PASSWORD):
    return client.post(path, {"username": name, "password1": password, "password2": password})


def sign_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password})


@pytest.mark.parametrize("path", ["/accounts/signup/", "/accounts/login/"])
def test_a_site_without_mail_asks_for_no_address(client, path):
    assert "email" not in client.get(path).text.lower()


def test_signing_up_signs_one_in(client):
    assert sign_up(client, " Эмма ").url == "/"
    assert get_user(client).username == "Эмма"


def test_a_weak_password_is_refused_and_the_name_kept(client):
    page = sign_up(client, "Ada", password="password").text
    assert "too common" in page
    assert 'value="Ada"' in page
    assert not User.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_losing_a_race_for_a_name_is_a_plain_refusal(client, monkeypatch):
    users.create_user(name="ada")
    monkeypatch.setattr(users, "validate_new_name", lambda name: name)
    assert "is taken" in sign_up(client, "ADA").text


@pytest.mark.parametrize("typed", ["Émile", "éMILE", " émile ", "E\u0301mile"])
def test_one_signs_in_by_name_in_any_case(client, typed):
    user = users.create_user(name="Émile", password=PASSWORD)
    sign_in(client, typed)
    assert get_user(client) == user


def test_wrong_passwords_count_against_every_spelling_of_a_name(client):
    users.create_user(name="Émile", password=PASSWORD)
    for typed in ("Émile", "éMILE", "E\u0301mile", "Éｍile", "Émiｌe"):
        assert "not correct" in sign_in(client, typed, "wrong").text
    assert "too many wrong tries" in sign_in(client, "Émilｅ").text
    assert not get_user(client).is_authenticated


def test_signing_out_takes_a_post(ada):
    ada.client.get("/accounts/logout/")
    assert get_user(ada.client) == ada.user
    ada.client.post("/accounts/logout/")
    assert not get_user(ada.client).is_authenticated


def test_a_password_can_be_changed(client):
    sign_up(client, "Ada")
    new = {
        "oldpassword": PASSWORD,
        "password1": "the rope after all",
        "password2": "the rope after all",
    }
    client.post("/accounts/password/change/", new)
    assert User.objects.get().check_password("the rope after all")


def test_without_mail_the_reset_page_says_whom_to_ask(ada, olive):
    assert "Ask Olive, who runs this site" in ada.read("/accounts/password/reset/")
    assert ada.client.get("/accounts/email/").status_code == 404


def test_the_owners_link_works_once(client):
    link, spare = (f"/accounts/owner/{users.invite_owner()}/" for _ in range(2))
    assert sign_up(client, "Admin", link).status_code == 302
    assert get_user(client).is_superuser
    assert sign_up(client, "Usurper", link).status_code == 404
    assert sign_up(client, "Usurper", spare).status_code == 404
    assert users.invite_owner() is None


def test_a_mistake_does_not_use_up_the_owners_link(client, ada):
    link = f"/accounts/owner/{users.invite_owner()}/"
    assert "is taken" in words(sign_up(client, "ADA", link).text)
    assert sign_up(client, "Olive", link).status_code == 302


def test_a_guessed_link_makes_no_owner(client):
    users.invite_owner()
    assert sign_up(client, "Usurper", "/accounts/owner/guess/").status_code == 404


def token(*arguments):
    out = StringIO()
    call_command("token", *arguments, stdout=out)
    return out.getvalue()


def test_the_token_command_prints_a_working_token_alone_and_stores_only_its_digest(ada):
    (line,) = token("ADA").splitlines()
    assert tokens.authenticate(line) == ada.user
    assert line not in str(list(ApiToken.objects.values()))


def test_the_token_command_creates_an_account_only_when_asked():
    with pytest.raises(CommandError, match="--create"):
        token("Newcomer")
    holders = {tokens.authenticate(token("Newcomer", "--create").strip()) for _ in range(2)}
    assert holders == {User.objects.get(username="Newcomer")}
    with pytest.raises(CommandError, match="staff"):
        token("moderator", "--create")


def test_wrong_passwords_count_however_the_host_is_spelt(client):
    users.create_user(name="Ada", password=PASSWORD)
    for port in range(1, 7):
        form = {"login": "Ada", "password": "wrong"}
        page = client.post("/accounts/login/", form, headers={"Host": f"testserver:{port}"}).text
    assert "too many wrong tries" in page


@pytest.mark.parametrize("onward", ["http://[", "https://stranger.example/", "//stranger.example"])
def test_signing_up_never_leads_off_the_site(client, onward):
    assert sign_up(client, "Ada", f"/accounts/signup/?next={onward}").url == "/"


def test_a_name_with_a_nul_matches_nobody_without_asking_the_database(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert not User.objects.named("a\x00").exists()
