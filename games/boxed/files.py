"""A notebook for the boxed game as a position file, and a position file as a notebook.

The file has one more key, "notebook", with the entries and marks as they were written. It is used
only while the rest of the file says the same, so facts that someone typed in are never dropped.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter, ValidationError

from games.deduction.files import KINDS, PositionError, kind_names, read_position, same_name
from games.deduction.positions import ENVELOPE, FACE_UP, Fact, Position
from games.deduction.record import MARKS

from . import table
from .table import Entry, Player, Setup

MOST_HOLDERS = table.MOST_PLAYERS + table.MOST_ROOM_CARDS + 1


@dataclass(frozen=True)
class Contents:
    setup: Setup
    entries: tuple[Entry, ...] = ()
    marks: Mapping[str, str] = field(default_factory=dict)


_CONTENTS = TypeAdapter(Contents)


def write(contents: Contents) -> bytes:
    setup = contents.setup
    position, holders = table.position(setup, contents.entries), _holder_names(setup)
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


def read(data: bytes) -> Contents:
    """Raises PositionError."""
    position = read_position(data)
    if len(position.hand_sizes) > MOST_HOLDERS:
        raise PositionError("too_many_players", count=len(position.hand_sizes), most=MOST_HOLDERS)
    contents = _as_saved(data, position) or _from_facts(position, kind_names(data))
    setup = contents.setup
    for name in (*setup.cards.values(), *setup.seats.values(), *setup.headings):
        if len(name) > table.LONGEST_NAME:
            raise PositionError(
                "long_name", name=name[: table.LONGEST_NAME], most=table.LONGEST_NAME
            )
    if len(contents.entries) > table.MOST_ENTRIES:
        raise PositionError("too_many_facts", most=table.MOST_ENTRIES)
    return contents


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _lines(items: Iterator[str]) -> str:
    """One item to a line, each once."""
    return "[" + ",".join(f"\n    {item}" for item in dict.fromkeys(items)) + "\n  ]"


def _holder_names(setup: Setup) -> dict[str, str]:
    names = {ENVELOPE: ENVELOPE, **setup.seats}
    for holder, name in {**setup.room_holders, FACE_UP: FACE_UP}.items():
        while same_name(name := f"({name})") in map(same_name, names.values()):
            pass
        names[holder] = name
    return names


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


def _as_saved(data: bytes, position: Position) -> Contents | None:
    try:
        saved = _CONTENTS.validate_python(json.loads(data).get("notebook"))
    except ValidationError:
        return None
    setup, entries = saved.setup, saved.entries
    distinct = len({entry.id for entry in entries}) == len(entries)
    if not (distinct and setup.is_sound() and all(entry.is_sound(setup) for entry in entries)):
        return None
    cells = {f"{card}:{holder}" for card in setup.cards for holder in setup.columns}
    marks = {cell: mark for cell, mark in saved.marks.items() if cell in cells and mark in MARKS}
    saved = replace(saved, marks=marks)
    try:
        return saved if read_position(write(saved)) == position else None
    except (PositionError, ValueError):
        return None


def _from_facts(position: Position, headings: tuple[str, ...]) -> Contents:
    """The first player whose whole hand is given is taken to be the reader."""
    cards = {name: f"c{n}" for n, name in enumerate(position.cards)}
    sizes = position.hand_sizes
    holders = {name: f"p{n}" for n, name in enumerate(sizes)} | {ENVELOPE: ENVELOPE}
    players = tuple(Player(holders[name], name, size) for name, size in sizes.items())
    setup = Setup(position.kinds, players, headings=() if headings == KINDS else headings)
    for player in players:
        held = {c for f in position.facts if f[:2] == ("has", player.name) for c in f.cards}
        hand = tuple(cards[name] for name in position.cards if name in held)
        if hand and (mine := replace(setup, me=player.id, hand=hand)).is_sound():
            setup = mine
            break

    entries: list[Entry] = []
    for kind, name, listed, _ in position.facts:
        holder, named = holders[name], tuple(dict.fromkeys(cards[card] for card in listed))
        last, number = entries[-1] if entries else None, str(len(entries) + 1)
        if kind == "not_solution":
            in_order = tuple(card for card in setup.cards if card in named)
            entries.append(Entry(number, "accusation", "", in_order))
        elif kind == "lacks" and last and (last.type, last.player) == (kind, holder):
            entries[-1] = replace(last, cards=tuple(dict.fromkeys((*last.cards, *named))))
        elif (kind, holder) != ("has", setup.me):
            entries.append(Entry(number, kind, holder, named))
    return Contents(setup, tuple(entries))
