"""The strongest level. docs/bots.md describes its method."""

from .player import Expert

__all__ = ["Expert"]
