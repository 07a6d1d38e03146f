"""A run that names a database must really be on it."""

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from redis import Redis

from accounts.services import users
from core import realtime

pytestmark = pytest.mark.both_databases


def test_the_suite_runs_on_the_storage_that_was_asked_for(pytestconfig, ada):
    if not pytestconfig.pluginmanager.has_plugin("tests.support.on_postgresql"):
        assert (connection.vendor, settings.REDIS_URL) == ("sqlite", "")
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT version()")
        assert cursor.fetchone()[0].startswith("PostgreSQL")
        # The site leaves a limit that the database's owner has chosen.
        cursor.execute("SHOW idle_in_transaction_session_timeout")
        assert cursor.fetchone() == ("1h",)
    assert connection.pool.get_stats()["requests_num"]
    with pytest.raises(AssertionError, match="no transaction"):
        users.lock(ada.user)

    with Redis.from_url(settings.REDIS_URL) as redis, redis.pubsub() as listener:
        cache.set("proof", 1)
        assert redis.exists(cache.make_key("proof"))
        listener.subscribe(settings.REDIS_CHANNEL)
        assert listener.get_message(timeout=30)["type"] == "subscribe"
        realtime.publish({"proof": {"type": "invalidate"}})
        assert b"invalidate" in listener.get_message(timeout=30)["data"]
