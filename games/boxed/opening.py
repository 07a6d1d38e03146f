"""Make a notebook of a file, which may have been edited, or typed from nothing.

The position is believed: the notebook states its facts, and no others. The saved entries and marks
are kept as far as they agree with it. A position calls every holder a player, and a room that took
a seat would pass on every suggestion. So each holder has a role, which is known or else asked for.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from games.deduction.files import PositionError, same_name
from games.deduction.positions import ENVELOPE, FACE_UP, Fact
from games.deduction.record import MARKS

from . import table
from .files import Contents, File, holder_names
from .table import Entry, Player, Setup, unused_ids

# A role is one of these, FACE_UP, or the id of a room's holder.
ME, PLAYER = "me", "player"

_FACE_UP_NAME = re.compile(
    r"face ?up( cards)?|table|offen(e karten)?|(face )?visibles?|boca arriba"
)
# The smallest thing that a file can say: a type of fact, its holder, and its cards.
_Claim = tuple[str, str, frozenset[str]]


@dataclass(frozen=True)
class Opened:
    contents: Contents
    # The numbers of saved entries. The file no longer bears out the first, which are struck out.
    # The others speak of a player or a card that is gone.
    struck_out: tuple[int, ...] = ()
    left_out: tuple[int, ...] = ()
    marks_left_out: int = 0

    @property
    def is_whole(self) -> bool:
        return not (self.struck_out or self.left_out or self.marks_left_out)


class Opening:
    """Holders go by their names in the file."""

    def __init__(self, file: File) -> None:
        self.file, self._sizes = file, file.position.hand_sizes
        self._saved = file.saved or Contents(Setup(((), (), ()), ()))
        old = self._saved.setup
        kept, spare = dict[str, str](), unused_ids("c", old.cards)
        for kind, names in zip(old.kinds, file.position.kinds, strict=True):
            kept |= _matched({card: old.cards[card] for card in kind}, names)
        self._cards = {name: kept.get(name) or next(spare) for name in file.position.cards}
        kinds = [{self._cards[name]: name for name in kind} for kind in file.position.kinds]
        self.deck = Setup((), (), headings=file.headings).with_cards(kinds)
        written = holder_names(old)
        self._old_names = {holder: written[holder] for holder in table.position(old, ()).hand_sizes}
        self._old_ids = _matched(self._old_names, list(self._sizes))

    def possible_roles(self, name: str) -> list[str]:
        size, held = self._sizes[name], self._held(name)
        roles = [ME, PLAYER] if self._whole_hand(name, self._saved.setup.hand) else [PLAYER]
        # The face-up cards have no column, so nothing more can be said of them.
        about = (fact for fact in self.file.position.facts if fact.holder == name)
        if len(held) == size > 0 and all(self._follows(fact, held) for fact in about):
            roles.append(FACE_UP)
        return roles + [f"r{room}" for room in self.deck.kinds[-1] if size == 1]

    def known_roles(self) -> dict[str, str]:
        """For the holders that the saved table has too, perhaps under another name."""
        old, roles = self._saved.setup, {}
        for name, holder in self._old_ids.items():
            role = ME if holder == old.me else PLAYER if holder in old.seats else holder
            named = self._role_by_name(name)
            renamed = not named if holder in old.seats else named == holder
            same = name == self._old_names[holder] or renamed
            if same and role in self.possible_roles(name):
                roles[name] = role
        return roles

    def likely_roles(self) -> dict[str, str]:
        """Empty for a holder that could well be no player."""
        roles = self.known_roles()
        for name in (name for name in self._sizes if name not in roles):
            possible, named = self.possible_roles(name), self._role_by_name(name)
            if named in possible:
                roles[name] = named
            elif ME in possible and not self.file.saved and ME not in roles.values():
                roles[name] = ME if self._sizes[name] > 1 else ""
            else:
                roles[name] = PLAYER if possible == [PLAYER] else ""
        return roles

    def setup(self, roles: Mapping[str, str], *, everyone_shows: bool) -> Setup:
        """It is unsound if the roles cannot all be right."""
        old, ids = self._saved.setup, self._ids(roles)
        before = {player.id: player for player in old.players}
        players, me, hand, face_up = [], "", tuple[str, ...](), list[str]()
        for name, size in self._sizes.items():
            if roles[name] in (ME, PLAYER):
                was = before.get(ids[name])
                counted = not was or was.counted or was.hand_size != size
                players.append(Player(ids[name], name, size, counted))
            if roles[name] == ME:
                me, hand = ids[name], self._whole_hand(name, old.hand)
            if roles[name] == FACE_UP:
                face_up += self._held(name)
        rooms = [ids[name][1:] for name in self._sizes if roles[name] not in (ME, PLAYER, FACE_UP)]
        seated = replace(self.deck, players=tuple(players), me=me, everyone_shows=everyone_shows)
        return replace(seated, hand=hand, face_up=tuple(face_up), rooms=tuple(rooms))

    def notebook(self, roles: Mapping[str, str], *, everyone_shows: bool) -> Opened:
        """For roles whose `setup` is sound. Raises PositionError."""
        setup, ids = self.setup(roles, everyone_shows=everyone_shows), self._ids(roles)
        facts = [
            fact._replace(holder=ids[fact.holder], cards=self._card_ids(fact.cards))
            for fact in self.file.position.facts
            if fact.type == "has" or ids[fact.holder] != FACE_UP
        ]
        stated, old = _claims(facts), self._saved.setup
        entries, struck_out, left_out = list[Entry](), [], []
        spare = unused_ids("", {entry.id for entry in self._saved.entries})
        for number, saved in enumerate(self._saved.entries, 1):
            if not (saved.is_sound(old) and (entry := table.settled(old, saved)).is_sound(setup)):
                left_out.append(number)
                continue
            if not entry.removed and not _claims(table.facts_of(setup, entry, number)) <= stated:
                struck_out.append(number)
                entry = replace(entry, removed=True)
            taken = any(each.id == entry.id for each in entries)
            entries.append(replace(entry, id=next(spare)) if taken else entry)
        entries += _entries(setup, facts, _claims(table.position(setup, entries).facts), spare)
        _require_room(setup, entries)

        had = {cell: self._saved.marks[cell] for cell in old.cells & self._saved.marks.keys()}
        marks = {cell: had[cell] for cell in sorted(setup.cells & had.keys()) if had[cell] in MARKS}
        contents = Contents(setup, tuple(entries), marks)
        return Opened(contents, tuple(struck_out), tuple(left_out), len(had) - len(marks))

    def _ids(self, roles: Mapping[str, str]) -> dict[str, str]:
        seats = self._saved.setup.seats
        ids, spare = {ENVELOPE: ENVELOPE}, unused_ids("p", seats)
        for name in self._sizes:
            if roles[name] not in (ME, PLAYER):
                ids[name] = roles[name]
            else:
                ids[name] = self._old_ids[name] if self._old_ids.get(name) in seats else next(spare)
        return ids

    def _card_ids(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._cards[name] for name in names))

    def _held(self, name: str) -> tuple[str, ...]:
        held = {c for f in self.file.position.facts if f[:2] == ("has", name) for c in f.cards}
        return self._card_ids(card for card in self._cards if card in held)

    def _whole_hand(self, name: str, saved: tuple[str, ...]) -> tuple[str, ...]:
        """Empty unless the file gives it. A mistaken entry may have added a card to mine."""
        held, size = self._held(name), self._sizes[name]
        if len(saved) == size and set(saved) <= set(held):
            return saved
        return held if len(held) == size else ()

    def _follows(self, fact: Fact, held: tuple[str, ...]) -> bool:
        return (fact.type != "lacks") == bool(set(self._card_ids(fact.cards)) & set(held))

    def _role_by_name(self, name: str) -> str:
        words = _words(name)
        rooms = {_words(self.deck.cards[room]): f"r{room}" for room in self.deck.kinds[-1]}
        return FACE_UP if _FACE_UP_NAME.fullmatch(words) else rooms.get(words, "")


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", same_name(name)))


def _matched(old: Mapping[str, str], names: Sequence[str]) -> dict[str, str]:
    """From a name to its id: that of the same name, or else of the one whose place it took."""
    ids = {name: each for each, name in old.items() if name in names}
    if len(old) == len(names):
        for (each, was), name in zip(old.items(), names, strict=True):
            if was not in names and name not in ids:
                ids[name] = each
    return ids


def _claims(facts: Iterable[Fact]) -> set[_Claim]:
    claims: set[_Claim] = set()
    for kind, holder, cards, _ in facts:
        groups = [(card,) for card in cards] if kind in ("has", "lacks") else [cards]
        claims |= {(kind, holder, frozenset(group)) for group in groups}
    return claims


def _entries(
    setup: Setup, facts: Iterable[Fact], said: set[_Claim], ids: Iterator[str]
) -> list[Entry]:
    """For the facts that have not been said yet."""
    entries: list[Entry] = []
    for fact in facts:
        new = _claims([fact]) - said
        said, wanted = said | new, {card for _, _, cards in new for card in cards}
        if not (cards := tuple(card for card in setup.cards if card in wanted)):
            continue
        last = entries[-1] if entries else None
        if fact.type == "not_solution":
            entries.append(Entry(next(ids), "accusation", "", cards))
        elif fact.type == "lacks" and last and (last.type, last.player) == fact[:2]:
            entries[-1] = replace(last, cards=(*last.cards, *cards))
        else:
            entries.append(Entry(next(ids), fact.type, fact.holder, cards))
    return entries


def _require_room(setup: Setup, entries: Sequence[Entry]) -> None:
    for name in (*setup.cards.values(), *setup.seats.values(), *setup.headings):
        if len(name) > (most := table.LONGEST_NAME):
            raise PositionError("long_name", name=name[:most], most=most)
    if len(entries) > table.MOST_ENTRIES:
        raise PositionError("too_many_facts", most=table.MOST_ENTRIES)
