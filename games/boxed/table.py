"""A game on cardboard, as one player wrote it down: the table, and an entry for each thing seen.

Ids stand for names, so that a name can be corrected: a card is "c" and a number, a player is "p"
and a number, and the card that lies in a room is held by "r" and that room's id.

These dataclasses are stored, and saved in files. So a new field needs a default that is true of
what was written without it.
"""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice
from typing import Literal

from games.deduction.positions import ENVELOPE, FACE_UP, Fact, Position
from games.deduction.record import Facts

MOST_PLAYERS = 10
MOST_ROOM_CARDS = 4
MOST_ENTRIES = 300
LONGEST_NAME = 60
ENTRY_ID = "[0-9a-z]{1,24}"


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    hand_size: int
    # False where the size is only an even share of the cards. See `hand_sizes.unsure`.
    counted: bool = False


@dataclass(frozen=True)
class Setup:
    # The names of the cards of each kind, and of the kinds where they are not the usual three.
    names: tuple[tuple[str, ...], ...]
    # In the order in which they answer.
    players: tuple[Player, ...]
    # Empty for someone who only watches.
    me: str = ""
    hand: tuple[str, ...] = ()
    face_up: tuple[str, ...] = ()
    # The rooms in which a card lies face down.
    rooms: tuple[str, ...] = ()
    everyone_shows: bool = False
    headings: tuple[str, ...] = ()
    # The cards' ids, in the order of `names`. Left out, they count up from "c0".
    ids: tuple[str, ...] = ()
    # A card has been added or taken out since the hands were last checked.
    deck_changed: bool = False

    @cached_property
    def kinds(self) -> tuple[tuple[str, ...], ...]:
        ids = iter(self.cards)
        return tuple(tuple(islice(ids, len(kind))) for kind in self.names)

    @cached_property
    def cards(self) -> dict[str, str]:
        """From each card's id to its name."""
        names = (name for kind in self.names for name in kind)
        return dict(zip(self.ids or unused_ids("c"), names, strict=False))

    @cached_property
    def seats(self) -> dict[str, str]:
        return {player.id: player.name for player in self.players}

    @cached_property
    def room_holders(self) -> dict[str, str]:
        return {f"r{room}": self.cards[room] for room in self.rooms}

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return (*self.seats, *self.room_holders, ENVELOPE)

    @property
    def to_deal(self) -> int:
        return len(self.cards) - len(self.kinds) - len(self.face_up) - len(self.rooms)

    @property
    def cells(self) -> set[str]:
        return {f"{card}:{holder}" for card in self.cards for holder in self.columns}

    def with_cards(self, kinds: Sequence[Mapping[str, str]]) -> "Setup":
        """With these ids and names for each kind."""
        ids = tuple(card for kind in kinds for card in kind)
        plain = ids == tuple(islice(unused_ids("c"), len(ids)))
        names = tuple(tuple(kind.values()) for kind in kinds)
        return replace(self, names=names, ids=() if plain else ids)

    def after(self, player: str) -> list[str]:
        """The others, in the order in which they answer this player."""
        seats = list(self.seats)
        at = seats.index(player)
        return seats[at + 1 :] + seats[:at]

    def is_sound(self) -> bool:
        """Whether its parts agree. A form sees to that, but a file need not have come from one."""
        known, sizes = [*self.hand, *self.face_up], {p.id: p.hand_size for p in self.players}
        return (
            len(self.kinds) == 3
            and len(self.headings) in (0, 3)
            and len(self.cards) == sum(map(len, self.names))
            and all(re.fullmatch("c[0-9]{1,3}", card) for card in self.cards)
            and len(sizes) == len(self.players)
            and all(re.fullmatch("p[0-9]{1,2}", seat) for seat in sizes)
            and len(self.hand) == (sizes.get(self.me) if self.me else 0)
            and len(set(known) & set(self.cards)) == len(known)
            and len(set(self.rooms) & set(self.kinds[-1])) == len(self.rooms) <= MOST_ROOM_CARDS
            and sum(sizes.values()) == self.to_deal
            and not any(set(kind) <= set(known) for kind in self.kinds)
        )


@dataclass(frozen=True)
class Entry:
    # Chosen by the page, so that an entry that is sent twice is kept once.
    id: str
    # An accusation is a wrong one. The last three say so of `player`, who may be any column.
    type: Literal["suggestion", "accusation", "skip", "has", "lacks", "one_of"]
    # Empty for an accusation from a file that does not say whose it was.
    player: str
    cards: tuple[str, ...] = ()
    # Each player who showed a card, with that card or else "".
    shown: tuple[tuple[str, str], ...] = ()
    removed: bool = False
    # Who was asked, and showed nothing. None leaves that to the table's order and rule, so an
    # entry is `settled` before either of those changes.
    passed: tuple[str, ...] | None = None

    def is_sound(self, setup: Setup) -> bool:
        if not re.fullmatch(ENTRY_ID, self.id) or not set(self.cards) <= set(setup.cards):
            return False
        if self.type in ("has", "lacks", "one_of"):
            return self.player in setup.columns and bool(self.cards)
        if self.type == "skip":
            return self.player in setup.seats
        whole = len(self.cards) == len(setup.kinds) and all(
            card in kind for card, kind in zip(self.cards, setup.kinds, strict=True)
        )
        if self.type == "accusation":
            return whole and self.player in ("", *setup.seats)
        answered = [*(seat for seat, _ in self.shown), *(self.passed or ())]
        return (
            whole
            and self.player in setup.seats
            and len(set(answered) & set(setup.after(self.player))) == len(answered)
            and all(card in ("", *self.cards) for _, card in self.shown)
        )


def unused_ids(letter: str, used: Container[str] = ()) -> Iterator[str]:
    return (each for number in count() if (each := f"{letter}{number}") not in used)


def passers(setup: Setup, entry: Entry) -> list[str]:
    """Who showed nothing when it was their turn to answer this suggestion."""
    if entry.passed is not None:
        return list(entry.passed)
    asked, showed = setup.after(entry.player), dict(entry.shown)
    if showed and not setup.everyone_shows:
        asked = asked[: max(map(asked.index, showed))]
    return [seat for seat in asked if seat not in showed]


def settled(setup: Setup, entry: Entry) -> Entry:
    """With its passes written out, so that it means the same at any table."""
    if entry.type != "suggestion":
        return entry
    return replace(entry, passed=tuple(passers(setup, entry)))


def is_usual(setup: Setup, entry: Entry) -> bool:
    """Whether the table's order and rule, as they are now, would give these answers."""
    if entry.type != "suggestion":
        return True
    expected = passers(setup, replace(entry, passed=None))
    few_enough = setup.everyone_shows or len(entry.shown) < 2
    return few_enough and set(passers(setup, entry)) == set(expected)


def position(setup: Setup, entries: Sequence[Entry]) -> Position:
    """The source of an entry's facts is its number, from 1."""
    sizes = {player.id: player.hand_size for player in setup.players}
    sizes |= dict.fromkeys(setup.room_holders, 1)
    facts = [Fact("has", setup.me, setup.hand)] if setup.me else []
    if setup.face_up:
        sizes[FACE_UP] = len(setup.face_up)
        facts.append(Fact("has", FACE_UP, setup.face_up))
    for number, entry in enumerate(entries, 1):
        facts += () if entry.removed else facts_of(setup, entry, number)
    return Position(setup.kinds, sizes, tuple(facts))


def facts_of(setup: Setup, entry: Entry, number: int) -> Iterator[Fact]:
    if entry.type == "suggestion":
        yield from (Fact("lacks", seat, entry.cards, number) for seat in passers(setup, entry))
        for seat, card in entry.shown:
            yield Fact("has" if card else "one_of", seat, (card,) if card else entry.cards, number)
    elif entry.type == "accusation":
        yield Fact("not_solution", ENVELOPE, entry.cards, number)
    elif entry.type != "skip":
        yield Fact(entry.type, entry.player, entry.cards, number)


def recorded(setup: Setup, entries: Sequence[Entry]) -> Facts:
    """Only what was seen or said."""
    facts = Facts()
    if setup.me:
        facts.lacking |= {(card, setup.me) for card in setup.cards if card not in setup.hand}
    facts.write(position(setup, entries).facts)
    return facts


def next_asker(setup: Setup, entries: Sequence[Entry]) -> str:
    """Whoever follows the last turn. Someone who accused wrongly still answers, but never asks."""
    turns = ("suggestion", "accusation", "skip")
    played = [e.player for e in entries if e.type in turns and e.player and not e.removed]
    if not played:
        return setup.players[0].id
    waiting = [*setup.after(played[-1]), played[-1]]
    out = {entry.player for entry in entries if entry.type == "accusation" and not entry.removed}
    return next((seat for seat in waiting if seat not in out), waiting[0])


def seen_by(setup: Setup, entries: Sequence[Entry]) -> dict[str, set[str]]:
    """For each card of my hand, the players to whom I have shown it."""
    seen: dict[str, set[str]] = {card: set() for card in setup.hand}
    for entry in entries:
        if entry.type == "suggestion" and not entry.removed and setup.me in dict(entry.shown):
            held = [card for card in entry.cards if card in seen]
            card = held[0] if len(held) == 1 else dict(entry.shown)[setup.me]
            seen.get(card, set()).add(entry.player)
    return seen
