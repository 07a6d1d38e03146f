"""What a server does with requests while its work queue is held up."""

import asyncio
import json

import pytest
from asgiref.testing import ApplicationCommunicator
from django.core.signals import request_started
from django.test import RequestFactory

from cluedo_site.server import handler
from cluedo_site.server.lanes import lane_for
from core.work_queue import Lane, WorkQueue
from tests.core.test_local_layer import run
from tests.core.test_work_queue import held_up


@pytest.mark.parametrize(
    ("line", "lane"),
    [
        ("POST /games/abc/actions/", Lane.MOVES),
        ("POST /api/v1/games/abc/actions?since=3", Lane.MOVES),
        ("GET /healthz", Lane.HEALTH),
        ("GET /games/abc/", Lane.PAGES),
        ("POST /lobbies/abc/chat/", Lane.PAGES),
        ("POST /api/v1/lobbies", Lane.PAGES),
        ("GET /static/js/game.js", Lane.PAGES),
        ("GET /games/abc/updates/?seat=plum", Lane.POLLS),
        ("GET /lobbies/abc/updates/", Lane.POLLS),
        ("GET /api/v1/games/abc", Lane.POLLS),
        ("GET /games/abc/updates/?seat=", Lane.LISTS),
        ("GET /lobbies/updates/", Lane.LISTS),
        ("GET /updates/", Lane.LISTS),
        ("GET /api/v1/lobbies", Lane.LISTS),
    ],
)
def test_moves_come_before_pages_polls_lists_and_spectators(line, lane):
    assert lane_for(RequestFactory().generic(*line.split())) is lane


@pytest.fixture
def ask_while_busy(monkeypatch):
    """Give the messages that answer a request, which must reach no middleware and no query."""
    queue, begun = WorkQueue(at_once=1), []
    monkeypatch.setattr("core.work_queue._BLOCKED_SECONDS", 600)
    monkeypatch.setattr(handler, "work_queue", queue)

    def note(**kwargs):
        begun.append(kwargs)

    async def ask(headers, *, then_leave=False):
        scope = {"type": "http", "method": "GET", "path": "/rules/", "headers": headers}
        async with held_up(queue):
            request = ApplicationCommunicator(handler.ThreadedASGIHandler(), scope)
            await request.send_input({"type": "http.request"})
            if then_leave:
                await request.send_input({"type": "http.disconnect"})
            answer = [await request.receive_output(30) for _ in range(2)]
        await asyncio.sleep(0.05)
        return answer

    request_started.connect(note)
    yield lambda *headers, **options: run(ask(list(headers), **options))
    request_started.disconnect(note)
    assert begun == []


def test_a_late_request_is_refused_cheaply_and_in_its_language(ask_while_busy, monkeypatch):
    monkeypatch.setattr(Lane.PAGES, "patience", 0)
    start, body = ask_while_busy()
    assert (start["status"], json.loads(body["body"])["error"]) == (503, "busy")
    assert (b"Retry-After", b"5") in start["headers"]
    _, body = ask_while_busy((b"accept", b"text/html"), (b"accept-language", b"fr"))
    assert "Réessayez" in body["body"].decode()


def test_a_request_whose_asker_has_gone_is_dropped(ask_while_busy, monkeypatch):
    monkeypatch.setattr(Lane.PAGES, "patience", 600)
    assert ask_while_busy(then_leave=True)[0]["status"] == 503
