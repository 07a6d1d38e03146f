"""Work on a puzzle: marks, hints and accusations."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.services.owners import Owner
from core.errors import UserFacingError
from core.rate_limits import RateLimit
from games.deduction import ENVELOPE
from games.deduction.record import PENS, mark_after
from games.models.puzzles import Puzzle, PuzzleAttempt
from games.refusals import RefusalError
from games.rules import CLASSIC

from . import selectors
from .hints import next_hint
from .selectors import Person

Outcome = PuzzleAttempt.Outcome

# Someone who is halfway through at midnight keeps their streak.
_GRACE = timedelta(hours=1)
# For a whole network: each is a row, and anyone may make one.
_BEGUN = RateLimit("puzzle-attempts", times=600, seconds=3600)
# Enough to be led through any puzzle several times over.
_MOST_HINTS = 200


@contextmanager
def _editing(person: Person, puzzle: Puzzle, network: str) -> Iterator[PuzzleAttempt]:
    with transaction.atomic():
        attempt, created = PuzzleAttempt.objects.select_for_update().get_or_create(
            puzzle=puzzle,
            **person.owner.stored(),
            defaults={"changed_at": timezone.now()},
        )
        if created:
            _BEGUN.check(network, "too_many_puzzles", _("That is a lot of new cases."))
        yield attempt
        attempt.changed_at = timezone.now()
        attempt.save()


def begin(*, person: Person, puzzle: Puzzle, network: str) -> None:
    with _editing(person, puzzle, network):
        pass


def mark(*, person: Person, puzzle: Puzzle, network: str, cell: str, pen: str) -> None:
    """Mark "card:holder"."""
    card, _colon, holder = cell.partition(":")
    position = selectors.content(puzzle).position
    if card not in position.cards or holder not in position.holders:
        raise RefusalError("unknown_id", "cell")
    if pen not in PENS:
        raise RefusalError("unknown_id", "pen")
    with _editing(person, puzzle, network) as attempt:
        if new := mark_after(attempt.marks.pop(cell, ""), pen):
            attempt.marks[cell] = new
        _note_finds(attempt)


def _note_finds(attempt: PuzzleAttempt) -> None:
    """A kind of card joins the trail when one is first ticked in the envelope, rightly or not."""
    for kind, cards in CLASSIC.kinds.items():
        if any(attempt.marks.get(f"{card}:{ENVELOPE}") == "has" for card in cards):
            _note(attempt, kind, once=True)


def _note(attempt: PuzzleAttempt, step: str, *, once: bool = False) -> None:
    if not attempt.outcome and not (once and step in attempt.trail):
        attempt.trail = [*attempt.trail, step][-_MOST_HINTS:]


def use_clue(*, person: Person, puzzle: Puzzle, network: str, clue: str, state: str) -> None:
    """Write a clue into the notebook, or put it aside. `clue` is its number, from 1."""
    if clue not in map(str, range(1, len(selectors.content(puzzle).clues) + 1)):
        raise RefusalError("unknown_id", "clue")
    if state not in ("written", "aside"):
        raise RefusalError("unknown_id", "state")
    with _editing(person, puzzle, network) as attempt:
        if clue not in attempt.clues:
            _note(attempt, "clue")
        attempt.clues[clue] = state


def ask_for_hint(*, person: Person, puzzle: Puzzle, network: str, strength: str) -> None:
    """The page shows a hint that was asked for, for as long as it is still the next.

    A hint grows by one strength, and only if the asker has seen the one before. So a second tap,
    or a tap on a page that is out of date, gives away no more than was meant.
    """
    with _editing(person, puzzle, network) as attempt:
        if attempt.outcome:
            return
        hint = next_hint(selectors.content(puzzle), attempt.marks)
        following = hint.next_strength(attempt.hints)
        if following and (following == strength or not hint.strength_given(attempt.hints)):
            attempt.hints = [*attempt.hints, hint.names[following]][-_MOST_HINTS:]
            _note(attempt, following)


def follow_hint(*, person: Person, puzzle: Puzzle, network: str, name: str) -> None:
    """Make the marks of the hint with this name, unless the notebook has moved on."""
    with _editing(person, puzzle, network) as attempt:
        if (
            name in attempt.hints
            and (hint := next_hint(selectors.content(puzzle), attempt.marks)).name == name
        ):
            attempt.marks = hint.applied_to(attempt.marks)
            _note_finds(attempt)


def accuse(*, person: Person, puzzle: Puzzle, network: str, cards: Sequence[str]) -> None:
    """The same wrong three cost only one try."""
    content = selectors.content(puzzle)
    if any(card not in kind for card, kind in zip(cards, content.kinds, strict=True)):
        raise UserFacingError("unknown_id", _("Choose a suspect, a weapon and a room."), 422)
    with _editing(person, puzzle, network) as attempt:
        if attempt.outcome or list(cards) in attempt.accusations:
            return
        attempt.accusations.append(list(cards))
        if tuple(cards) == content.solution:
            attempt.outcome = Outcome.SOLVED
            day = timezone.localdate(timezone.now() - _GRACE, person.zone)
            attempt.on_the_day = puzzle.day is not None and day <= puzzle.day
        elif len(attempt.accusations) >= attempt.MOST_ACCUSATIONS:
            attempt.outcome = Outcome.FAILED


def give_up(*, person: Person, puzzle: Puzzle, network: str) -> None:
    with _editing(person, puzzle, network) as attempt:
        attempt.outcome = attempt.outcome or Outcome.GAVE_UP


def join_twins(old: Owner, new: Owner) -> None:
    """Where both owners have tried a puzzle, leave one attempt: the better, or both in one."""
    own = new.things(PuzzleAttempt)
    for twin in old.things(PuzzleAttempt).filter(puzzle__in=own.values("puzzle")):
        kept = own.select_for_update().get(puzzle=twin.puzzle_id)
        if _merit(twin) > _merit(kept):
            kept.delete()
            continue
        if not kept.outcome:
            kept.marks |= twin.marks
            kept.clues |= twin.clues
            kept.trail = max(kept.trail, twin.trail, key=len)
            kept.hints += [name for name in twin.hints if name not in kept.hints]
            kept.accusations = max(kept.accusations, twin.accusations, key=len)
            kept.save()
        twin.delete()


def _merit(attempt: PuzzleAttempt) -> tuple[bool, bool, bool]:
    return attempt.on_the_day, attempt.outcome == Outcome.SOLVED, bool(attempt.outcome)
