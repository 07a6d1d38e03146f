"""How near a seat came to the solution, by its own clues."""

from games.rules import View

from .positions import position_of
from .timeline import Timeline


def solutions_left(view: View) -> int:
    """How many envelopes fit all that the viewer learnt in play, from a view with all its events.

    Seeing the envelope opened does not count. It counts every deal that fits, so keep it out of
    the path of a move.
    """
    return len(Timeline(position_of(view)).odds_after(view["events"][-1]["n"]).envelopes)
