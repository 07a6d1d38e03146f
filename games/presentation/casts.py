"""A table's own names for its cards. Like the language, they are active while a page is made."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from games.rules import EDITIONS, Edition

VICTIM = "victim"

# The names, and the same as one string for the keys of caches.
_active: ContextVar[tuple[Mapping[str, str], str]] = ContextVar("cast", default=({}, ""))


def nameable(edition: Edition | None = None) -> list[str]:
    """What a table may name in this edition, or in any."""
    editions = [edition] if edition else EDITIONS.values()
    return [*dict.fromkeys(card for each in editions for card in each.cards), VICTIM]


def fitting(names: Mapping[str, str], edition: Edition) -> dict[str, str]:
    cards = nameable(edition)
    return {card: name for card, name in names.items() if card in cards}


@contextmanager
def using(names: Mapping[str, str]) -> Iterator[None]:
    token = _active.set(_keyed(names))
    try:
        yield
    finally:
        _active.reset(token)


def switch_to(names: Mapping[str, str]) -> None:
    """For the rest of the enclosing `using`, which every request has."""
    _active.set(_keyed(names))


def _keyed(names: Mapping[str, str]) -> tuple[Mapping[str, str], str]:
    return names, json.dumps(names, sort_keys=True) if names else ""


def active() -> Mapping[str, str]:
    return _active.get()[0]


def cache_key() -> str:
    return _active.get()[1]
