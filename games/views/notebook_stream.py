"""One player's notebook as a stream of the game page."""

from functools import cached_property
from typing import Any

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games import deduction
from games.deduction.positions import position_of
from games.models import Help, Note
from games.rendering import notebook as grid
from games.rendering.grid import Row, Sheet
from games.rendering.updates import Update, render_fragment
from games.rules import View
from games.selectors import odds
from games.selectors.games import GameAccess
from games.selectors.notes import help_allowed, help_in_use, note_for, reload_seat


class NotebookStream:
    """One player's notebook as it stands. The grid is built only when it is needed."""

    def __init__(self, access: GameAccess) -> None:
        self.access = access
        self.levels = help_allowed(access.game, seated=access.seat is not None)
        self.note = note_for(game=access.game, user=access.user)
        # Both numbers only rise, so their sum changes whenever the notebook may have.
        self.version = self.note.version + access.last_telling()

    @cached_property
    def view(self) -> View:
        return self.access.view_with((*deduction.TELLING, "asked"))

    @cached_property
    def level(self) -> str:
        return help_in_use(self.access.game, self.note.help, seated=self.access.seat is not None)

    @cached_property
    def odds(self) -> deduction.Odds | None:
        solving = self.level == Help.SOLVER
        return odds.cached_odds(self.access.game.id, position_of(self.view)) if solving else None

    @cached_property
    def facts(self) -> deduction.Facts:
        return grid.written(self.view, deduction.recorded(self.view), self.level)

    @cached_property
    def rows(self) -> dict[str, Row]:
        return grid.rows(self.view, self.note.marks, self.facts, self.odds)

    def found(self) -> list[str]:
        """The cards that are filled in as being in the envelope."""
        known, cards = self.odds or self.facts, self.access.game.definition.cards
        return [card for card in cards if known.holds(deduction.ENVELOPE, card)]

    def verdicts(self) -> dict[str, SafeString]:
        return {card: row.verdict for card, row in self.rows.items()}

    def layout(self) -> dict[str, Any]:
        """What the page needs to draw the grid that the regions go into."""
        kinds = self.access.game.definition.kinds
        # What waits in a shared device's outbox must reach this seat, whoever has it by then.
        whose = f"?holder={self.access.suspect}" if self.access.is_shared else ""
        address = reverse("notes_mark", args=[self.access.game.id]) + whose
        sheet = Sheet(
            address,
            grid.columns(self.view),
            [[self.rows[card] for card in cards] for cards in kinds.values()],
            why=address if Help.SOLVER in self.levels else "",
            undo=self.note.text,
        )
        return {
            "sheet": sheet,
            "verdicts": self.verdicts(),
            "text_address": reverse("notes_text", args=[self.access.game.id]) + whose,
            "most": Note.MAX_TEXT,
            "text": self.note.text,
        }

    def update(self) -> Update:
        # Read after the note, so that it is never older than the version that it goes out under.
        mine = self.access.seat and reload_seat(self.access.seat)
        context = {
            "game_id": self.access.game.id,
            "view": self.view,
            "automatic": mine and mine.answers_automatically,
            "ends_turn": mine and mine.ends_turn_when_shown,
            "may_end_turn": not self.access.game.definition.answer_ends_turn,
            "levels": self.levels,
            "level": self.level,
        }
        regions = {
            "odds": grid.likeliest(self.odds),
            "settings": render_fragment("games/notebook/settings.html", context),
            "saved-text": format_html('<data value="{}"></data>', self.note.text),
        }
        if mine:
            regions["answering"] = grid.answering(self.access.game.id, self.view, mine.hand.order)
        for card, row in self.rows.items():
            regions[f"verdict-{card}"] = row.verdict
            regions |= {f"note-{card}-{cell.holder}": cell.html for cell in row.cells}
        return Update("notes", self.version, regions)
