"""Who is connected to a game. It is a stream of its own, so that sockets can send it."""

from collections.abc import Mapping, Set

from .memoising import lru_cache_per_reader
from .updates import Update, digest_update


def update(player_names: Mapping[str, str], here: Set[str]) -> Update:
    return _update(
        tuple((suspect, name) for suspect, name in player_names.items() if suspect in here)
    )


@lru_cache_per_reader(1024)
def _update(connected: tuple[tuple[str, str], ...]) -> Update:
    return digest_update("here", {"connected": connected}, "games/game", "here")
