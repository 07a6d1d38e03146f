"""Every version of every edition. A game keeps the version that it began with."""

from collections.abc import Mapping
from typing import Any

from .classic import CLASSIC
from .cottage import COTTAGE
from .definition import Edition, HouseRules
from .junior import JUNIOR
from .modern import MODERN

__all__ = [
    "CLASSIC",
    "COTTAGE",
    "EDITIONS",
    "JUNIOR",
    "MODERN",
    "RULES_VERSION",
    "Edition",
    "HouseRules",
]

# The version of a game whose `began` event names none, as in the first release.
RULES_VERSION = 1
# The latest version of each, which new games use.
EDITIONS: dict[str, Edition] = {}
VERSIONS: dict[tuple[str, int], Edition] = {}


def register(edition: Edition) -> None:
    """Add an edition, or its next version."""
    latest = EDITIONS.get(edition.id)
    if edition.version != (latest.version + 1 if latest else 1):
        raise ValueError(f"The versions of {edition.id} must be registered in order, from 1.")
    EDITIONS[edition.id] = VERSIONS[edition.id, edition.version] = edition


def edition_of(game: Mapping[str, Any]) -> Edition:
    """The definition that a view, a record or a `began` event was played under."""
    return VERSIONS[game["edition"], game.get("rules_version", RULES_VERSION)]


register(CLASSIC)
register(MODERN)
register(COTTAGE)
register(JUNIOR)
