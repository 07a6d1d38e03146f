"""From DATABASE_URL to Django's settings. As in `environment`, messages are not translated."""

from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from . import environment, url_settings

# Notice within about 15 seconds that the database's machine has stopped responding.
_CONNECTION = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 5,
    "keepalives_count": 2,
    "tcp_user_timeout": 15_000,
}


def configured(folder: Path) -> dict[str, Any]:
    address = url_settings.url("DATABASE_URL", "postgres", "postgresql", "sqlite")
    if not address:
        return _sqlite(folder / "cluedo.sqlite3")
    if not address.startswith("sqlite:"):
        return _postgresql(address)
    parts = urlsplit(address)
    name = unquote(parts.path[1:])
    if name in ("", ":memory:") or parts.netloc:
        raise ImproperlyConfigured("DATABASE_URL must name a file, like sqlite:////srv/site.db.")
    if parts.query:
        raise ImproperlyConfigured("DATABASE_URL must have no options. Write ? as %3F.")
    return _sqlite(environment.path_in("DATABASE_URL", name))


def _sqlite(path: Path) -> dict[str, Any]:
    try:
        # A database holds every hand, so it is private even in a folder that is not.
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        problem = f"DATABASE_URL or CLUEDO_DATA_DIR cannot be used: {error}"
        raise ImproperlyConfigured(problem) from None
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        # Each thread keeps its connection. Opening one costs more than a move's queries.
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # IMMEDIATE is SQLite's row lock. FULL keeps an accepted move through a power cut.
            "transaction_mode": "IMMEDIATE",
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "timeout": 20,
        },
    }


def _libpq_options() -> set[str]:
    # Not at the top: on some platforms psycopg comes without libpq, which SQLite does not need.
    try:
        from psycopg import pq
    except ImportError:
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL, but its client library, libpq, is not installed. "
            "Install that, or leave DATABASE_URL out to use SQLite."
        ) from None
    return {each.keyword.decode() for each in pq.Conninfo.get_defaults()}


def _postgresql(address: str) -> dict[str, Any]:
    parts, given = urlsplit(address), url_settings.options("DATABASE_URL", address)
    named = {
        "dbname": unquote(parts.path[1:]),
        "user": unquote(parts.username or ""),
        "password": unquote(parts.password or ""),
        "host": unquote(parts.hostname or ""),
        "port": str(parts.port or ""),
    }
    url_settings.refuse_repeats("DATABASE_URL", given, named)
    named |= {option: given.pop(option) for option in named.keys() & given.keys()}
    if given.pop("client_encoding", "utf8").lower() not in ("utf8", "utf-8"):
        raise ImproperlyConfigured("DATABASE_URL's client_encoding can only be utf8.")
    if unknown := given.keys() - _libpq_options():
        raise ImproperlyConfigured(f"DATABASE_URL has an option unknown to libpq: {min(unknown)}.")
    if not (named["dbname"] or given.get("service")) or named["dbname"].startswith("/"):
        raise ImproperlyConfigured(
            "DATABASE_URL must end with a database's name, like postgres://host/cluedo, "
            "or on a socket postgres://%2Frun%2Fpostgresql/cluedo."
        )
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": named.pop("dbname"),
        **{part.upper(): value for part, value in named.items()},
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {
            **_CONNECTION,
            **given,
            # Room for every thread of a process, so a wait means an outage, and is kept short. The
            # pool's own attempts to reconnect would otherwise grow minutes apart.
            "pool": {"min_size": 2, "max_size": 24, "timeout": 4, "reconnect_timeout": 3},
        },
    }
