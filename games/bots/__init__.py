"""Computer players: a seat's view in, an action out."""

from .levels import GENTLE, LEVELS, choose

__all__ = ["GENTLE", "LEVELS", "choose"]
