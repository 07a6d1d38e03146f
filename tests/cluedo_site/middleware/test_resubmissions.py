"""One press counts once. Each browser here sends forms as a real one does, with their tokens."""

import copy
import html
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from django.conf import settings
from django.contrib.auth import get_user
from django.core.cache import cache
from django.db import connection
from django.test import Client

from accounts.models import ApiToken, SignupLink, User
from games.models import Lobby, Message, Seat
from games.services.play import agreements
from tests.accounts.test_safety import app  # noqa: F401
from tests.support.calendar import MINUTE
from tests.support.site import HTMX, PASSWORD, classic_game, gather

pytestmark = pytest.mark.both_databases

NEWCOMER = {"username": "Nia", "password1": PASSWORD, "password2": PASSWORD}
TABLE = {"edition": "classic", "visibility": "private"}


def browser(cookies=None):
    client = Client(enforce_csrf_checks=True)
    client.cookies.update(copy.deepcopy(cookies or {}))
    return client


class Form:
    def __init__(self, client, page, action=None, **fields):
        self.action, self.client = action or page, browser(client.cookies)
        token = re.findall(r'"csrfmiddlewaretoken" value="(\w+)"', self.client.get(page).text)[-1]
        self.fields = {"csrfmiddlewaretoken": token, **fields}

    def send(self, client=None, headers=None, **edits):
        """By default the answer's cookies are lost, as a second tap makes a browser drop them."""
        client = client or browser(self.client.cookies)
        body, kind = urlencode(self.fields | edits), "application/x-www-form-urlencoded"
        return client.post(self.action, body, kind, headers=headers)


def signed_in_as(response):
    return get_user(response.client).get_username()


@pytest.mark.usefixtures("db")
@pytest.mark.parametrize("cookies_arrived", [False, True])
def test_signing_up_twice_makes_one_account_and_signs_in(cookies_arrived):
    form = Form(Client(), "/accounts/signup/", **NEWCOMER)
    first = form.send()
    second = form.send(first.client if cookies_arrived else None)
    assert (first.url, second.url, signed_in_as(second)) == ("/", "/", "Nia")
    assert User.objects.count() == 1


def test_a_two_factor_code_sent_twice_signs_in(app):  # noqa: F811
    half = Form(Client(), "/accounts/login/", login="Ada", password=PASSWORD).send()
    form = Form(half.client, half.url, code=app())
    assert [signed_in_as(form.send()) for _ in range(2)] == ["Ada", "Ada"]
    stranger = browser({settings.CSRF_COOKIE_NAME: form.client.cookies[settings.CSRF_COOKIE_NAME]})
    assert signed_in_as(form.send(stranger)) == ""


@pytest.mark.parametrize("ending", ["signing out", "a new password", "time"])
def test_an_old_answer_is_no_way_to_sign_in(calendar, ending):
    form = Form(Client(), "/accounts/signup/", **NEWCOMER)
    first = form.send()
    if ending == "signing out":
        Form(first.client, "/accounts/logout/").send()
    elif ending == "a new password":
        User.objects.update(password="another")
    else:
        calendar.wait(6 * MINUTE)
    again = form.send()
    assert (signed_in_as(again), "is taken" in again.text) == ("", True)


def test_a_table_is_made_once_unless_its_form_is_edited_or_shown_again(ada):
    form = Form(ada.client, "/lobbies/new/", **TABLE)
    assert form.send().url == form.send().url == Lobby.objects.get().get_absolute_url()
    form.send(edition="modern")
    Form(form.client, "/lobbies/new/", **TABLE).send()
    assert Lobby.objects.count() == 3


@pytest.mark.django_db(transaction=True)
def test_taps_that_arrive_together_act_once(ada):
    form = Form(ada.client, "/lobbies/new/", **TABLE)

    def tap(_number):
        try:
            return form.send().url
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as taps:
        assert set(taps.map(tap, range(4))) == {Lobby.objects.get().get_absolute_url()}


def test_a_moderator_mutes_once(bo, max_):
    form = Form(max_.client, f"/moderation/people/{bo.user.pk}/", kind="mute", reason="Rude")
    assert form.send().url == form.send().url
    assert bo.user.sanctions.count() == 1


def test_both_taps_take_the_seat(trio, ada, bo, eve):
    game = classic_game(trio)
    Seat.objects.exclude(user=ada.user).update(minded=True, misses=3)
    agreements.propose(game_id=game.id, user=ada.user, kind="substitute", seat="white", name="Eve")
    form = Form(eve.client, game.url + "substitute/", accept="yes")
    assert form.send().url == form.send().url == game.url


def test_a_message_is_posted_once_for_each_submission(ada, bo):
    lobby = gather([ada, bo])
    form = Form(ada.client, lobby.get_absolute_url(), f"/lobbies/{lobby.id}/chat/", text="Yes")
    headers = {**HTMX, "X-CSRFToken": form.fields.pop("csrfmiddlewaretoken")}
    for name in ("one", "one", "two"):
        assert form.send(headers=headers, submission=name).status_code == 204
    assert Message.objects.count() == 2


def test_a_refusal_is_not_remembered(ada, bo):
    lobby = gather([ada])
    form = Form(ada.client, lobby.get_absolute_url(), f"/lobbies/{lobby.id}/start/")
    assert form.send(headers=HTMX).status_code == 409
    bo.post(f"/join/{lobby.code}/")
    assert form.send(headers=HTMX).headers["HX-Redirect"].startswith("/games/")


def test_a_link_or_token_is_made_once_and_cached_only_encrypted(olive, monkeypatch):
    olive.prove()
    cached, store = [], cache.set
    monkeypatch.setattr(cache, "set", lambda *a, **k: (cached.append(a), store(*a, **k)))
    link = Form(olive.client, "/moderation/site/", "/moderation/site/signup-links/")
    token = Form(olive.client, "/accounts/tokens/new/", name="Robot")
    for form in (link, token):
        shown = [re.search(r'readonly value="(.*?)"', form.send().text)[1] for _ in range(2)]
        assert shown[0] == shown[1]
        secret = html.unescape(shown[0]).rstrip("/")[-20:]
        assert any(key.startswith("submission:") for key, *_rest in cached)
        assert secret.encode() not in pickle.dumps(cached)
    assert (SignupLink.objects.count(), ApiToken.objects.filter(name="Robot").count()) == (1, 1)
    olive.client.logout()
    assert token.send().url.startswith("/accounts/login/")
