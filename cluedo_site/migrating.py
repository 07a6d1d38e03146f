"""Bring the database up to this release, one process at a time, with a way back."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.translation import gettext as _

from .private_files import drafting

# An app's label, and the name of one of its migrations.
Step = tuple[str, str]

_COPIES_KEPT = 3
_ADVISORY_LOCK = int.from_bytes(b"cluedo")
_POLL_SECONDS = 0.1
_WEEK_SECONDS = 7 * 24 * 3600


def migrate_safely() -> Path | None:
    """Migrate. If that changes a site on SQLite, return the copy that was made of it first."""
    with schema_lock():
        done, copy = applied(), None
        if set(MigrationLoader(connection).graph.nodes) <= done:
            return None
        if done and connection.vendor == "sqlite":
            copy = _copy_aside(len(done))
        call_command("migrate", interactive=False, verbosity=0)
    return copy


def applied() -> set[Step]:
    """The migrations that the database has had. One from a newer release is refused."""
    done = set(MigrationRecorder(connection).applied_migrations())
    if strange := unknown(done):
        problem = _(
            "The database is from a newer release: it has the migration %(name)s. Install that "
            "release again, or go back to a copy from before the upgrade. Nothing was changed."
        )
        raise CommandError(problem % {"name": strange})
    return done


def unknown(steps: Iterable[Step]) -> str | None:
    """The name of one of these that this release does not have."""
    known = MigrationLoader(None).disk_migrations
    replaced = {tuple(step) for migration in known.values() for step in migration.replaces}
    return next((".".join(s) for s in sorted(steps) if s not in known and s not in replaced), None)


def schema_lock() -> AbstractContextManager[None]:
    """Wait for any other process that is changing the schema. A process that dies lets go."""
    return _file_lock() if connection.vendor == "sqlite" else _advisory_lock()


@contextmanager
def _file_lock() -> Iterator[None]:
    # An empty database of its own, because SQLite's locks work on every system.
    path = Path(f"{Path(connection.settings_dict['NAME']).resolve()}-lock")
    # If it cannot be made, SQLite says why.
    with suppress(OSError):
        path.touch(mode=0o600, exist_ok=False)
    with connection.wrap_database_errors:
        lock = sqlite3.connect(path, timeout=_WEEK_SECONDS, isolation_level=None)
    with closing(lock):
        with connection.wrap_database_errors:
            lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    # It asks again and again, since a statement that waited could be timed out.
    while not _ask("pg_try_advisory_lock"):
        time.sleep(_POLL_SECONDS)
    try:
        yield
    finally:
        # A connection that broke has lost its locks.
        with suppress(DatabaseError):
            _ask("pg_advisory_unlock")


def _ask(function: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [_ADVISORY_LOCK])
        return bool(cursor.fetchone()[0])


def _copy_aside(migrations: int) -> Path:
    folder, schema = Path(settings.DATA_DIR), f"-schema-{migrations}.sqlite3"
    path = folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}{schema}"
    try:
        with drafting(path, overwrite=True) as draft, closing(sqlite3.connect(draft)) as copy:
            connection.connection.backup(copy)
    except (OSError, sqlite3.Error) as error:
        problem = _("The database could not be copied to %(path)s, so it was not upgraded: %(why)s")
        raise CommandError(problem % {"path": path, "why": error}) from None
    older = sorted(set(folder.glob("before-upgrade-*-schema-*.sqlite3")) - {path}, reverse=True)
    # One for each schema, or an upgrade that fails at every start would push out the last good one.
    kept = [old for old in older if not old.name.endswith(schema)][: _COPIES_KEPT - 1]
    for old in set(older) - set(kept):
        old.unlink(missing_ok=True)
    return path
