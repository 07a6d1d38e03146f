"""A notebook for the boxed game as a position file. `opening` makes a notebook of one again.

The file has one more key, "notebook", with the table, entries and marks as they were written.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from pydantic import TypeAdapter, ValidationError

from games.deduction.files import KINDS, PositionError, kind_names, read_position, same_name
from games.deduction.positions import ENVELOPE, FACE_UP, Fact, Position

from . import table
from .table import Entry, Setup

MOST_HOLDERS = table.MOST_PLAYERS + table.MOST_ROOM_CARDS + 1


@dataclass(frozen=True)
class Contents:
    setup: Setup
    entries: tuple[Entry, ...] = ()
    marks: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class File:
    position: Position
    headings: tuple[str, ...]
    # Its "notebook", which may no longer agree with the position.
    saved: Contents | None
    # It has a "notebook" that cannot be read.
    spoilt: bool


_CONTENTS = TypeAdapter(Contents)


def write(contents: Contents) -> bytes:
    setup = contents.setup
    position, holders = table.position(setup, contents.entries), holder_names(setup)
    facts = (line for fact in position.facts for line in _written(fact, setup.cards, holders))
    parts = {
        "cards": _json(dict(zip(setup.headings or KINDS, setup.names, strict=True))),
        "players": _lines(
            _json({"name": holders[h], "hand_size": size})
            for h, size in position.hand_sizes.items()
        ),
        "facts": _lines(map(_json, facts)),
        "notebook": _CONTENTS.dump_json(contents, exclude_defaults=True).decode(),
    }
    body = ",\n".join(f'  "{key}": {text}' for key, text in parts.items())
    return f"{{\n{body}\n}}\n".encode()


def read(data: bytes) -> File:
    """Raises PositionError."""
    position, headings = read_position(data), kind_names(data)
    if len(position.hand_sizes) > MOST_HOLDERS:
        raise PositionError("too_many_players", count=len(position.hand_sizes), most=MOST_HOLDERS)
    part = next((v for key, v in json.loads(data).items() if same_name(key) == "notebook"), None)
    saved = _saved(part)
    headings = () if headings == KINDS else headings
    return File(position, headings, saved, spoilt=part is not None and not saved)


def holder_names(setup: Setup) -> dict[str, str]:
    """What a file calls each holder. Those that are no players are in brackets."""
    names = {ENVELOPE: ENVELOPE, **setup.seats}
    for holder, name in {**setup.room_holders, FACE_UP: FACE_UP}.items():
        while same_name(name := f"({name})") in map(same_name, names.values()):
            pass
        names[holder] = name
    return names


def _saved(part: object) -> Contents | None:
    try:
        saved = _CONTENTS.validate_python(part)
    except ValidationError:
        return None
    return saved if saved.setup.is_sound() else None


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _lines(items: Iterator[str]) -> str:
    """One item to a line, each once."""
    return "[" + ",".join(f"\n    {item}" for item in dict.fromkeys(items)) + "\n  ]"


def _written(
    fact: Fact, cards: Mapping[str, str], holders: Mapping[str, str]
) -> Iterator[Mapping[str, object]]:
    named = [cards[card] for card in fact.cards]
    if fact.type == "not_solution":
        yield {"type": fact.type, "cards": named}
    elif fact.type == "one_of":
        yield {"type": fact.type, "player": holders[fact.holder], "cards": named}
    else:
        yield from ({"type": fact.type, "player": holders[fact.holder], "card": c} for c in named)
