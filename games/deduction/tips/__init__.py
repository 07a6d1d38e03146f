"""Tips from one seat's game. Each choice is judged by what the seat knew when it chose."""

from collections.abc import Collection

from games.deduction.timeline import Timeline
from games.rules import Edition, View

from .deductions import deduction_tips
from .kinds import Kind, Reason, Tip
from .questions import question_tips
from .showing import showing_tips

__all__ = ["Kind", "Reason", "Tip", "tips_for"]


def tips_for(
    edition: Edition, timeline: Timeline, view: View, automatic: Collection[int] = ()
) -> list[Tip]:
    """The weightiest first. `automatic` numbers the events that no player chose."""
    tips = [
        *deduction_tips(edition, timeline, view),
        *_extremes(question_tips(timeline, view)),
        *_extremes(showing_tips(timeline, view, automatic)),
    ]
    return sorted(tips, key=lambda tip: -tip.weight)


def _extremes(tips: list[Tip]) -> list[Tip]:
    """The weightiest of each kind, which is the best choice and the worst."""
    by_weight = sorted(tips, key=lambda tip: (tip.weight, -tip.n))
    return list({tip.kind: tip for tip in by_weight}.values())
