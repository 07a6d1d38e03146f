"""What a game is called: by its table's name, or else by who else plays in it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from games.presentation import card_in, lists

if TYPE_CHECKING:
    from .games import Seat


def heading(name: str, seats: Iterable["Seat"], reader_id: int | None) -> str:
    return name or _("Game with %(others)s") % {"others": _others(seats, reader_id)}


def in_a_sentence(name: str, seats: Iterable["Seat"], reader_id: int) -> str:
    if name:
        return _("“%(table)s”") % {"table": name}
    return _("your game with %(others)s") % {"others": _others(seats, reader_id)}


def _others(seats: Iterable["Seat"], reader_id: int | None) -> str:
    others = [seat for seat in seats if reader_id is None or seat.user_id != reader_id]
    named = [s.name or card_in(s.game.names, s.suspect).title for s in others]
    return lists.text([str(name) for name in named])
