"""How long a tournament takes, and the options that fit one into an hour, an evening or a season.

A game's length is the lobby's estimate, from games between bots. A round waits for its slowest
table, so it lies between that and its time limit with a last circuit.
"""

from dataclasses import dataclass
from math import ceil
from typing import Any

from games.models import Pace
from games.rendering import visits
from games.rules import Edition
from games.services.lobbies import defaults

from .models import Tournament

# Assumed, not measured: the minutes for reading the standings and finding the next table.
_BREAK = 2
_TABLE_SIZE = 4
# For each: its minutes, its fewest and most rounds, and a turn's seconds.
_SITTINGS = {"hour": (60, 2, 4, 60), "evening": (150, 3, 5, 120)}
_LEAGUE_ROUNDS = 4
# A round's time limit should let most tables finish, and not only the average one.
_HEADROOM = 1.5


@dataclass(frozen=True)
class Estimate:
    """In minutes, for a live tournament."""

    game: int
    least: int
    most: int


def estimate(tournament: Tournament) -> Estimate:
    game, circuit = _game(tournament.definition, tournament.house_rules.dice, tournament.table_size)
    longest = tournament.round_minutes + circuit
    least, most = (
        tournament.round_count * (each + _BREAK) - _BREAK for each in (min(game, longest), longest)
    )
    return Estimate(round(game), 5 * max(int(least / 5), 1), 5 * ceil(most / 5))


def turns_each(tournament: Tournament) -> int:
    dice = tournament.house_rules.dice
    return visits.turns_each(tournament.definition, dice, tournament.table_size)


def preset(name: str, edition: Edition) -> dict[str, Any]:
    """The options for "hour", "evening" or "league"."""
    pace = Pace.LIVE if name in _SITTINGS else Pace.ASYNC
    rules = defaults.options(edition, pace)["house_rules"]
    options = {"edition": edition.id, "pace": pace, "rules": rules, "table_size": _TABLE_SIZE}
    if pace == Pace.ASYNC:
        return {**options, "round_count": _LEAGUE_ROUNDS}
    minutes, fewest, most, turn_seconds = _SITTINGS[name]
    game, circuit = _game(edition, rules["dice"], _TABLE_SIZE)
    count = min(max(int(minutes / (game * _HEADROOM + _BREAK)), fewest), most)
    limit = int((minutes + _BREAK) / count - _BREAK - circuit)
    return {**options, "round_count": count, "round_minutes": limit, "turn_seconds": turn_seconds}


def _game(edition: Edition, dice: int, players: int) -> tuple[float, float]:
    """The minutes for a whole game, and for one circuit."""
    minutes = visits.seconds(edition, dice, players) / 60
    return minutes, minutes / max(visits.turns_each(edition, dice, players), 1)
