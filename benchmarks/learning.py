"""Explanations in steps, and the making of puzzles: `python -m benchmarks.learning`."""

import resource
import sys
from collections import Counter
from functools import partial
from itertools import product
from random import Random

from core.child_process import ChildProcess
from games.daily import puzzles
from games.deduction import notebook
from games.deduction.positions import Fact, position_of
from games.deduction.steps import Level, closure
from tests.support.reasoning import faults_in, level_of, only_envelope

from .solver import views
from .timing import summary, timed

GAMES = 40
PUZZLES, IN_SUBPROCESS = 300, 20


def explanations() -> None:
    reached: Counter[Level | None] = Counter()
    times: dict[str, list[float]] = {"any forced cell": [], "the hardest of a position": []}
    positions = 0
    for seed in range(GAMES):
        for view in views(seed):
            position, odds = position_of(view), notebook.odds(view)
            found = closure(position)
            if any(odds.holds(holder, card) is not held for holder, card, held in found.cells):
                sys.exit(f"The steps disagree with the count in game {seed}.")
            cells = product(position.holders, position.cards)
            forced = [cell for cell in cells if odds.holds(*cell) is not None]
            missed = [cell for cell in forced if found.holds(*cell) is None]
            reached.update([*map(found.level, found.cells), *(None for _ in missed)])
            picked = Random(positions).choice(forced), (missed or found.cells)[-1][:2]
            for each, cell in zip(times.values(), picked, strict=True):
                steps = timed(each, partial(notebook.explain, view, *cell)) or ()
                if faults_in(position, steps):
                    sys.exit(f"A step does not follow in game {seed}.")
            positions += 1
    total = reached.total()
    print(f"A seat of six: {total} forced cells, in {positions} positions from {GAMES} games")
    for level in (*Level, None):
        name = "no steps" if level is None else level.name.lower()
        print(f"  {name:26}{reached[level]:7} {reached[level] / total:7.2%}")
    for name, each in times.items():
        print(f"  {name:26}{summary(each)}")


def making() -> None:
    print(f"Making {PUZZLES} puzzles of each level, and checking them independently")
    for level in puzzles.LEVELS:
        times: list[float] = []
        clues = 0
        for seed in range(PUZZLES):
            puzzle = timed(times, partial(puzzles.make, level, Random(seed)))
            clues += len(puzzle.clues)
            position = puzzle.position
            others = tuple(set(position.cards) - set(puzzle.deal[puzzles.YOU]))
            in_full = position.knowing([*position.facts, Fact("lacks", puzzles.YOU, others)])
            if (only_envelope(position), level_of(in_full)) != (puzzle.solution, level):
                sys.exit(f"The independent check fails {level} puzzle {seed}.")
        print(f"  {level:7}{clues / PUZZLES:5.1f} clues   {summary(times)}")


def making_as_the_site_does() -> None:
    times = []
    for seed in range(IN_SUBPROCESS):
        began = _seconds_in_children()
        ChildProcess.run_once(partial(puzzles.make, "hard", Random(seed)), timeout=120)
        times.append((_seconds_in_children() - began) * 1000)
    print(f"{IN_SUBPROCESS} hard ones, each in a new process, its start included")
    print(f"  {summary(times)}")


def _seconds_in_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    explanations()
    making()
    making_as_the_site_does()
