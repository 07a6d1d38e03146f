"""Pass messages to the site's other servers, on one Redis channel that all of them hear.

So a move is one publication, and a socket needs no subscription of its own.
"""

import pickle
import secrets
from contextlib import suppress
from functools import cache

from django.conf import settings
from redis import Redis, RedisError

from core.circuit_breaker import redis_breaker

from .local_layer import Packed, deliver

_THIS_PROCESS = secrets.token_bytes(8)


@cache
def _client() -> Redis:
    return Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS)


def send(packed: Packed) -> None:
    """While Redis is down, they are dropped."""
    data = _THIS_PROCESS + pickle.dumps(packed)
    redis_breaker.call(lambda: _client().publish(settings.REDIS_CHANNEL, data), lambda: 0)


def listen() -> None:
    """Deliver what other processes send, until Redis fails. `redis_breaker` logs the outage."""
    client = Redis.from_url(settings.REDIS_URL, health_check_interval=5, **settings.REDIS_TIMEOUTS)
    with suppress(RedisError), client, client.pubsub(ignore_subscribe_messages=True) as heard:
        heard.subscribe(settings.REDIS_CHANNEL)
        while True:
            message = heard.get_message(timeout=5)
            if message and not message["data"].startswith(_THIS_PROCESS):
                # Redis is trusted as far as Django's cache trusts it, which also unpickles.
                deliver(pickle.loads(message["data"][len(_THIS_PROCESS) :]))  # noqa: S301
