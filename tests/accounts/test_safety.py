"""Two-factor codes, sessions, tokens, and who may sign up."""

import re
import time
from base64 import b32decode
from io import StringIO

import pytest
from allauth.mfa.models import Authenticator
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client, RequestFactory

from accounts.models import ApiToken, SitePolicy, User
from accounts.services import policy, sign_in_limits, tokens
from tests.support.calendar import DAY
from tests.support.site import PASSWORD, classic_game, gather, refusal, scan, words

from .test_signing_in import sign_in, sign_up

pytestmark = pytest.mark.both_databases

FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"


@pytest.fixture
def app(calendar, ada):
    """Ada's authenticator app, set up from the QR code as a phone would."""
    ada.prove()
    page = ada.page("/accounts/two-factor/totp/activate/")
    secret = re.search(r"secret=(\w+)", scan(page))[1]
    generator = TOTP(b32decode(secret), 6, SHA1(), 30, enforce_key_length=False)

    def code():
        return generator.generate(int(time.time())).decode()

    ada.client.post("/accounts/two-factor/totp/activate/", {"code": code()})
    calendar.set(calendar.now.replace(minute=2))
    return code


def second_step(code):
    client = Client()
    assert sign_in(client, "Ada").url == "/accounts/two-factor/authenticate/"
    assert not get_user(client).is_authenticated
    client.post("/accounts/two-factor/authenticate/", {"code": code})
    return get_user(client).is_authenticated


def test_a_code_is_needed_is_taken_as_an_app_shows_it_and_works_once(app):
    assert not second_step("é00000")
    code = app()
    assert second_step(f" {code[:3]} {code[3:]}")
    assert not second_step(code)


def test_a_recovery_code_works_once(app, ada):
    code = re.search(r"\b\d{8}\b", ada.read("/accounts/two-factor/recovery-codes/"))[0]
    assert second_step(code)
    assert not second_step(code)


def test_the_operator_can_turn_codes_off(app, ada, client):
    call_command("two_factor_off", "ADA", stdout=StringIO())
    assert not Authenticator.objects.exists()
    assert sign_in(client, "Ada").url == "/"


def test_a_session_is_listed_and_can_be_ended_from_elsewhere(
    ada, bo, pushes_sent, django_capture_on_commit_callbacks
):
    ada.prove()
    laptop, library = Client(headers={"User-Agent": FIREFOX}), Client()
    for client in (laptop, library):
        sign_in(client, "Ada")
    page = ada.page("/accounts/sessions/")
    row = re.search(r'Firefox on Linux.*?name="session" value="(\d+)"', page, re.S)[1]
    bo.client.post("/accounts/sessions/", {"session": row})
    assert get_user(laptop).is_authenticated
    with django_capture_on_commit_callbacks(execute=True):
        ada.client.post("/accounts/sessions/", {"session": row})
    assert (f"user.{ada.user.pk}", {"type": "force_close"}) in pushes_sent
    assert [c.get("/accounts/").status_code for c in (laptop, library)] == [302, 200]
    ada.client.post("/accounts/sessions/")
    assert [c.get("/accounts/").status_code for c in (library, ada.client)] == [302, 200]


def test_a_token_takes_the_password_is_shown_once_stored_hashed_and_revoked(ada, bo):
    ada.set_password()
    assert "reauthenticate" in ada.client.post("/accounts/tokens/new/", {"name": "x"}).url
    ada.prove()
    page = ada.client.post("/accounts/tokens/new/", {"name": " My  <bot> "}).text
    token = re.search(r"cluedo_[\w-]+", page)[0]
    assert tokens.authenticate(token) == ada.user
    assert token not in ada.page("/accounts/tokens/") + str(list(ApiToken.objects.values()))
    assert "My &lt;bot&gt;" in ada.page("/accounts/tokens/")
    row = ApiToken.objects.get(name="My <bot>")
    assert row.used_at
    bo.client.post("/accounts/tokens/revoke/", {"token": row.pk})
    assert tokens.authenticate(token)
    ada.client.post("/accounts/tokens/revoke/", {"token": row.pk})
    ada.token = token
    assert refusal(ada.api("games")) == (401, "unauthorized")


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/accounts/signup/", {"username": "x"}),
        ("/accounts/login/", {"login": "x", "password": "x"}),
    ],
)
def test_signing_up_and_in_are_limited_for_a_whole_address(calendar, client, path, fields):
    request = RequestFactory().post(path)
    for _ in range(999):
        sign_in_limits.count_try(request)
    assert [client.post(path, fields).status_code for _ in range(2)] == [200, 429]


def set_signup(mode):
    SitePolicy.objects.update_or_create(pk=1, defaults={"signup": mode})


def test_closed_sign_up_lets_nobody_in_even_with_an_invitation(client, ada):
    link, lobby = policy.make_signup_link(), gather([ada])
    set_signup("closed")
    client.get(link)
    client.get(f"/join/{lobby.code}/")
    assert "not taking new players" in sign_up(client, "Bo").text
    assert not User.objects.named("Bo").exists()


def test_a_sign_up_link_lets_one_person_in_and_survives_a_mistake(db):
    set_signup("invitation")
    link, first, second = policy.make_signup_link(), Client(), Client()
    assert sign_up(first, "Ada").status_code == 403
    for client in (first, second):
        assert client.get(link, follow=True).status_code == 200
    assert "too common" in sign_up(first, "Ada", password="password").text
    assert sign_up(first, "Ada").url == "/"
    assert sign_up(second, "Bo").status_code == 403


def test_a_sign_up_link_runs_out(calendar, client):
    set_signup("invitation")
    client.get(policy.make_signup_link())
    calendar.set(calendar.now + 8 * DAY)
    assert sign_up(client, "Ada").status_code == 403


def test_a_tables_link_is_an_invitation_only_while_it_leads_to_a_seat_or_the_audience(trio, ada):
    set_signup("invitation")
    watcher, late, welcome, begun = Client(), Client(), Client(), classic_game(trio).lobby
    watcher.get(f"/join/{begun.code}/")
    assert sign_up(watcher, "Flo").status_code == 302
    begun.audience_allowed = False
    begun.save(update_fields=["audience_allowed"])
    late.get(f"/join/{begun.code}/")
    assert sign_up(late, "Dee").status_code == 403
    welcome.get(f"/join/{gather([ada]).code}/")
    assert sign_up(welcome, "Dee").status_code == 302


def test_the_owners_reset_link_works_once_and_the_holder_and_their_games_are_told(
    trio, ada, bo, cy, olive, client
):
    game = classic_game(trio)
    olive.prove()
    page = olive.client.post(f"/moderation/people/{ada.user.pk}/account/", {"do": "reset_link"})
    link = re.search(r'value="(http://[^"]+)"', page.text)[1]
    assert "reset_link" in ada.notices()
    assert "owner made a password reset link for Ada" in bo.read(game.url)
    later = classic_game(trio)
    form = client.get(link).url
    client.post(form, {"password1": PASSWORD, "password2": PASSWORD})
    assert "password of Ada was changed with a link" in cy.read(later.url)
    assert sign_in(client, "Ada").url == "/"
    assert ada.client.get("/accounts/").status_code == 302
    assert "That link no longer works" in words(Client().get(link, follow=True).text)


def test_there_is_no_reset_link_for_someone_who_can_be_sent_mail(with_mail, ada, olive):
    ada.confirm_address()
    olive.prove()
    response = olive.post(f"/moderation/people/{ada.user.pk}/account/", do="reset_link")
    assert refusal(response) == (409, "has_mail")
