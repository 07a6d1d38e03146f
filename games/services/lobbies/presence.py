"""Who has a table open. It lives in the cache, and losing it harms nothing."""

from collections.abc import Iterable
from datetime import datetime

from django.core.cache import cache
from django.utils import timezone

from accounts.services.online import LIFETIME_SECONDS
from games.services import broadcasts

# Longer than a table waits for its host.
_SEEN_SECONDS = 3 * 24 * 3600

# A lobby and a user, by their ids.
Place = tuple[str, int]


def mark_connected(*, lobby_id: str, user_id: int) -> None:
    place = {(lobby_id, user_id)}
    mark_all_connected(place, arrivals=place - connected_among(place))


def mark_all_connected(places: set[Place], *, arrivals: set[Place]) -> None:
    cache.set_many({_key(*place): True for place in places}, LIFETIME_SECONDS)
    cache.set_many({_seen_key(*place): timezone.now() for place in places}, _SEEN_SECONDS)
    for lobby_id, user_id in arrivals:
        broadcasts.presence_changed(lobby_id=lobby_id, user_id=user_id, connected=True)


def mark_disconnected(*, lobby_id: str, user_id: int) -> None:
    """The user's other tabs refetch, which marks them as connected again."""
    if cache.delete(_key(lobby_id, user_id)):
        broadcasts.presence_changed(lobby_id=lobby_id, user_id=user_id, connected=False)


def connected(*, lobby_id: str, user_ids: Iterable[int]) -> set[int]:
    return {user_id for _, user_id in connected_among((lobby_id, each) for each in user_ids)}


def connected_among(places: Iterable[Place]) -> set[Place]:
    keys = {_key(*place): place for place in places}
    return {keys[key] for key in cache.get_many(keys)}


def television_place(lobby_id: str) -> Place:
    """A television counts as connected under an id that no user has."""
    return lobby_id, 0


def mark_television(lobby_id: str, *, showing: bool) -> None:
    """Phones are told, since one that waits shows its notebook while a television has the board."""
    key = _key(*television_place(lobby_id))
    was_showing = bool(cache.get(key))
    if showing:
        cache.set(key, True, LIFETIME_SECONDS)
    else:
        cache.delete(key)
    if showing != was_showing:
        broadcasts.invalidate(broadcasts.lobby_group(lobby_id))


def has_television(lobby_id: str) -> bool:
    return bool(connected_among([television_place(lobby_id)]))


def mark_seen(*, lobby_id: str, user_id: int) -> None:
    cache.set(_seen_key(lobby_id, user_id), timezone.now(), _SEEN_SECONDS)


def mark_api_call(user_id: int) -> None:
    """A program keeps no page open, so any call counts as being at each of its tables."""
    cache.set(f"seen:api:{user_id}", timezone.now(), _SEEN_SECONDS)


def seen_since(*, lobby_id: str, user_id: int, moment: datetime) -> bool:
    times = cache.get_many([_seen_key(lobby_id, user_id), f"seen:api:{user_id}"])
    return any(seen > moment for seen in times.values())


def _key(lobby_id: str, user_id: int) -> str:
    return f"here:{lobby_id}:{user_id}"


def _seen_key(lobby_id: str, user_id: int) -> str:
    return f"seen:{lobby_id}:{user_id}"
