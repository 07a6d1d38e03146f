"""Who has the site open. It lives in the cache, and losing it harms nothing."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.core.cache import cache
from redis import RedisError

# Pages ask for news every 20 seconds, but a background tab's timers fire only once a minute.
LIFETIME_SECONDS = 90

_log = logging.getLogger(__name__)


@contextmanager
def best_effort() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        _log.warning("Presence is unavailable: %s", error)


def arrive(user_id: int) -> None:
    with best_effort():
        cache.set(_key(user_id), True, LIFETIME_SECONDS)


def depart(user_id: int) -> None:
    with best_effort():
        cache.delete(_key(user_id))


def among(user_ids: Iterable[int]) -> set[int]:
    keys = {_key(user_id): user_id for user_id in user_ids}
    with best_effort():
        return {keys[key] for key in cache.get_many(keys)}
    return set()


def _key(user_id: int) -> str:
    return f"online:{user_id}"
