"""One player's notebook as a stream of the game page."""

from collections import Counter
from functools import cached_property
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games import deduction
from games.display import notebook as display
from games.display.updates import Update, fragment
from games.models import Help, Note
from games.rules import EDITIONS, View
from games.selectors import odds
from games.selectors.games import Sitting
from games.selectors.notes import help_allowed, help_in_use, note_of, standing_orders

_LIKELIEST = 3


class Notebook:
    """One player's notebook as it stands. The grid is built only when it is needed."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.note = note_of(game=sitting.game, user=sitting.user)
        # Both numbers only rise, so their sum changes whenever the notebook may have.
        self.version = self.note.version + sitting.last_telling()

    @cached_property
    def view(self) -> View:
        return self.sitting.view_with((*deduction.TELLING, "asked"))

    @cached_property
    def level(self) -> str:
        return help_in_use(self.sitting.game, self.note.help)

    @cached_property
    def odds(self) -> deduction.Odds | None:
        return odds.of(self.sitting.game.id, self.view) if self.level == Help.SOLVER else None

    @cached_property
    def rows(self) -> dict[str, display.Row]:
        facts = deduction.recorded(self.view) if self.level != Help.PAPER else deduction.Facts()
        return display.rows(self.view, self.note.marks, facts, self.odds)

    def verdicts(self) -> dict[str, SafeString]:
        return {card: row.verdict for card, row in self.rows.items()}

    def layout(self) -> dict[str, Any]:
        """What the page needs to draw the grid that the regions go into."""
        kinds = EDITIONS[self.sitting.game.edition].kinds
        return {
            "sections": [(k, [self.rows[card] for card in cards]) for k, cards in kinds.items()],
            "holders": display.holders(self.view),
            "pens": [(m, display.GLYPHS.get(m, m), display.MEANINGS.get(m, m)) for m in Note.MARKS],
            "may_solve": Help.SOLVER in help_allowed(self.sitting.game),
            "most": Note.MAX_TEXT,
            "text": self.note.text,
        }

    def update(self) -> Update:
        # Read after the note, so that it is never older than the version that it goes out under.
        mine = standing_orders(self.sitting.own_seat())
        context = {
            "game_id": self.sitting.game.id,
            "view": self.view,
            "automatic": mine.answers_automatically,
            "ends_turn": mine.ends_turn_when_shown,
            "may_end_turn": not EDITIONS[self.sitting.game.edition].answer_ends_turn,
            "levels": help_allowed(self.sitting.game),
            "level": self.level,
        }
        if self.odds:
            likeliest = Counter(self.odds.envelopes).most_common(_LIKELIEST)
            context |= {
                "left": len(self.odds.envelopes),
                "likeliest": [(cards, deals / self.odds.deals) for cards, deals in likeliest],
            }
        regions = {
            "odds": fragment("games/notebook/odds.html", context),
            "answering": display.answering(self.sitting.game.id, self.view, mine.hand.order),
            "settings": fragment("games/notebook/settings.html", context),
            "saved-text": format_html('<data value="{}"></data>', self.note.text),
        }
        for card, row in self.rows.items():
            regions[f"verdict-{card}"] = row.verdict
            regions |= {f"note-{card}-{cell.holder}": cell.html for cell in row.cells}
        return Update("notes", self.version, regions)
