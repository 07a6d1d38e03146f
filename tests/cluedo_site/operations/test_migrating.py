import sqlite3
import stat
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import quote, urlsplit

import psycopg
import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from cluedo_site.operations.migrating import migrate_safely
from core.private_files import atomic_write
from tests.support.servers import ROOT, Site, pgbouncer, postgresql_server

from .stored_site import in_place

MIGRATE = "from cluedo_site.operations.migrating import migrate_safely; print(migrate_safely())"


SHOW_SETTINGS = """
from django.db import connection
names = "current_setting('jit'), current_setting('idle_in_transaction_session_timeout')"
print(connection.cursor().execute(f"SELECT {names}").fetchone())
"""


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def migrate_together(site):
    command = [sys.executable, "manage.py", "shell", "--no-imports", "-c", MIGRATE]
    options = {"cwd": ROOT, "env": site.env, "stdout": subprocess.PIPE, "text": True}
    processes = [subprocess.Popen(command, **options) for _ in range(3)]
    said = [process.communicate(timeout=120)[0].strip() for process in processes]
    assert [process.returncode for process in processes] == [0, 0, 0]
    assert site.manage("migrate", "--check").returncode == 0
    return sorted(said)


def test_a_site_that_is_up_to_date_is_not_copied(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    assert migrate_safely() is None
    assert list(tmp_path.iterdir()) == []


def test_a_database_from_a_newer_release_is_refused(db):
    MigrationRecorder(connection).record_applied("games", "9999_time_travel")
    with pytest.raises(CommandError, match=r"newer release.*games\.9999_time_travel"):
        migrate_safely()


@pytest.mark.slow
def test_processes_that_start_together_make_one_private_copy_and_keep_a_few(tmp_path):
    site, data = in_place(tmp_path, "0.1.0"), tmp_path / "data"
    before = dump(data / "cluedo.sqlite3")
    with closing(sqlite3.connect(data / "cluedo.sqlite3")) as database:
        (schema,) = database.execute("SELECT count(*) FROM django_migrations").fetchone()
    older = [
        data / f"before-upgrade-2020010{day}-000000-schema-{number}.sqlite3"
        for day, number in enumerate([1, 2, 3, schema], 1)
    ]
    for path in older:
        path.touch()
    copy, *others = migrate_together(site)
    assert others == ["None", "None"]
    assert sorted(data.glob("*before-upgrade*")) == [older[1], older[2], Path(copy)]
    assert stat.S_IMODE(Path(copy).stat().st_mode) == 0o600
    assert dump(copy) == before != dump(data / "cluedo.sqlite3")


@pytest.mark.release
def test_processes_that_start_together_on_postgresql_take_turns(tmp_path):
    with postgresql_server() as (url, _):
        with psycopg.connect(url) as server:
            (folder,) = server.execute("SHOW unix_socket_directories").fetchone()
        on_socket = url.replace(urlsplit(url).hostname, quote(folder, safe=""))
        assert migrate_together(Site(tmp_path, DATABASE_URL=on_socket)) == ["None"] * 3


@pytest.mark.release
def test_a_site_migrates_plays_and_backs_up_behind_a_pooler_that_shares_sessions(tmp_path):
    with postgresql_server() as (url, _), pgbouncer(url) as pooled:
        # Transactions that overlap leave it with as many sessions.
        with ExitStack() as clients:
            for _ in range(11):
                clients.enter_context(psycopg.connect(pooled)).execute("SELECT 1")
        with Site(tmp_path, DATABASE_URL=pooled) as site, psycopg.connect(url) as server:
            held = server.execute("SELECT * FROM pg_locks WHERE locktype = 'advisory'")
            assert held.fetchall() == []
            staff = site.staff("Ada", "Bo", owner=True)
            tokens = [person["token"] for person in staff]
            for _ in range(3):
                game = site.start_game(tokens, "classic")
                roll = {"version": 1, "type": "roll"}
                assert site.api(tokens[0], f"games/{game}/actions", roll)[0] == 200
            cookie = {"Cookie": f"cluedo_session={staff[0]['session']}"}
            for path in ("/moderation/", "/moderation/log/csv/"):
                assert site.fetch(path, headers=cookie)[0] == 200
            assert site.manage("backup", str(tmp_path / "site.backup")).returncode == 0
            assert "ERROR" not in site.log.read_text()


@pytest.mark.slow
def test_each_postgresql_session_has_no_jit_and_a_limit_on_idle_transactions(tmp_path):
    with postgresql_server() as (url, _):
        assert Site(tmp_path, DATABASE_URL=url).shell(SHOW_SETTINGS) == "('off', '10s')"


def test_a_draft_that_fails_leaves_nothing(tmp_path):
    with pytest.raises(ZeroDivisionError), atomic_write(tmp_path / "file") as draft:
        draft.write_text(str(1 / 0))
    assert list(tmp_path.iterdir()) == []


def test_a_draft_does_not_replace_a_file_that_came_meanwhile(tmp_path):
    path = tmp_path / "file"
    with pytest.raises(FileExistsError), atomic_write(path):
        path.write_text("Someone else's")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["Someone else's"]
