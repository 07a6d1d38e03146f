"""Destinations as a list, for anyone who would rather not aim at a square."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import EDITIONS, Board, View
from games.rules.board import row_and_column
from games.rules.movement import distances, nearest_room

from . import names

_BONUS_SQUARES = 2


@dataclass(frozen=True)
class Route:
    area: str
    to: str
    steps_left: int


def routes(view: View, offered: Sequence[str]) -> list[Route]:
    """For each area, the offered place that is nearest to it. Nearest areas come first."""
    board = EDITIONS[view["edition"]].board
    squares = [place for place in offered if place in board.squares]
    lucky = _question_marks(view)
    found = []
    for area in board.areas:
        if area in offered:
            found.append(Route(area, area, 0))
        elif squares and area != view["tokens"][view["turn"] or ""]:
            far = distances(board, area)
            steps, _plain, best = min((far[to], to not in lucky, to) for to in squares)
            found.append(Route(area, best, steps))
    return sorted(found, key=lambda route: route.steps_left)


def bonus_squares(view: View, offered: Sequence[str]) -> list[tuple[str, str]]:
    """The few offered question marks that are closest to a room, each with that room."""
    board = EDITIONS[view["edition"]].board
    rooms = {to: nearest_room(board, to) for to in offered if to in _question_marks(view)}
    closest = sorted(rooms.items(), key=lambda pair: distances(board, pair[0])[pair[1]])
    return closest[:_BONUS_SQUARES]


def _question_marks(view: View) -> frozenset[str]:
    marks = EDITIONS[view["edition"]].board.question_marks
    return marks if view["rules"]["bonus_cards"] else frozenset()


def describe_place(board: Board, place: str) -> str:
    if place in board.areas:
        return names.title(place)
    row, column = row_and_column(place)
    return _("%(near)s (row %(row)d, column %(column)d)") % {
        "near": _near(board, place),
        "row": row + 1,
        "column": column + 1,
    }


def _near(board: Board, place: str) -> str:
    room = nearest_room(board, place)
    steps = distances(board, place)[room]
    template = ngettext("%(steps)d step from %(room)s", "%(steps)d steps from %(room)s", steps)
    return template % {"steps": steps, "room": names.spoken(room)}
