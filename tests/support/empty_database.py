"""A migrated SQLite database, made once and copied, since migrating takes seconds."""

import hashlib
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from django.apps import apps
from django.conf import settings

from core.private_files import atomic_write


@cache
def empty_database():
    """Its bytes. They are kept between runs, until any app's migrations change."""
    kept = settings.BASE_DIR / ".pytest_cache" / f"empty-{_migrations_digest()}.sqlite3"
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        contents = _migrate()
        with atomic_write(kept, overwrite=True) as draft:
            draft.write_bytes(contents)
    return kept.read_bytes()


def _migrations_digest():
    folders = [Path(app.path, "migrations") for app in apps.get_app_configs()]
    files = [file for folder in folders for file in sorted(folder.glob("*.py"))]
    sources = b"".join(file.name.encode() + file.read_bytes() for file in files)
    return hashlib.sha256(sources).hexdigest()[:16]


def _migrate():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "empty.sqlite3")
        subprocess.run(
            [sys.executable, "manage.py", "migrate", "--settings=tests.settings", "--skip-checks"],
            cwd=settings.BASE_DIR,
            env={**os.environ, "TESTS_DATABASE_URL": f"sqlite:///{path}"},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        with closing(sqlite3.connect(path)) as database:
            return database.serialize()
