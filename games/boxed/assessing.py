"""The costly questions about a boxed game. The site asks them in a process of its own."""

from dataclasses import dataclass, field

from games.deduction.positions import Fact, Position
from games.deduction.propagation import ContradictionError
from games.deduction.reasons import conflict
from games.deduction.solving import Solution, solve
from games.deduction.steps import Step, explain

from .advice import questions


@dataclass(frozen=True)
class Assessment:
    # The numbers of entries that cannot all be true, with none to spare.
    clash: tuple[int, ...] = ()
    solution: Solution | None = None
    questions: dict[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Explanation:
    steps: tuple[Step, ...] = ()
    # Where no steps reach the cell: the numbers of entries that force it, with none to spare.
    sources: tuple[int, ...] = ()


def check(position: Position) -> Assessment:
    return Assessment(conflict(position) or ())


def assess(position: Position, asked: tuple[str, ...], everyone_shows: bool) -> Assessment:
    """`asked` is who answers my suggestions, in order."""
    try:
        solution = solve(position)
    except ContradictionError:
        return check(position)
    advice = questions(position, solution, asked, everyone_shows=everyone_shows) if asked else {}
    return Assessment((), solution, advice)


def explanation(position: Position, holder: str, card: str, held: bool) -> Explanation:
    """For a cell that is forced."""
    if steps := explain(position, holder, card):
        return Explanation(steps)
    denial = Fact("lacks" if held else "has", holder, (card,))
    return Explanation(sources=conflict(position.knowing([*position.facts, denial])) or ())
