"""The row of players. Screens differ only in which seat is their own, so the rest is made once."""

from collections.abc import Hashable
from operator import itemgetter

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.rules import View
from games.rules.viewing import SeatView

from . import names
from .memoising import cached_fragment, joined, lru_cache_per_reader
from .memoising import gettext as _

_SHOWN = ("suspect", "bot", "rival", "guest", "cards", "bonus", "out", "listening")
_fields = itemgetter(*_SHOWN)

# Those fields of a `SeatView`, and then its name and the name of any keeper.
_Seat = tuple[Hashable, ...]


def seats(view: View, *, replay: bool) -> SafeString:
    you, awaited = view["you"], view["waiting_for"]
    shown = tuple(
        (*_fields(seat), names.short(view, seat["suspect"]), _keeper(view, seat))
        for seat in view["seats"]
    )
    opening, rows = _for_all_screens(shown, awaited, replay)
    drawn = (
        _row(seat, awaited, replay, mine=True) if seat[0] == you else html for seat, html in rows
    )
    return joined([opening, *drawn, SafeString("</ol>")])


def _keeper(view: View, seat: SeatView) -> str:
    return names.short(view, seat["shares_with"]) if seat["shares_with"] else ""


@lru_cache_per_reader(1024)
def _for_all_screens(
    shown: tuple[_Seat, ...], awaited: str | None, replay: bool
) -> tuple[SafeString, list[tuple[_Seat, SafeString]]]:
    opening = format_html('<ol class="seats" aria-label="{}">', _("Players, in turn order"))
    return opening, [(seat, _row(seat, awaited, replay, mine=False)) for seat in shown]


def _row(seat: _Seat, awaited: str | None, replay: bool, *, mine: bool) -> SafeString:
    values = dict(zip((*_SHOWN, "name", "keeper"), seat, strict=True))
    return cached_fragment(
        "game/seat", **values, mine=mine, awaited=seat[0] == awaited, replay=replay
    )
