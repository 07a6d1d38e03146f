"""The help that a person needs next with a puzzle, judged by the marks that they have made."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

from games.deduction.positions import Fact
from games.deduction.steps import Cell, Level, Step

from .puzzles import Puzzle, in_envelope, reach


@dataclass(frozen=True)
class Hint:
    """It has three strengths: where to look, which rule to use, and the step itself."""

    # A mark that is false, the next cells to mark, or that all three cards are marked.
    kind: Literal["wrong", "step", "done"]
    cells: tuple[Cell, ...] = ()
    steps: tuple[Step, ...] = ()
    # Where to say that a mark is false would give a card away, the weaker strengths are this one's.
    cover: "Hint | None" = None

    @property
    def name(self) -> str:
        """The same for the same hint, so that asking twice counts once."""
        return " ".join([self.kind, *map(place, self.cells)])

    @property
    def names(self) -> dict[str, str]:
        """What is stored when it is asked for at each strength. Only the last shows its cells."""
        digest = sha256((self.cover or self).name.encode()).hexdigest()[:12]
        if self.kind == "done":
            return {"step": self.name}
        return {"where": f"where {digest}", "rule": f"rule {digest}", "step": self.name}

    def strength_given(self, asked: Collection[str]) -> str | None:
        """The strongest that has been asked for."""
        return next((each for each, name in reversed(self.names.items()) if name in asked), None)

    def next_strength(self, asked: Collection[str]) -> str | None:
        strengths, given = list(self.names), self.strength_given(asked)
        stronger = strengths[strengths.index(given) + 1 :] if given else strengths
        return stronger[0] if stronger else None

    def applied_to(self, marks: Mapping[str, str]) -> dict[str, str]:
        """The marks, once the hint has been followed."""
        if self.kind == "wrong":
            return {at: mark for at, mark in marks.items() if at != place(self.cells[0])}
        return {**marks, **{place(cell): "has" if cell.held else "lacks" for cell in self.cells}}


def place(cell: Cell) -> str:
    return f"{cell.card}:{cell.holder}"


def next_hint(puzzle: Puzzle, marks: Mapping[str, str]) -> Hint:
    """`marks` is from "card:holder" to a mark. Only "has" and "lacks" claim anything."""
    position = puzzle.position
    marked = [
        Cell(holder, card, mark == "has")
        for card in position.cards
        for holder in position.holders
        if (mark := marks.get(f"{card}:{holder}")) in ("has", "lacks")
    ]
    wrong = [cell for cell in marked if cell.held != (cell.card in puzzle.deal[cell.holder])]
    if not wrong:
        return _next_step(puzzle, marked)
    outright = puzzle.outright(range(1, len(puzzle.clues) + 1))
    for cell in wrong:
        if outright.holds(cell.holder, cell.card) is not None:
            return Hint("wrong", (cell,))
    cover = _next_step(puzzle, [cell for cell in marked if cell not in wrong])
    # With all three cards ticked, there is nothing left to give away.
    return Hint("wrong", (wrong[0],), cover=cover if cover.kind == "step" else None)


def _next_step(puzzle: Puzzle, marked: Collection[Cell]) -> Hint:
    """From marks that are all true."""
    position = puzzle.position
    wanted = [cell for cell in in_envelope(puzzle.solution) if cell not in marked]
    if not wanted:
        return Hint("done")
    # Reason on from their marks, but still cite a clue for whatever a clue says outright.
    told = {
        (f.holder, card) for f in position.facts if f.type in ("has", "lacks") for card in f.cards
    }
    own = [
        Fact("has" if held else "lacks", holder, (card,))
        for holder, card, held in marked
        if (holder, card) not in told
    ]
    found = reach(position.knowing([*position.facts, *own]), puzzle.solution, Level.SUPPOSING)
    if found is None:
        raise ValueError("The rules do not solve this puzzle.")
    easiest = min(wanted, key=found.cells.index)
    first = next(
        step for step in found.steps([easiest]) if not step.supposed and not step.rule.is_obvious
    )
    return Hint("step", first.cells, found.steps(first.cells))
