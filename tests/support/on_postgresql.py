"""A pytest plugin that runs the tests of the database, and only those, on PostgreSQL and Redis.

Each process starts a pair of its own, since all the databases of one Redis share its channels.
"""

import os
from contextlib import ExitStack

import psycopg
import pytest

from benchmarks import servers


# Before pytest-django reads the settings.
@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config):
    running = ExitStack()
    early_config.add_cleanup(running.close)
    try:
        postgresql = running.enter_context(servers.postgresql())
        redis = running.enter_context(servers.redis())
    except servers.NotInstalledError as error:
        raise pytest.UsageError(str(error)) from None
    with psycopg.connect(postgresql.url, autocommit=True) as connection:
        connection.execute("ALTER SYSTEM SET fsync = off")
        connection.execute("SELECT pg_reload_conf()")
    os.environ.update(TESTS_DATABASE_URL=postgresql.url, TESTS_REDIS_URL=redis.url)
    return (yield)


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not _uses_the_database(item)])
    items[:] = filter(_uses_the_database, items)


def _uses_the_database(item):
    asks = {"db", "transactional_db"} & set(item.fixturenames)
    return bool(asks or item.get_closest_marker("django_db")) and "browser" not in item.fixturenames
