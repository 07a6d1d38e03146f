"""What follows from the cards that a viewer has seen.

The names listed here are the package's stable interface; its modules are not.
"""

from .positions import ENVELOPE, FACE_UP
from .record import TELLING, Facts, recorded

__all__ = ["ENVELOPE", "FACE_UP", "TELLING", "Facts", "recorded"]
