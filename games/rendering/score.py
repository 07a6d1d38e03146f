"""How a finished game went: the winner's stars, and how close everyone was.

Both come from the stored reviews, so nothing is counted while a page waits.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.deduction.tips import Kind
from games.presentation import PRESENTATIONS
from games.rules import Ending, View

from . import race

# The types of event that `closeness` reads.
EVENTS = ("turn_began", "accused", "resigned")


@dataclass(frozen=True)
class Star:
    earned: bool
    title: str


@dataclass(frozen=True)
class Closeness:
    suspect: str
    verdict: str
    # How many solutions their clues left, and how much of the way to one that is.
    left: int
    percent: int


def had_proof(view: View, review: Mapping[str, Any]) -> bool:
    """Of the winner's review."""
    return view["ending"] == Ending.SOLVED and review["accusation"]["chance"] == 1


def stars(view: View, review: Mapping[str, Any]) -> list[Star]:
    """From the winner's review. A guess has had no first chance, so it gets one star."""
    proof = had_proof(view, review)
    dawdled = any(tip["lesson"]["kind"] == Kind.MISSED_WIN for tip in review["lessons"])
    for_children = PRESENTATIONS[view["edition"]].for_children
    promptly = (
        _("Guessed at the first chance") if for_children else _("Accused at the first chance")
    )
    return [
        Star(True, _("Won the game")),
        Star(proof, _("Had proof")),
        Star(proof and not dawdled, promptly),
    ]


def closeness(view: View, reviews: Mapping[str, Any]) -> list[Closeness]:
    """The winner first, and then whoever came nearest."""
    return [
        Closeness(each.suspect, each.verdict, each.left[-1], _percent(each.left[0], each.left[-1]))
        for each in race.runners(view, reviews)
    ]


def _percent(at_deal: int, left: int) -> int:
    """Each halving of the solutions is an equal step."""
    return 100 if left == 1 else round(100 * (1 - log(left) / log(at_deal)))


def personal_best(turns: int | None, best: int | None) -> tuple[str, bool]:
    """A line, and whether it is a new best. `turns` is None unless this was a win with proof."""
    if turns is None:
        wording = ngettext(
            "Your fastest win with proof took %(best)s turn.",
            "Your fastest win with proof took %(best)s turns.",
            best or 0,
        )
        return wording % {"best": best} if best else "", False
    solved = ngettext("Solved in %(turns)s turn.", "Solved in %(turns)s turns.", turns)
    if best is None:
        compared = _("That is your record to beat.")
    elif turns < best:
        compared = _("A new record! Your old one was %(best)s.")
    else:
        compared = _("Your record is %(best)s.")
    return f"{solved} {compared}" % {"turns": turns, "best": best}, turns < (best or 0)
