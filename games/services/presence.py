"""Who has a table open. It lives in the cache, and losing it harms nothing."""

from collections.abc import Iterable

from django.core.cache import cache

from accounts.online import LIFETIME_SECONDS

from . import pushes


def arrive(*, lobby_id: str, user_id: int) -> None:
    key = _key(lobby_id, user_id)
    if not cache.touch(key, LIFETIME_SECONDS):
        cache.set(key, True, LIFETIME_SECONDS)
        pushes.poke(pushes.lobby_group(lobby_id))


def depart(*, lobby_id: str, user_id: int) -> None:
    """The poke also reaches the user's other tabs, and they arrive again as they answer it."""
    if cache.delete(_key(lobby_id, user_id)):
        pushes.poke(pushes.lobby_group(lobby_id))


def connected(*, lobby_id: str, user_ids: Iterable[int]) -> set[int]:
    keys = {_key(lobby_id, user_id): user_id for user_id in user_ids}
    return {keys[key] for key in cache.get_many(keys)}


def _key(lobby_id: str, user_id: int) -> str:
    return f"here:{lobby_id}:{user_id}"
