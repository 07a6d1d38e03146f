"""The background loop in real processes."""

import json
import subprocess
import sys
from contextlib import ExitStack

import psycopg
import pytest

from tests.support.mail import smtp_server
from tests.support.servers import (
    ROOT,
    Site,
    eventually,
    postgresql_server,
    redis_server,
    spare_port,
)

pytestmark = pytest.mark.slow

MAKE_DUE_GAMES = """
from datetime import timedelta
from django.db import transaction
from django.utils import timezone
from accounts.services import tokens, users
from games.models import Game
from games.services.lobbies import lobbies
ada, bo = (users.create_user(name=name) for name in ("Ada", "Bo"))
with transaction.atomic():
    for _ in range(200):
        lobby = lobbies.create(host=ada, edition="classic", turn_seconds=3600, on_timeout="skip")
        lobbies.join(lobby_id=lobby.id, user=bo, code=lobby.code)
        lobbies.start(lobby_id=lobby.id, host=ada)
"""
FALL_DUE = """
from django.utils import timezone
from games.models import Game
Game.objects.update(seconds_left=0, due_at=timezone.now())
"""
COUNT_SKIPS = """
import json
from collections import Counter
from games.models import Event, Seat
games = Counter(Event.objects.filter(type="skipped").values_list("game", flat=True))
skips = Counter(games.values())
print(json.dumps([skips, sum(Seat.objects.values_list("turns_missed", flat=True))]))
"""


@pytest.mark.release
def test_two_workers_fire_two_hundred_deadlines_once_each_on_postgresql(tmp_path):
    with postgresql_server() as (database, _), redis_server() as (redis, _), ExitStack() as stack:
        site = Site(tmp_path, DATABASE_URL=database, REDIS_URL=redis)
        assert site.manage("migrate").returncode == 0
        site.shell(MAKE_DUE_GAMES)
        logs = [stack.enter_context(site.worker(name)) for name in ("one", "other")]
        site.shell(FALL_DUE)
        with psycopg.connect(database, autocommit=True) as stored:
            missed = "SELECT sum(turns_missed) >= 200 FROM games_seat"
            eventually(lambda: stored.execute(missed).fetchone()[0], "the deadlines", 300)
        stack.close()
        assert json.loads(site.shell(COUNT_SKIPS)) == [{"1": 200}, 200]
    assert [log.read_text() for log in logs] == ["The worker is running.\n"] * 2


CONFIRM = """
from allauth.account.models import EmailAddress
from accounts.models import User
bo = User.objects.get(username="Bo")
EmailAddress.objects.create(user=bo, email="bo@example.org", verified=True)
"""
ATTEMPTS = """
from accounts.notifications.models import Delivery
print(Delivery.objects.filter(attempts__gt=0).count())
"""


def test_mail_outlasts_a_dead_mail_server_and_a_kill_and_delays_no_move(tmp_path):
    port = spare_port()
    with Site.migrated(tmp_path, EMAIL_URL=f"smtp://127.0.0.1:{port}") as site:
        ada, bo = (person["token"] for person in site.people("Ada", "Bo"))
        site.shell(CONFIRM)
        game = site.start_game([ada, bo], "classic", pace="async")
        assert site.api(ada, f"games/{game}/actions", {"version": 1, "type": "resign"})[0] == 200
        eventually(lambda: site.shell(ATTEMPTS) == "1", "a failed attempt")
        site.kill()
        with smtp_server(port) as inbox:
            site.start()
            eventually(lambda: inbox, "the mail")
    assert [message["Subject"] for message in inbox] == ["[Cluedo] You won"]
    assert f"{site.url}/games/{game}/" in inbox[0].get_body(["plain"]).get_content()


def test_bots_carry_on_after_a_kill(tmp_path):
    with Site.migrated(tmp_path) as site:
        ada = site.token("Ada")
        lobby = site.api(ada, "lobbies", {"edition": "modern"})[1]["id"]
        for level in ("easy", "medium"):
            site.api(ada, f"lobbies/{lobby}/bots", {"level": level})
        game = site.api(ada, f"lobbies/{lobby}/start", {"first": "scarlett"})[1]["game"]
        site.api(ada, f"games/{game}/actions", {"version": 1, "type": "resign"})
        site.kill()
        site.start()
        eventually(lambda: site.api(ada, f"games/{game}")[1]["ending"] == "solved", "the end")
    assert "Traceback" not in site.log.read_text()


def test_the_bot_in_the_docs_plays_a_whole_game(tmp_path):
    with Site.migrated(tmp_path) as site:
        token = site.token("Ada")
        command = [sys.executable, ROOT / "docs/bot.py", site.url, token]
        env = {**site.env, "no_proxy": "127.0.0.1"}
        result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=600)
        assert result.returncode == 0, result.stderr
        (game,) = site.api(token, "games")[1]["items"]
        assert result.stdout.startswith(f"{game['winner']} won")
        assert site.api(token, f"games/{game['id']}")[1]["ending"] == "solved"
