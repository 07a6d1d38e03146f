"""When a seat that knew the envelope could first have accused."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from games.rules import CENTRE, Edition, View
from games.rules.movement import distances

_Event = Mapping[str, Any]

_MEAN_OF_A_DIE = 3.5
_ANSWERS = ("passed", "asked", "showed")


def first_chance(edition: Edition, view: View, solved_at: int) -> int | None:
    """The number of the turn, counting everyone's from 1. None if the game was over by then."""
    if edition.accuse_in_centre:
        return _by_walking(edition, view, solved_at)
    goes_on = ("peeked",) if edition.answer_ends_turn else ("peeked", *_ANSWERS)
    for number, events in _own_turns(view):
        in_this_turn = any(e["n"] == solved_at and e["type"] in goes_on for e in events)
        if in_this_turn or solved_at < events[0]["n"]:
            return number
    return None


def within_one_turn(edition: Edition, view: View, seat: str) -> bool:
    """Whether the seat might accuse in its next turn, from where its token stands."""
    if not edition.accuse_in_centre:
        return True
    furthest = 6 * view["rules"]["dice"] or edition.steps_without_dice
    return distances(edition.board, view["tokens"][seat])[CENTRE] <= furthest


def _by_walking(edition: Edition, view: View, solved_at: int) -> int | None:
    """Straight to the centre with the seat's real rolls, so that bad dice are never its fault."""
    board, to_go, since = edition.board, None, 0
    for number, events in _own_turns(view):
        began = events[0]["n"]
        # A look at a room's card comes before the turn's first choice.
        looked = len(events) > 1 and events[1]["type"] == "peeked"
        moves = [e for e in view["events"] if e["n"] < began and _moves(e, view["you"])]
        # A token that has never left the centre may not accuse there.
        if solved_at > began + looked or not moves:
            continue
        if to_go is None or any(e["type"] == "summoned" and e["n"] > since for e in moves):
            to_go = float(distances(board, moves[-1]["to"])[CENTRE])
        to_go, since = to_go - _steps(edition, view, events), began
        if to_go <= 0 or any(event["type"] == "accused" for event in events):
            return number
    return None


def _moves(event: _Event, seat: str | None) -> bool:
    mover = {"moved": "seat", "summoned": "suspect"}.get(event["type"])
    return mover is not None and event[mover] == seat


def _steps(edition: Edition, view: View, turn: Sequence[_Event]) -> float:
    rolls = [sum(event["dice"]) for event in turn if event["type"] == "rolled"]
    usual = _MEAN_OF_A_DIE * view["rules"]["dice"] or edition.steps_without_dice
    return float(rolls[-1] if rolls else usual)


def _own_turns(view: View) -> Iterator[tuple[int, Sequence[_Event]]]:
    events = view["events"]
    starts = [index for index, event in enumerate(events) if event["type"] == "turn_began"]
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=True), 1):
        if events[start]["seat"] == view["you"]:
            yield number, events[start:end]
