"""The bots, by name."""

from collections.abc import Mapping
from random import Random

from games.rules import View

from .bot import Bot
from .expert import Expert, PatientExpert
from .gentle import Gentle
from .habits import Bluffer, ExactRandom, Forgetful, OneAtATime
from .reference import CrossOff, FewestHolders, Propagation

# Weakest first.
LEVELS = ("easy", "medium", "expert")
# Below them all, for children. Beating it counts for no step up that ladder.
GENTLE = "gentle"

BOTS: Mapping[str, type[Bot]] = {
    GENTLE: Gentle,
    "easy": CrossOff,
    "medium": Propagation,
    "expert": Expert,
    "cross-off": CrossOff,
    "propagation": Propagation,
    "fewest-holders": FewestHolders,
    "bluffer": Bluffer,
    "one-at-a-time": OneAtATime,
    "exact-random": ExactRandom,
    "forgetful": Forgetful,
    "patient-expert": PatientExpert,
}


def choose(view: View, level: str, chance: Random, *, may_accuse: bool = True) -> dict[str, str]:
    """The next action of the awaited seat, as the API takes it, from that seat's whole view.

    A bot that is minding someone's seat may not accuse, and then plays on for as long as asked.
    """
    if not view["you"] or view["you"] != view["waiting_for"]:
        raise ValueError("the game is not waiting for this viewer")
    return BOTS[level](view, chance, may_accuse=may_accuse).action()
