"""Destinations as a list, for anyone who would rather not aim at a square."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import Board, View, edition_of
from games.rules.board import row_and_column
from games.rules.movement import distances, nearest_room

from . import names
from .memoising import lru_cache_per_reader
from .sentences import card_text, sentence

# One row of buttons.
_IN_VIEW = 3


@dataclass(frozen=True)
class Route:
    area: str
    to: str
    steps_left: int
    # A route to a question mark, in which case `area` is the room nearest to it.
    bonus: bool = False
    # A card lies face down in the room, and the viewer has not looked at it.
    has_card: bool = False
    # The way that is offered first when no room is in reach.
    best: bool = False


def unseen_cards(view: View) -> set[str]:
    """The rooms in which lies a card that the viewer has not looked at."""
    return {room for room, card in view["room_cards"].items() if card is None}


def reaches_no_room(view: View) -> bool:
    """Whether the viewer has a move to make, and it can end in no room."""
    rooms = edition_of(view).board.rooms
    moves = (offer["to"] for offer in view["actions"] if offer["type"] == "move")
    return any(not any(place in rooms for place in places) for places in moves)


def routes(view: View, offered: Sequence[str]) -> tuple[list[Route], list[Route]]:
    """For each area, the offered place that is nearest to it: the few closest, and the rest."""
    board = edition_of(view).board
    squares = [place for place in offered if place in board.squares]
    lucky = [s for s in squares if s in board.question_marks and view["rules"]["bonus_cards"]]
    here = view["tokens"][view["turn"] or ""]
    unseen = unseen_cards(view)
    arrivals = [Route(a, a, 0, has_card=a in unseen) for a in board.areas if a in offered]
    approaches = []
    for area in board.areas:
        if squares and area not in (*offered, here):
            far = distances(board, area)
            steps, _plain, best = min((far[to], to not in lucky, to) for to in squares)
            approaches.append(Route(area, best, steps, has_card=area in unseen))
    rooms = ((to, nearest_room(board, to)) for to in lucky)
    draws = [Route(room, to, distances(board, to)[room], bonus=True) for to, room in rooms]
    for choices in (approaches, draws):
        choices.sort(key=lambda route: (route.steps_left, not route.has_card))
    first = arrivals + draws[:1]
    spare = max(_IN_VIEW - len(first), 0)
    nearest = next((route for route in approaches if route.area in board.rooms), None)
    if nearest and reaches_no_room(view):
        approaches.remove(nearest)
        first.insert(0, replace(nearest, best=True))
        # From the starting square, a player knows nothing yet by which to choose.
        spare = 0 if here in board.starts.values() else spare
    return first + approaches[:spare], approaches[spare:] + draws[1:]


@lru_cache_per_reader(1024)
def describe_place(board: Board, place: str) -> str:
    if place in board.areas:
        return names.title(place)
    row, column = row_and_column(place)
    template = _("%(near)s (row %(row)s, column %(column)s)")
    return sentence(template, near=_near(board, place), row=row + 1, column=column + 1)


def _near(board: Board, place: str) -> str:
    room = nearest_room(board, place)
    steps = distances(board, place)[room]
    template = ngettext("%(steps)s step from %(room)s", "%(steps)s steps from %(room)s", steps)
    return sentence(template, steps=steps, room=card_text(room))
