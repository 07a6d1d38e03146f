"""What a game is called: by its table's name or who else plays, and once over, by its solution."""

from collections.abc import Iterable
from html import unescape
from typing import TYPE_CHECKING

from django.utils.html import escape
from django.utils.translation import gettext as _

from games.presentation import card_in, lists
from games.presentation.grammar import Named, pick, sentence

if TYPE_CHECKING:
    from .games import Game, Seat


def of_game(game: "Game", seats: Iterable["Seat"], reader_id: int | None) -> str:
    if solution := game.solution:
        weapon, room = (_named(game, card) for card in solution[1:])
        # Translators: the title of a finished game, such as "The Rope in the Kitchen".
        title = unescape(sentence(_("%(weapon)s in %(room)s"), weapon=weapon, room=room))
        return title[:1].upper() + title[1:]
    return heading(game.name, seats, reader_id)


def heading(name: str, seats: Iterable["Seat"], reader_id: int | None) -> str:
    """It names no card, so a notice may use it."""
    return name or _("Game with %(others)s") % {"others": _others(seats, reader_id)}


def in_a_sentence(name: str, seats: Iterable["Seat"], reader_id: int) -> str:
    if name:
        return _("“%(table)s”") % {"table": name}
    return _("your game with %(others)s") % {"others": _others(seats, reader_id)}


def _named(game: "Game", card: str) -> Named:
    forms = card_in(game.names, card).forms
    return Named(lambda form: escape(pick(forms, form)))


def _others(seats: Iterable["Seat"], reader_id: int | None) -> str:
    others = [seat for seat in seats if reader_id is None or seat.user_id != reader_id]
    named = [s.name or card_in(s.game.names, s.suspect).title for s in others]
    return lists.text([str(name) for name in named])
