"""Where a token can walk. A path lists each place stepped on, without the one it began on."""

from collections import deque
from collections.abc import Mapping
from functools import lru_cache

from .board import Board

Path = tuple[str, ...]

_NOBODY: frozenset[str] = frozenset()


def shortest_paths(board: Board, start: str, blocked: frozenset[str] = _NOBODY) -> dict[str, Path]:
    """A shortest walk to every other place within reach, nearest first."""
    paths: dict[str, Path] = {start: ()}
    queue = deque([start])
    while queue:
        here = queue.popleft()
        for step in board.neighbours[here]:
            if step not in paths and step not in blocked:
                paths[step] = (*paths[here], step)
                if step in board.squares:
                    queue.append(step)
    del paths[start]
    return paths


@lru_cache(maxsize=1024)
def distances(board: Board, start: str) -> Mapping[str, int]:
    """Steps to every place on an empty board, without passages."""
    return {start: 0} | {place: len(path) for place, path in shortest_paths(board, start).items()}


def nearest_room(board: Board, start: str) -> str:
    return min(board.rooms, key=distances(board, start).__getitem__)


@lru_cache(maxsize=256)
def areas_within(board: Board, start: str, steps: int) -> Mapping[str, Path]:
    """Every other area at most this far away, ignoring tokens."""
    paths = shortest_paths(board, start)
    return {to: path for to, path in paths.items() if to in board.cells and len(path) <= steps}


@lru_cache(maxsize=256)
def walks(
    board: Board, start: str, roll: int, occupied: frozenset[str], *, tokens_block: bool
) -> Mapping[str, Path]:
    """Each destination that a roll offers, with one walk that reaches it."""
    blocked = occupied if tokens_block else _NOBODY
    shortest = shortest_paths(board, start, blocked)
    for steps in range(roll, 0, -1):
        found: dict[str, Path] = {}
        for to, direct in shortest.items():
            if len(direct) > steps:
                break
            if to in board.cells:
                found[to] = direct
            elif to not in occupied and (path := _exact_walk(board, start, to, steps, blocked)):
                found[to] = path
        if found:
            return found
    return {}


def _exact_walk(board: Board, start: str, to: str, steps: int, blocked: frozenset[str]) -> Path:
    """A walk of exactly this length that repeats no square, or an empty one."""
    remaining = distances(board, to)

    def extend(here: str, path: Path) -> Path:
        left = steps - len(path) - 1
        for step in board.neighbours[here]:
            if step not in board.squares or step in blocked or step == start or step in path:
                continue
            if step == to:
                if not left:
                    return (*path, step)
                continue
            # A corridor is a chequerboard, so every detour adds an even number of steps.
            spare = left - remaining[step]
            if spare >= 0 and spare % 2 == 0 and (whole := extend(step, (*path, step))):
                return whole
        return ()

    return extend(start, ())
