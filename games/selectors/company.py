"""Whether there is anyone to find, so that the home page offers only what leads somewhere."""

from dataclasses import dataclass

from accounts.models import User
from games.models import Pace

from . import lobbies, profiles


@dataclass(frozen=True)
class Company:
    # Those at which a stranger's public table has a free seat.
    paces: frozenset[str] = frozenset()
    # To join or to watch.
    tables: bool = False
    # The first pace whose leaderboard has anyone on it.
    leaders: str = ""


def for_user(user: User) -> Company:
    """Guests can use none of it."""
    if user.is_guest:
        return Company()
    anything = lobbies.LobbyFilter()
    waiting = lobbies.open_lobbies(user, anything).exclude(members__user=user)
    paces = frozenset(pace for pace in Pace if waiting.filter(pace=pace).exists())
    playing = lobbies.games_to_watch(user, anything).exclude(members__user=user)
    leaders = next((pace for pace in Pace if profiles.leaderboard(pace).exists()), "")
    return Company(paces, bool(paces) or playing.exists(), leaders)
