"""Who has a table open. It lives in the cache, and losing it harms nothing."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.core.cache import cache
from redis import RedisError

from . import pushes

# Pages ask for news every 20 seconds, but a background tab's timers fire only once a minute.
_LIFETIME_SECONDS = 90

_log = logging.getLogger(__name__)


def arrive(*, lobby_id: str, user_id: int) -> None:
    key = _key(lobby_id, user_id)
    with _best_effort():
        if not cache.touch(key, _LIFETIME_SECONDS):
            cache.set(key, True, _LIFETIME_SECONDS)
            pushes.poke(pushes.lobby_group(lobby_id))


def depart(*, lobby_id: str, user_id: int) -> None:
    """The poke also reaches the user's other tabs, and they arrive again as they answer it."""
    with _best_effort():
        if cache.delete(_key(lobby_id, user_id)):
            pushes.poke(pushes.lobby_group(lobby_id))


def connected(*, lobby_id: str, user_ids: Iterable[int]) -> set[int]:
    keys = {_key(lobby_id, user_id): user_id for user_id in user_ids}
    with _best_effort():
        return {keys[key] for key in cache.get_many(keys)}
    return set()


@contextmanager
def _best_effort() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        _log.warning("Presence is unavailable: %s", error)


def _key(lobby_id: str, user_id: int) -> str:
    return f"here:{lobby_id}:{user_id}"
