"""Forty people on one address meet no limit by ordinary use. One that is met keeps the form."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from accounts.models import User
from accounts.services import sign_in_limits
from core import rate_limits
from core.rate_limits import RateLimit
from games import identifiers
from games.services.lobbies import codes as code_lookup
from tests.accounts.test_safety import app  # noqa: F401
from tests.accounts.test_signing_in import sign_in
from tests.support.calendar import MINUTE
from tests.support.site import PASSWORD, gather, words

pytestmark = pytest.mark.usefixtures("calendar")


def sign_up(client, name, again=PASSWORD):
    form = {"username": name, "password1": PASSWORD, "password2": again}
    return client.post("/accounts/signup/", form)


def waits(response, typed=""):
    assert (response.status_code, typed in response.text) == (429, True)
    assert "Try again in" in words(response.text)
    return int(response["Retry-After"])


@pytest.mark.release
def test_forty_sign_up_sign_in_and_find_their_table_in_one_minute_with_mistakes(ada):
    code = gather([ada]).code
    for n in range(40):
        client, name = Client(), f"Pupil {n}"
        assert sign_up(client, name, again="mistyped").status_code == 200
        assert sign_up(client, name).status_code == 302
        client.logout()
        for _ in range(3):
            assert (
                client.post("/accounts/login/", {"login": name, "password": "x"}).status_code == 200
            )
            assert client.get("/join/", {"code": "AAAA-AAAA"}).status_code == 404
        assert client.get(f"/join/{code}/").status_code == 200
        assert sign_in(client, name).url == "/"


def test_guesses_at_one_name_are_limited_and_the_wait_is_true(calendar, ada, bo, client):
    for person in (ada, bo):
        person.set_password()
    for _ in range(5):
        client.post("/accounts/login/", {"login": "Ada", "password": "x"})
    assert waits(sign_in(client, "Ada"), 'value="Ada"') == 300
    assert sign_in(Client(), "Bo").url == "/"
    calendar.wait(5 * MINUTE)
    assert sign_in(client, "Ada").url == "/"


def test_so_are_guesses_at_a_code(app, client):  # noqa: F811
    step = sign_in(client, "Ada").url
    answers = [client.post(step, {"code": "000000"}) for _ in range(6)]
    assert waits(answers[-1], 'name="code"') == 300


@pytest.mark.parametrize("limit", ["_TRIES", "_NEW_ACCOUNTS"])
def test_a_flood_of_sign_ups_is_stopped_with_its_form_kept(monkeypatch, limit):
    monkeypatch.setattr(sign_in_limits, limit, RateLimit("few", times=1, seconds=600))
    sign_up(Client(), "Nia")
    assert waits(sign_up(Client(), "Oz"), 'value="Oz"') == 600
    assert User.objects.count() == 1


def test_resets_and_password_changes_say_how_long_to_wait(with_mail, ada, client):
    answers = [client.post("/accounts/password/reset/", {"email": "a@b.org"}) for _ in range(6)]
    assert waits(answers[-1], 'value="a@b.org"') == 60
    ada.set_password()
    answers = [
        ada.client.post("/accounts/password/change/", {"oldpassword": "x"}) for _ in range(16)
    ]
    assert waits(answers[-1], 'name="oldpassword"') == 300


def test_guessing_codes_is_as_hopeless_as_the_docs_say(ada, client, monkeypatch):
    limit, codes = (
        code_lookup._WRONG_CODES,
        len(identifiers._CODE_ALPHABET) ** identifiers.CODE_LENGTH,
    )
    guesses_a_year = limit.times * 365 * 24 * 3600 / limit.seconds
    assert codes / 100 / guesses_a_year > 500
    monkeypatch.setattr(code_lookup, "_WRONG_CODES", RateLimit("few", times=1, seconds=600))
    client.get("/join/", {"code": "AAAA-AAAA"})
    assert waits(ada.client.get("/join/", {"code": "BBBB"}), 'value="BBBB"') == 600


def test_a_form_that_meets_the_limit_on_requests_can_be_sent_again(calendar, client, monkeypatch):
    monkeypatch.setattr(rate_limits, "PER_ADDRESS", RateLimit("few", times=0, seconds=60))
    form = {"csrfmiddlewaretoken": "theirs", "username": "Nia <b>", "password1": PASSWORD}
    refused = client.post("/accounts/signup/", form, headers={"Accept": "text/html"})
    assert waits(refused) == 60
    kept = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', refused.text))
    assert kept == {"csrfmiddlewaretoken": "theirs", "username": "Nia &lt;b&gt;"}
    assert ('type="password" name="password1"' in refused.text, PASSWORD in refused.text) == (
        True,
        False,
    )


@pytest.mark.slow
def test_thirty_guests_sit_down_or_start_a_game_at_once(transactional_db, person):
    tables = [gather([person(f"Host {n}")]) for n in range(3)]
    taps = [(f"/join/{tables[n % 3].code}/", {"name": f"Pupil {n}"}) for n in range(15)]

    def tap(request):
        try:
            return Client().post(*request).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(tap, taps + [("/lobbies/bots/", {})] * 15)) == {302}
    assert [table.members.count() for table in tables] == [6, 6, 6]
