"""Puzzles: one seat's hand and a few suggestions from a real deal, which only one envelope fits."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from games.deduction import Facts
from games.deduction.positions import ENVELOPE, GIVEN, Fact, Position
from games.deduction.propagation import ContradictionError, Grid
from games.deduction.steps import Cell, Closure, Level, Rule, Step
from games.rules import CLASSIC

# The hardest rules that each level of puzzle needs.
LEVELS = {"easy": Level.PLAIN, "medium": Level.COUNTING, "hard": Level.SUPPOSING}
YOU = "you"
# In the order of play.
PLAYERS = (YOU, "ada", "bo", "cy")
CLUES = range(7, 12)

_SUGGESTIONS_PLAYED = 60
_MOST_SUPPOSITIONS = 2
# More would take longer than a few minutes.
_MOST_DEDUCTIONS = 16


@dataclass(frozen=True)
class Clue:
    """A suggestion and its answer, as YOU saw them."""

    asker: str
    cards: Sequence[str]
    passed: Sequence[str]
    # None if everyone passed.
    answerer: str | None
    # None unless it was shown to YOU, or by YOU.
    shown: str | None

    def facts(self, number: int) -> Iterator[Fact]:
        cards = tuple(self.cards)
        yield from (Fact("lacks", player, cards, number) for player in self.passed if player != YOU)
        if self.answerer and not self.shown:
            yield Fact("one_of", self.answerer, cards, number)
        elif self.answerer and self.shown and self.answerer != YOU:
            yield Fact("has", self.answerer, (self.shown,), number)


@dataclass(frozen=True)
class Puzzle:
    """Its fields are stored as JSON, so one that is added needs a default."""

    kinds: Sequence[Sequence[str]]
    # The players' cards, and ENVELOPE's. Only YOU's may be shown before the end.
    deal: Mapping[str, Sequence[str]]
    clues: Sequence[Clue]

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Puzzle":
        # PostgreSQL does not keep the order of an object's keys.
        deal = {holder: stored["deal"][holder] for holder in (*PLAYERS, ENVELOPE)}
        return cls(stored["kinds"], deal, [Clue(**clue) for clue in stored["clues"]])

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def solution(self) -> tuple[str, ...]:
        return tuple(self.deal[ENVELOPE])

    @cached_property
    def position(self) -> Position:
        """What YOU are told. A fact's source is the number of its clue, from 1."""
        facts = [Fact("has", YOU, tuple(self.deal[YOU]))]
        facts += (fact for n, clue in enumerate(self.clues, 1) for fact in clue.facts(n))
        sizes = {player: len(self.deal[player]) for player in PLAYERS}
        return Position(tuple(map(tuple, self.kinds)), sizes, tuple(facts))

    def outright(self, clues: Container[int]) -> Facts:
        """What YOU's hand and the clues with these numbers say, with nothing worked out."""
        facts = Facts(lacking={(c, YOU) for c in self.position.cards if c not in self.deal[YOU]})
        facts.write(f for f in self.position.facts if f.source == GIVEN or f.source in clues)
        return facts

    def steps(self) -> tuple[Step, ...]:
        """The reasoning that names all three cards."""
        found = reach(self.position, self.solution, Level.SUPPOSING)
        if found is None:
            raise ValueError("The rules do not solve this puzzle.")
        return found.steps(in_envelope(self.solution))


def in_envelope(cards: Sequence[str]) -> list[Cell]:
    return [Cell(ENVELOPE, card, True) for card in cards]


def reach(position: Position, cards: Sequence[str], level: Level) -> Closure | None:
    """Apply rules up to this level until they put these cards in the envelope, if they ever do."""
    found = Closure(position, level)
    while not all(found.holds(ENVELOPE, card) for card in cards):
        if level < Level.SUPPOSING or not found.suppose_each():
            return None
    return found


def make(level: str, chance: Random) -> Puzzle:
    """The same chance gives the same puzzle, within one release."""
    while True:
        puzzle = _pared(_played(chance), LEVELS[level])
        if len(puzzle.clues) in CLUES and _is_of(puzzle, LEVELS[level]):
            return puzzle


def _played(chance: Random) -> Puzzle:
    kinds = [list(kind) for kind in CLASSIC.kinds.values()]
    envelope = [chance.choice(kind) for kind in kinds]
    deck = [card for kind in kinds for card in kind]
    dealt = chance.sample([card for card in deck if card not in envelope], len(deck) - len(kinds))
    first = chance.randrange(len(PLAYERS))
    deal = {
        player: sorted(dealt[(seat - first) % len(PLAYERS) :: len(PLAYERS)], key=deck.index)
        for seat, player in enumerate(PLAYERS)
    }
    clues = [
        _answered(deal, (first + turn) % len(PLAYERS), list(map(chance.choice, kinds)), chance)
        for turn in range(_SUGGESTIONS_PLAYED)
    ]
    return Puzzle(kinds, {**deal, ENVELOPE: envelope}, clues)


def _answered(deal: Mapping[str, list[str]], seat: int, cards: list[str], chance: Random) -> Clue:
    asker, passed = PLAYERS[seat], list[str]()
    for player in (*PLAYERS[seat + 1 :], *PLAYERS[:seat]):
        if held := [card for card in cards if card in deal[player]]:
            shown = chance.choice(held) if YOU in (asker, player) else None
            return Clue(asker, cards, passed, player, shown)
        passed.append(player)
    return Clue(asker, cards, passed, None, None)


def _pared(puzzle: Puzzle, level: Level) -> Puzzle:
    """Drop each clue that the level's rules can do without."""
    if level == Level.PLAIN and reach(puzzle.position, puzzle.solution, level):
        cited = {step.fact.source for step in puzzle.steps() if step.fact}
        puzzle = replace(puzzle, clues=[c for n, c in enumerate(puzzle.clues, 1) if n in cited])
    for clue in puzzle.clues if _is_solved(puzzle, level) else ():
        without = replace(puzzle, clues=[other for other in puzzle.clues if other is not clue])
        if _is_solved(without, level):
            puzzle = without
    return puzzle


def _is_solved(puzzle: Puzzle, level: Level) -> bool:
    """Where it can, this uses `Grid`, which keeps no reasons and so is many times quicker."""
    position = puzzle.position
    if level == Level.PLAIN:
        return reach(position, puzzle.solution, level) is not None
    grid, answer = Grid(position), position.mask(puzzle.solution)
    if level == Level.SUPPOSING and grid.has[ENVELOPE] != answer:
        grid = Grid(position.knowing([*position.facts, *_ruled_out_by_supposing(grid, puzzle)]))
    return grid.has[ENVELOPE] == answer


def _ruled_out_by_supposing(grid: Grid, puzzle: Puzzle) -> Iterator[Fact]:
    for holder, possible in grid.may_have.items():
        # What is true can never clash.
        for card in grid.position.named(possible & ~grid.position.mask(puzzle.deal[holder])):
            try:
                grid.supposing(holder, card)
            except ContradictionError:
                yield Fact("lacks", holder, (card,))


def _is_of(puzzle: Puzzle, level: Level) -> bool:
    """Whether its steps need this level's rules, and no more."""
    position, cards = puzzle.position, puzzle.solution
    if level == Level.PLAIN:
        no_threes = position.knowing(fact for fact in position.facts if fact.type != "one_of")
        too_easy = reach(no_threes, cards, Level.COUNTING)
    else:
        too_easy = reach(position, cards, Level(level - 1))
    if too_easy or not (found := reach(position, cards, level)):
        return False
    rules = [step.rule for step in found.steps(in_envelope(cards))]
    deductions = sum(not rule.is_obvious for rule in rules)
    return rules.count(Rule.SUPPOSE) <= _MOST_SUPPOSITIONS and deductions <= _MOST_DEDUCTIONS
