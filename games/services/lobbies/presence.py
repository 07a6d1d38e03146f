"""Who has a table open. It lives in the cache, and losing it harms nothing."""

from collections.abc import Iterable
from datetime import datetime

from django.core.cache import cache
from django.utils import timezone

from accounts.services.online import LIFETIME_SECONDS
from games.services import broadcasts

# Longer than a table waits for its host.
_SEEN_SECONDS = 3 * 24 * 3600


def mark_connected(*, lobby_id: str, user_id: int) -> None:
    key = _key(lobby_id, user_id)
    mark_seen(lobby_id=lobby_id, user_id=user_id)
    if not cache.touch(key, LIFETIME_SECONDS):
        cache.set(key, True, LIFETIME_SECONDS)
        broadcasts.presence_changed(lobby_id=lobby_id, user_id=user_id, connected=True)


def mark_disconnected(*, lobby_id: str, user_id: int) -> None:
    """The user's other tabs refetch, which marks them as connected again."""
    if cache.delete(_key(lobby_id, user_id)):
        broadcasts.presence_changed(lobby_id=lobby_id, user_id=user_id, connected=False)


def connected(*, lobby_id: str, user_ids: Iterable[int]) -> set[int]:
    keys = {_key(lobby_id, user_id): user_id for user_id in user_ids}
    return {keys[key] for key in cache.get_many(keys)}


def mark_seen(*, lobby_id: str, user_id: int) -> None:
    cache.set(f"seen:{lobby_id}:{user_id}", timezone.now(), _SEEN_SECONDS)


def mark_api_call(user_id: int) -> None:
    """A program keeps no page open, so any call counts as being at each of its tables."""
    cache.set(f"seen:api:{user_id}", timezone.now(), _SEEN_SECONDS)


def seen_since(*, lobby_id: str, user_id: int, moment: datetime) -> bool:
    times = cache.get_many([f"seen:{lobby_id}:{user_id}", f"seen:api:{user_id}"])
    return any(seen > moment for seen in times.values())


def _key(lobby_id: str, user_id: int) -> str:
    return f"here:{lobby_id}:{user_id}"
