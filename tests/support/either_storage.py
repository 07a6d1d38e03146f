"""Make PostgreSQL and Redis do what tests take for granted of SQLite and the local cache."""

from contextlib import contextmanager
from copy import deepcopy
from datetime import timedelta
from functools import cache

from django.conf import settings
from django.db import connection, transaction
from redis import Redis


@contextmanager
def undone(client):
    """Put the site and the browser back afterwards, so that each request meets the same state."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies


@contextmanager
def rolled_back():
    """Undo all that is stored within, and give out the same row ids again afterwards."""
    sequences = _run("SELECT sequencename, last_value FROM pg_sequences")
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    for name, last in sequences:
        _run("SELECT setval(%s, %s, %s)", name, last or 1, last is not None)


def _run(sql, *values):
    if connection.vendor != "postgresql":
        return []
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall()


@cache
def _redis():
    return Redis.from_url(settings.REDIS_URL)


def age_the_cache(by):
    """Redis keeps its own time, which a fake clock does not move."""
    if settings.REDIS_URL and by > timedelta(0):
        redis = _redis()
        redis.eval(_AGE, 0, by // timedelta(milliseconds=1))


_AGE = """
for _, key in ipairs(redis.call('KEYS', '*')) do
    local left = redis.call('PTTL', key)
    if left >= 0 then redis.call('PEXPIRE', key, string.format('%d', left - ARGV[1])) end
end
"""
