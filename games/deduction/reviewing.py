"""A seat's game looked over afterwards: what it could have known, and when."""

from dataclasses import dataclass
from fractions import Fraction
from math import log2

from games.rules import View

from .counting import Odds
from .positions import GIVEN, position_of
from .timeline import Timeline


@dataclass(frozen=True)
class ReviewedTurn:
    # The number of its `turn_began` event, and whose turn it was.
    n: int
    seat: str
    # How many were still possible for the viewer when it ended.
    envelopes: int


@dataclass(frozen=True)
class ReviewedSuggestion:
    n: int
    cards: tuple[str, ...]
    envelopes_before: int
    envelopes_after: int
    # The fall in the envelope's entropy. An answer that upsets a favourite can make it negative.
    bits: float


@dataclass(frozen=True)
class ReviewedAccusation:
    n: int
    cards: tuple[str, ...]
    correct: bool
    chance: Fraction


@dataclass(frozen=True)
class Review:
    envelopes_at_deal: int
    turns: tuple[ReviewedTurn, ...]
    # The number of the event that left one envelope possible, if any did.
    known_at: int | None
    # The viewer's own. The accusation is the one that ended its game.
    suggestions: tuple[ReviewedSuggestion, ...]
    accusation: ReviewedAccusation | None


def review(view: View) -> Review:
    """From a view with all its events. Seeing the envelope opened does not count as knowing."""
    return review_timeline(Timeline(position_of(view)), view)


def review_timeline(timeline: Timeline, view: View) -> Review:
    after, events = timeline.odds_after, view["events"]
    beginnings = [event for event in events if event["type"] == "turn_began"]
    ends = [*(event["n"] for event in beginnings[1:]), events[-1]["n"]]
    turns = tuple(
        ReviewedTurn(event["n"], event["seat"], len(after(end).envelopes))
        for event, end in zip(beginnings, ends, strict=True)
    )
    suggestions, accusation = [], None
    for index, event in enumerate(events):
        if event["type"] not in ("suggested", "accused") or event["seat"] != view["you"]:
            continue
        if event.get("stays_in"):
            continue
        n, cards, before = event["n"], tuple(event["cards"]), after(event["n"] - 1)
        if event["type"] == "accused":
            chance = Fraction(before.envelopes.get(cards, 0), before.deals)
            accusation = ReviewedAccusation(n, cards, event["correct"], chance)
        else:
            answers = (e for e in events[index:] if e["type"] in ("showed", "unanswered"))
            then = after(next(answers, events[-1])["n"])
            left = len(before.envelopes), len(then.envelopes)
            suggestions.append(ReviewedSuggestion(n, cards, *left, _bits(before) - _bits(then)))
    known_at = timeline.solved_at()
    return Review(len(after(GIVEN).envelopes), turns, known_at, tuple(suggestions), accusation)


def _bits(odds: Odds) -> float:
    return sum(n / odds.deals * log2(odds.deals / n) for n in odds.envelopes.values())
