"""What moves on a board: tokens, weapons, and the buttons over places that can be reached."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from games.rules import EDITIONS, Board, View

from .floor_plan import MARGIN, Mark, middle, outline, size, translate, zoom

_TOKENS_IN_A_ROW = 3


@dataclass(frozen=True)
class Target:
    place: str
    style: str
    # For an area: its outline, in a box 100 units each way.
    points: str


def tokens(view: View) -> list[Mark]:
    return _arrange(view, view["tokens"], per_row=_TOKENS_IN_A_ROW, spacing=9.2, drop=0.3)


def weapons(view: View) -> list[Mark]:
    return _arrange(view, view["weapons"], per_row=6, spacing=6.2, drop=13.4)


def _arrange(
    view: View, places: Mapping[str, str], *, per_row: int, spacing: float, drop: float
) -> list[Mark]:
    """Centre the pieces that share an area in rows, `drop` below its middle."""
    board = EDITIONS[view["edition"]].board
    marks = []
    for piece, place in places.items():
        x, y = middle(board, place)
        if place in board.squares:
            marks.append(Mark(piece, translate((x, y))))
            continue
        together = [other for other in places if places[other] == place]
        row, column = divmod(together.index(piece), per_row)
        rows = -(-len(together) // per_row)
        in_row = min(per_row, len(together) - row * per_row)
        scale = zoom(board)
        x += (column - (in_row - 1) / 2) * spacing * scale
        y += ((row - (rows - 1) / 2) * spacing + drop) * scale
        marks.append(Mark(piece, translate((x, y), scale)))
    return marks


@cache
def target(board: Board, place: str) -> Target:
    corners = outline(board, place)
    xs, ys = zip(*corners, strict=True)
    left, top, wide, tall = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    width, height = (side + 2 * MARGIN for side in size(board))
    style = f"left:{(left + MARGIN) / width:.2%};top:{(top + MARGIN) / height:.2%}"
    if place in board.squares:
        return Target(place, style, "")
    inner = [(round(100 * (x - left) / wide), round(100 * (y - top) / tall)) for x, y in corners]
    clip = ",".join(f"{x}% {y}%" for x, y in inner)
    style += f";width:{wide / width:.2%};height:{tall / height:.2%};clip-path:polygon({clip})"
    return Target(place, style, " ".join(f"{x},{y}" for x, y in inner))
