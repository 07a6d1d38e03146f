"""How long a game takes. benchmarks/visits.py counts its turns and answers, and writes the file."""

import json
from importlib.resources import files

from django.utils.translation import ngettext

from games.rules import Edition

_MEASURED: dict[str, int] = json.loads((files(__package__) / "visits.json").read_text())
# Assumed, not measured: the seconds for a person's turn, a card that they show, and a bot's turn.
_TURN, _ANSWER, _BOT_TURN = 35, 10, 4


def key(edition: str, dice: int, pace: str, players: int) -> str:
    return f"{edition} {dice} {pace} {players}"


def turns_each(edition: Edition, dice: int, players: int) -> int:
    """Zero for a table that has not been measured."""
    return _MEASURED.get(key(edition.id, dice, "async", players), 0)


def seconds(edition: Edition, dice: int, people: int, bots: int = 0) -> int:
    """For a live game."""
    turns = turns_each(edition, dice, people + bots)
    visits = _MEASURED.get(key(edition.id, dice, "live", people + bots), 0)
    return people * (turns * _TURN + (visits - turns) * _ANSWER) + bots * turns * _BOT_TURN


def length(edition: Edition, dice: int, pace: str, people: int, bots: int) -> str:
    """In words. Empty for a table that has not been measured."""
    if not (turns := turns_each(edition, dice, people + bots)):
        return ""
    if pace == "async":
        return ngettext("About %d turn each", "About %d turns each", turns) % turns
    minutes = 5 * max(round(seconds(edition, dice, people, bots) / 300), 1)
    return ngettext("About %d minute", "About %d minutes", minutes) % minutes
