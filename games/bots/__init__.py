"""Computer players: a seat's view in, an action out."""

from .levels import LEVELS, choose

__all__ = ["LEVELS", "choose"]
