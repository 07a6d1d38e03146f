"""A tip is data. Reviews store these names and fields, so add to them but change none."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    # It knew the envelope, and let a turn go by in which it could have won.
    MISSED_WIN = "missed_win"
    PROMPT_WIN = "prompt_win"
    # It knew the envelope, but the game ended before it could accuse.
    NO_TIME = "no_time"
    IMPOSSIBLE_ACCUSATION = "impossible_accusation"
    # The place of one card followed from the clues.
    CLUE = "clue"
    BETTER_QUESTION = "better_question"
    GOOD_QUESTION = "good_question"
    BETTER_CARD = "better_card"
    GOOD_CARD = "good_card"


class Reason(StrEnum):
    # Of the `card` in a question: its `holder` had been seen, or could be worked out.
    SEEN = "seen"
    DEDUCED = "deduced"
    # It was not in the envelope, though its holder was unknown.
    CLEARED = "cleared"
    # Nobody could show it, so it wasted a place in the question.
    WASTED = "wasted"
    # Nobody could show it, which left the answer to the cards that mattered.
    FOCUSED = "focused"
    # The `other` card was likelier to be in the envelope, by `figures` in percent.
    LIKELIER = "likelier"
    # Both the suspect and the weapon might have been in the envelope.
    OPEN = "open"
    # Of two cards to show, the asker (`holder`) knew already that the `other` was no answer.
    KNOWN = "known"
    # The asker had fewer candidates of the `card`'s kind than of the `other`'s, by `figures`.
    FEWER = "fewer"


@dataclass(frozen=True)
class Tip:
    kind: str
    # The event that it is about: a choice, or the clue that completed a deduction.
    n: int
    # How much it mattered. It only puts tips in order; 1 is a small thing and 8 a lost game.
    weight: float
    reason: str = ""
    # The question, accusation or envelope, and a better question.
    cards: Sequence[str] = ()
    better: Sequence[str] = ()
    card: str = ""
    other: str = ""
    holder: str = ""
    # For a missed win: the turn in which it could have come, and how many more the game took.
    figures: Sequence[int] = ()
