"""Sites as earlier releases stored them, with a game stopped in each phase.

Never change or remove one. `stored_site.py` adds another.
"""

import json
import sqlite3
from contextlib import closing
from datetime import datetime
from io import StringIO
from random import Random

import pytest
from allauth.mfa.utils import decrypt
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client

from accounts.models import Sanction, User
from accounts.notifications import delivery
from accounts.notifications.models import Channel, Delivery
from cluedo_site.operations import worker
from cluedo_site.operations.backups import archive
from games import bots, rules
from games.models import Game, Pace, Rating, Review, Seat
from games.models.serialization import unpack_event
from games.selectors.games import game_access
from games.selectors.snapshots import load_snapshot
from games.services.clocks import absence, expiry
from games.services.play import reviews, turns
from games.services.play.bots import BotRunner
from moderation.models import Case
from tests.support.calendar import DAY, SECOND
from tests.support.site import Person

from . import stored_site_contents as stored
from .stored_site import SITES, in_place

pytestmark = pytest.mark.both_databases

BACKUPS = sorted(SITES.glob("*.backup"))


def test_some_stored_site_has_each_phase_that_there_is_now():
    phases = {
        json.loads(row[table.columns.index("state")])["phase"]
        for path in BACKUPS
        for table, some in archive.read(path)
        if table.table == "games_game"
        for row in some
    }
    assert phases == set(rules.Phase)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("path", BACKUPS, ids=lambda path: path.stem)
def test_a_month_old_backup_is_restored_and_its_games_are_played_out(
    path, settings, tmp_path, time_machine
):
    settings.DATA_DIR = tmp_path
    taken = datetime.fromisoformat(archive.verify(path).taken_at)
    time_machine.move_to(taken + 30 * DAY, tick=False)
    call_command("restore", str(path), stdout=StringIO())
    for name, value in stored.SETTINGS.items():
        setattr(settings, name, value)
    settings.SECRET_KEY = (tmp_path / "secret-key").read_text()
    ada, running = signed_in_as_before(), Game.objects.filter(ending="")
    has_everything()
    an_old_review_gains_its_tips(ada)
    versions = dict(running.values_list("pk", "version"))
    worker.prepare(serving=True, working=True)
    while expiry.fire_due():
        pass
    # The month cost nobody a turn, and the pause has run out.
    assert (
        dict(running.filter(overdue=False, paused_until=None).values_list("pk", "version"))
        == versions
    )
    assert delivery.deliver_due(Channel.MAIL)
    for game_id in versions:
        assert f"/games/{game_id}/" in ada.page("/")
        assert stored.NOTE in ada.page(f"/games/{game_id}/")
        play_out(game_id, time_machine)
    while reviews.review_due():
        pass
    assert Review.objects.filter(due_at=None).count() == Game.objects.count()
    for game in Game.objects.all():
        table = load_snapshot(game.id)
        assert rules.fold([unpack_event(row).event for row in table.events()]) == table.state
        assert {seat.ended_at for seat in table.seats.values()} == {game.moved_at}
    export = ada.api("me/export").json()
    assert {game["record"]["ending"] for game in export["games"]} == {"solved"}
    assert [message["text"] for message in export["messages"]] == [stored.CHAT]


def signed_in_as_before():
    ada = Person(User.objects.get(username="Ada"), Client(), stored.TOKEN)
    ada.client.cookies["cluedo_session"] = Session.objects.get().pk
    assert ada.user.check_password(stored.PASSWORD)
    codes = User.objects.get(username="Bo").authenticator_set.get()
    assert decrypt(codes.data["secret"]) == stored.CODE_SECRET
    return ada


def an_old_review_gains_its_tips(ada):
    old = Review.objects.get(due_at=None)
    seats, url = Seat.objects.filter(game=old.pk).order_by("pk"), f"/games/{old.pk}/review/"
    fair_play = list(seats.values_list("accusation_odds", "accusation_clinches"))
    assert "The race to the solution" in ada.read(url)
    while reviews.review_due():
        pass
    assert "being worked out" not in ada.read(url)
    for suspect, with_tips in Review.objects.get(pk=old.pk).seats.items():
        assert with_tips == old.seats[suspect] | {"lessons": with_tips["lessons"]}
    assert list(seats.values_list("accusation_odds", "accusation_clinches")) == fair_play


def has_everything():
    games = Game.objects.all()
    assert {(game.edition, game.state["phase"]) for game in games} == {
        (edition, phase) for edition, phases in stored.PHASES.items() for phase in phases
    }
    assert {(game.pace, bool(game.turn_seconds)) for game in games} == {
        (pace, clocked) for pace in Pace for clocked in (True, False)
    }
    assert games.exclude(paused_until=None).count() == games.exclude(proposal=None).count() == 1
    assert Seat.objects.filter(minded=True).count() == 1
    assert Seat.objects.exclude(bot="").count() == 2
    assert list(Rating.objects.values_list("games", flat=True)) == [2, 2, 2]
    assert sorted(Case.objects.values_list("kind", "outcome")) == [
        ("appeal", ""),
        ("message", "upheld"),
    ]
    assert {sanction.kind for sanction in Sanction.objects.all()} == {"warning", "mute"}
    assert {queued.channel for queued in Delivery.objects.all()} == set(Channel)


def play_out(game_id, time_machine):
    chance, driver = Random(1), BotRunner()
    for _action in range(3000):
        if (seat := load_snapshot(game_id).awaited) is None:
            return
        if seat.bot:
            time_machine.shift(SECOND)
            driver.move_due()
            continue
        absence.come_back(access=game_access(game_id=game_id, user=seat.user))
        view = game_access(game_id=game_id, user=seat.user).view()
        action = bots.choose(view, "medium", chance)
        turns.act(game_id=game_id, user=seat.user, version=view["version"], action=action)
    raise AssertionError(f"Game {game_id} did not end")


@pytest.mark.slow
def test_a_site_that_is_not_upgraded_yet_is_backed_up_as_it_is(tmp_path):
    result = in_place(tmp_path, "0.1.0").manage("backup", f"{tmp_path}/old")
    assert result.returncode == 0, result.stderr
    made, released = (archive.verify(path) for path in (tmp_path / "old", SITES / "0.1.0.backup"))
    assert (made.migrations, made.secret_key) == (released.migrations, released.secret_key)


@pytest.mark.slow
@pytest.mark.parametrize("release", [path.stem for path in BACKUPS])
def test_a_site_is_upgraded_in_place_with_its_sessions_tokens_and_games(tmp_path, release):
    site = in_place(tmp_path, release)
    with closing(sqlite3.connect(tmp_path / "data/cluedo.sqlite3")) as database:
        (session,) = database.execute("SELECT session_key FROM django_session").fetchone()
        versions = dict(database.execute("SELECT id, version FROM games_game WHERE ending = ''"))
    with site:
        cookie, phases = {"Cookie": f"cluedo_session={session}"}, set()
        for game, version in versions.items():
            view = site.api(stored.TOKEN, f"games/{game}")[1]
            # Bots go on as soon as the site is up.
            assert view["version"] >= version
            assert not view["clock"]["overdue"]
            assert stored.NOTE in site.fetch(f"/games/{game}/", headers=cookie)[1]
            resigned = site.api(
                stored.TOKEN,
                f"games/{game}/actions",
                {"type": "resign", "version": view["version"]},
            )
            assert resigned[0] == 200 or resigned[1]["error"] in ("stale_version", "you_are_out")
            phases.add(view["phase"])
        assert phases == set(rules.Phase) - {rules.Phase.OVER}
        export = site.api(stored.TOKEN, "me/export")[1]
        assert [message["text"] for message in export["messages"]] == [stored.CHAT]
    assert "ERROR" not in site.log.read_text()
