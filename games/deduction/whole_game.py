"""The review of every seat of a finished game, in the shape in which it is stored."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from games.rules import Edition, View

from .clinching import Clinch, clinches
from .positions import Position
from .reviewing import review_timeline
from .timeline import Timeline
from .tips import tips_for


@dataclass(frozen=True)
class Played:
    """All that a review needs, since its process may not have registered the edition."""

    edition: Edition
    # Each seat's, with all its events.
    views: Mapping[str, View]
    positions: Mapping[str, Position]
    hands: Mapping[str, Sequence[str]]
    # From an event's number to the version of the game that it made.
    versions: Mapping[int, int]
    # The numbers of the events that a player did not choose, such as automatic answers.
    automatic: Collection[int]


def reviews(game: Played) -> tuple[dict[str, dict[str, Any]], dict[str, dict[str, Clinch]]]:
    """Each seat's review, and for those that accused, which hands would have made it certain."""
    seats, clinched = {}, {}
    for suspect, position in game.positions.items():
        timeline, view = Timeline(position), game.views[suspect]
        seats[suspect] = _seat_review(timeline, view, game.versions)
        seats[suspect]["lessons"] = [
            {"at": game.versions.get(tip.n, 1), "lesson": asdict(tip)}
            for tip in tips_for(game.edition, timeline, view, game.automatic)
        ]
        if accusation := seats[suspect]["accusation"]:
            before = position.knowing(
                f for f in position.facts if game.versions.get(f.source, 0) < accusation["at"]
            )
            clinched[suspect] = clinches(before, suspect, accusation["cards"], game.hands)
    return seats, clinched


def _seat_review(timeline: Timeline, view: View, at: Mapping[int, int]) -> dict[str, Any]:
    """Each `at` is a version of the game, which is a step of its replay."""
    found = review_timeline(timeline, view)
    turn_ends = [*(at[turn.n] for turn in found.turns[1:]), view["version"]]
    accusation, known = found.accusation, found.known_at
    return {
        "at_deal": found.envelopes_at_deal,
        "turns": [
            {"at": end, "seat": turn.seat, "left": turn.envelopes}
            for turn, end in zip(found.turns, turn_ends, strict=True)
        ],
        "known": None
        if known is None
        else {"at": at.get(known, 1), "turn": sum(turn.n < known for turn in found.turns)},
        "accusation": accusation
        and {
            "at": at[accusation.n],
            "cards": accusation.cards,
            "correct": accusation.correct,
            "chance": float(accusation.chance),
        },
    }
