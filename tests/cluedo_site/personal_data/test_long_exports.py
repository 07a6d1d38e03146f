"""An export that is too long to send whole: one at a time, and no faster than it is read."""

import json
import socket
from contextlib import contextmanager
from datetime import timedelta
from http.client import HTTPConnection, IncompleteRead

import pytest
from django.utils import timezone

from cluedo_site.personal_data import services
from core.errors import UserFacingError
from games.models import Message
from tests.support.servers import Site, eventually
from tests.support.site import classic_game, refusal

PAGE = "/accounts/data/export/"
# 30 MB, which is more than the buffers of a loopback connection hold.
MESSAGES = 10_000
_TALK = """
from django.utils import timezone
from games.models import Message
same = dict(lobby_id={lobby!r}, author_id={user}, at=timezone.now(), text="€" * Message.MAX_TEXT)
Message.objects.bulk_create((Message(n=n, **same) for n in range({count})), 1000)
"""


@pytest.fixture
def talkative(trio, ada, monkeypatch):
    game = classic_game(trio)
    game.accuse()
    same = {"lobby": game.lobby, "author": ada.user, "at": timezone.now()}
    Message.objects.bulk_create(Message(n=n, text=f"{n}", **same) for n in range(250))
    monkeypatch.setattr(services, "FIRST_CHUNK_BYTES", 100)
    monkeypatch.setattr(services, "_CHUNK_BYTES", 1000)
    return ada


def read(response):
    return json.loads(response.getvalue()) | {"exported_at": None, "api_tokens": None}


@pytest.mark.slow
def test_a_streamed_export_is_the_same_as_one_sent_whole(talkative, monkeypatch):
    talkative.page("/")
    page = talkative.client.get(PAGE)
    assert (page.streaming, "attachment" in page["Content-Disposition"]) == (True, True)
    streamed = read(page)
    assert read(talkative.api("me/export")) == streamed
    assert [message["text"] for message in streamed["messages"]] == [f"{n}" for n in range(250)]
    monkeypatch.undo()
    whole = talkative.client.get(PAGE)
    assert (whole.streaming, read(whole)) == (False, streamed)


def test_each_person_has_one_export_at_a_time(talkative, bo):
    first = talkative.client.get(PAGE)
    assert refusal(talkative.api("me/export")) == (429, "export_under_way")
    assert read(bo.api("me/export"))["account"]["username"] == "Bo"
    read(first)
    assert read(talkative.api("me/export"))["format"] == 1


def test_an_export_whose_process_died_lapses_and_cannot_go_on_beside_the_next(calendar, talkative):
    frozen = services.export(talkative.user)
    next(frozen)
    calendar.set(calendar.now + timedelta(minutes=2))
    second = talkative.api("me/export")
    with pytest.raises(UserFacingError, match="export_under_way"):
        next(frozen)
    assert refusal(talkative.api("me/export")) == (429, "export_under_way")
    assert read(second)["format"] == 1


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site.migrated(tmp_path_factory.mktemp("site")) as running:
        yield running


def token_with_a_long_history(site, name):
    (person,) = site.people(name)
    lobby = site.api(person["token"], "lobbies", {"edition": "classic"})[1]["id"]
    site.shell(_TALK.format(lobby=lobby, user=person["id"], count=MESSAGES))
    return person["token"]


@pytest.fixture(scope="module")
def token(site):
    return token_with_a_long_history(site, "Ada")


@contextmanager
def download(site, token):
    connection = HTTPConnection("127.0.0.1", site.port, timeout=30)
    connection.connect()
    connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**17)
    connection.request("GET", "/api/v1/me/export", headers={"Authorization": f"Bearer {token}"})
    with connection.getresponse() as response:
        yield response
    connection.close()


def status(site, token):
    with download(site, token) as response:
        response.read()
        return response.status


@pytest.mark.release
def test_an_unread_export_waits_and_an_abandoned_one_is_freed(site, token):
    his = token_with_a_long_history(site, "Bo")
    with download(site, token) as unread:
        # Exports take turns, so if hers did not wait it would be over before his.
        assert len(site.api(his, "me/export")[1]["messages"]) == MESSAGES
        assert (unread.status, status(site, token)) == (200, 429)
    eventually(lambda: status(site, token) == 200, "the export to be freed", 30)
    assert "Traceback" not in site.log.read_text()


@pytest.mark.release
def test_an_export_that_fails_halfway_does_not_pass_for_a_whole_one(site, token):
    rename = (
        "from django.db import connection as c; c.cursor().execute('ALTER TABLE {} RENAME TO {}')"
    )
    with download(site, token) as response:
        site.shell(rename.format("games_message", "gone"))
        with pytest.raises((IncompleteRead, ConnectionResetError)):
            response.read()
    site.shell(rename.format("gone", "games_message"))
    assert status(site, token) == 200
