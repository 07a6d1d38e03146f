"""Who has the site open. It lives in the cache, and losing it harms nothing."""

from collections.abc import Iterable

from django.core.cache import cache

# Pages ask for updates every 20 seconds, but a background tab's timers fire only once a minute.
LIFETIME_SECONDS = 90


def mark_online(*user_ids: int) -> None:
    cache.set_many(dict.fromkeys(map(_key, user_ids), True), LIFETIME_SECONDS)


def mark_offline(user_id: int) -> None:
    cache.delete(_key(user_id))


def online_among(user_ids: Iterable[int]) -> set[int]:
    keys = {_key(user_id): user_id for user_id in user_ids}
    return {keys[key] for key in cache.get_many(keys)}


def _key(user_id: int) -> str:
    return f"online:{user_id}"
