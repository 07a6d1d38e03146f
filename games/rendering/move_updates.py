"""Render moves for one socket, leaving out the regions that its page has already."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils.safestring import SafeString

from games.presentation import casts
from games.rules import View

from . import clock, game_page
from .memoising import in_one_language
from .updates import Update


class MoveRenderer:
    def __init__(self, game_id: str) -> None:
        self._game_id = game_id
        self._version = 0
        self._regions: dict[str, SafeString] = {}

    def show(self, move: Mapping[str, Any], *, muted: bool = False) -> str:
        """The game and its clock, for a message of `broadcasts.game_moved`."""
        view, timing = move["view"], move["clock"]
        with in_one_language(), casts.using(view["names"]):
            moved = self.game_update(view, timing["pace"])
            timed = clock.update(self._game_id, view, timing, muted=muted)
            return self._trimmed(moved).html() + timed.html()

    def game_update(self, view: View, pace: str) -> Update:
        return game_page.update(self._game_id, view, base=view["version"] - 1, pace=pace)

    def _trimmed(self, update: Update) -> Update:
        # A page takes an update only when it is at its base, however it got there.
        known = self._regions if update.base == self._version else {}
        changed = {name: html for name, html in update.regions.items() if known.get(name) != html}
        self._version, self._regions = int(update.version), known | changed
        return replace(update, regions=changed)
