"""What follows from the cards that a viewer has seen.

The names listed here are the package's stable interface; its modules are not.
"""

from .counting import Odds
from .notebook import explain, odds, why
from .positions import ENVELOPE, FACE_UP
from .record import TELLING, Facts, recorded, with_plain_conclusions
from .reviewing import Review, review
from .steps import Step

__all__ = [
    "ENVELOPE",
    "FACE_UP",
    "TELLING",
    "Facts",
    "Odds",
    "Review",
    "Step",
    "explain",
    "odds",
    "recorded",
    "review",
    "why",
    "with_plain_conclusions",
]
