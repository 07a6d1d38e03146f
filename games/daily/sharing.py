"""What a person may tell a friend of a finished puzzle. Nothing here is given a card."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .stories import Story
from .wording import LEVELS

# The steps of a trail: a clue written in, and a hint at each strength.
_WORK = {"clue": "🟦", "where": "🟨", "rule": "🟧", "step": "🟥"}
# And the first tick in the envelope for each kind of card. None of these may look like a card.
_FINDS = {"suspect": "👤", "weapon": "💥", "room": "🚪"}
_LONGEST_ROW = 12


@dataclass(frozen=True)
class Result:
    outcome: str
    tries: int
    hints: int
    trail: Sequence[str]

    @property
    def summary(self) -> str:
        if self.outcome != "solved":
            return _("Not solved.")
        tries = ngettext("Solved in %d try.", "Solved in %d tries.", self.tries) % self.tries
        hints = ngettext("%d hint.", "%d hints.", self.hints) % self.hints
        return " ".join([tries, hints if self.hints else _("No hints.")])

    @property
    def picture(self) -> list[str]:
        """A row for the work that led to each find, and a last one with the accusations."""
        rows, work = [], ""
        for step in self.trail:
            if step in _FINDS:
                rows.append(_shortened(work) + _FINDS[step])
                work = ""
            else:
                work += _WORK[step]
        solved = self.outcome == "solved"
        ending = "❌" * (self.tries - solved) + "✅" * solved + "🏳️" * (self.outcome == "gave_up")
        return [*rows, _shortened(work) + ending]


def _shortened(row: str) -> str:
    return row if len(row) <= _LONGEST_ROW else "…" + row[1 - _LONGEST_ROW :]


def share_text(story: Story, day: date | None, level: str, result: Result, link: str) -> str:
    if day:
        source = _("Cluedo daily case, %(date)s (%(level)s).")
    else:
        source = _("A Cluedo case (%(level)s).")
    source %= {"date": day and date_format(day, "DATE_FORMAT"), "level": LEVELS[level]}
    return "\n".join([f"🔎 {story.plot.title}", source, *result.picture, result.summary, link])
