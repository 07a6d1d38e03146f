"""Review finished games, from the background loop."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from games import deduction
from games.deduction.clinching import clinches
from games.models import Event, Game, Review, Seat
from games.selectors.games import Snapshot, snapshot

from .due import logging_failure

# A review that fails, or whose worker dies, is taken up again after this.
_LEASE = timedelta(minutes=10)


def queue(game: Game) -> None:
    Review.objects.create(game=game, due_at=timezone.now())


def review_due() -> int:
    """Do one, the latest game's first, and say whether there was one."""
    now = timezone.now()
    due = Review.objects.filter(due_at__lte=now).order_by("-due_at").values_list("pk", "due_at")
    if (found := due.first()) is None:
        return 0
    game_id, due_at = found
    # Of several workers, only one finds the time unchanged.
    if Review.objects.filter(pk=game_id, due_at=due_at).update(due_at=now + _LEASE):
        with logging_failure(game_id):
            _review(snapshot(game_id))
    return 1


def _review(table: Snapshot) -> None:
    events = list(table.events())
    seats = {suspect: _of_seat(table, suspect, events) for suspect in table.seats}
    hands = {suspect: hand.cards for suspect, hand in table.state.secrets.hands.items()}
    for suspect, seat in table.seats.items():
        if accusation := seats[suspect]["accusation"]:
            before = table.view(suspect, [e for e in events if e.version < accusation["at"]])
            seat.accusation_odds = accusation["chance"]
            seat.accusation_clinches = clinches(before, accusation["cards"], hands)
    with transaction.atomic():
        Seat.objects.bulk_update(table.seats.values(), ["accusation_odds", "accusation_clinches"])
        Review.objects.filter(pk=table.game.id).update(seats=seats, due_at=None)


def _of_seat(table: Snapshot, suspect: str, events: list[Event]) -> dict[str, Any]:
    """Each `at` is a version of the game, which is a step of its replay."""
    found = deduction.review(table.view(suspect, events))
    at = {event.n: event.version for event in events}
    turn_ends = [*(at[turn.n] for turn in found.turns[1:]), table.game.version]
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
        "suggestions": [
            {
                "at": at[asked.n],
                "cards": asked.cards,
                "before": asked.envelopes_before,
                "after": asked.envelopes_after,
                "bits": asked.bits,
            }
            for asked in found.suggestions
        ],
        "accusation": accusation
        and {
            "at": at[accusation.n],
            "cards": accusation.cards,
            "correct": accusation.correct,
            "chance": float(accusation.chance),
        },
    }
