"""Write in a player's notebook."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from time import time

from django.db import transaction

from accounts.models import User
from core.text import storable
from games.deduction.record import PENS, columns, mark_after
from games.models import DismissedHint, Note
from games.refusals import RefusalError
from games.selectors.games import GameAccess
from games.selectors.notes import help_allowed
from games.services import broadcasts
from games.services.text import clean_text

_UNDO_DEPTH, _TEXT_UNDO_DEPTH = 100, 10
_TEXT = "text"
# Typing that takes nothing away, with no longer a break than this, is undone as one step.
_TYPING_SECONDS = 60


@contextmanager
def _editing(access: GameAccess) -> Iterator[Note]:
    access.must_have_notebook()
    with transaction.atomic():
        locked = Note.objects.select_for_update()
        note, _ = locked.get_or_create(game=access.game, user=access.user)
        yield note
        note.version += 1
        note.save()
        if access.seat:
            broadcasts.invalidate(broadcasts.game_group(access.game.id, access.suspect))
        else:
            broadcasts.audience_note_changed(note)


def read_cell(access: GameAccess, cell: str) -> tuple[str, str]:
    """The card and the holder in "card:holder"."""
    card, _, holder = cell.partition(":")
    holders = columns(access.view_with(()))
    if card not in access.game.definition.cards or holder not in holders:
        raise RefusalError("unknown_id", "cell")
    return card, holder


def mark(*, access: GameAccess, cell: str, pen: str) -> None:
    """Mark "card:holder". The pen is a mark, "erase", or "cycle" for the next plain mark."""
    read_cell(access, cell)
    if pen not in PENS:
        raise RefusalError("unknown_id", "pen")
    with _editing(access) as note:
        old = note.marks.get(cell, "")
        new = mark_after(old, pen)
        if new != old:
            note.undo = [*note.undo, [cell, old]][-_UNDO_DEPTH:]
            _put(note, cell, new)


def undo(*, access: GameAccess, shown: str, cell: str = "") -> None:
    """Take back the latest change, or the latest to `cell`. Never text that was not `shown`."""
    with _editing(access) as note:
        steps = [at for at, step in enumerate(note.undo) if cell in ("", step[0])]
        if not steps:
            raise RefusalError("nothing_to_undo")
        place, old = note.undo.pop(steps[-1])[:2]
        if place != _TEXT:
            _put(note, place, old)
        elif storable(shown) == note.text:
            note.text = old
        else:
            raise RefusalError("changed_elsewhere")


def write(*, access: GameAccess, text: str, was: str = "") -> None:
    """Replace the text that the page had, which `was`. Lines that it never showed are kept."""
    was = clean_text(was, Note.MAX_JOINED_TEXT)
    text = clean_text(text, max(Note.MAX_TEXT, len(was)))
    with _editing(access) as note:
        unseen, typed = _extra_lines(note.text, was), _extra_lines(text, was)
        # A save that is sent again finds its own lines there already.
        if Counter(typed) <= Counter(unseen) or Counter(unseen) <= Counter(typed):
            unseen = _extra_lines("\n".join(unseen), "\n".join(typed))
        joined = clean_text("\n".join(filter(None, [text, *unseen])), Note.MAX_JOINED_TEXT)
        if joined != note.text:
            _keep_for_undo(note, joined)
            note.text = joined


def _extra_lines(text: str, known: str) -> list[str]:
    """The lines that `known` lacks, or has fewer of."""
    left, found = Counter(known.split("\n")), []
    for line in filter(None, text.split("\n")):
        left[line] -= 1
        if left[line] < 0:
            found.append(line)
    return found


def _keep_for_undo(note: Note, new: str) -> None:
    now, remaining = time(), iter(new)
    last = note.undo[-1] if note.undo else None
    only_adds = all(character in remaining for character in note.text)
    if last and last[0] == _TEXT and only_adds and abs(now - last[2]) < _TYPING_SECONDS:
        last[2] = now
        return
    steps = [*note.undo, [_TEXT, note.text, now]][-_UNDO_DEPTH:]
    dropped = [at for at, step in enumerate(steps) if step[0] == _TEXT][:-_TEXT_UNDO_DEPTH]
    note.undo = [step for at, step in enumerate(steps) if at not in dropped]


def choose_help(*, access: GameAccess, level: str) -> None:
    with _editing(access) as note:
        if level not in help_allowed(access.game, seated=access.seat is not None):
            raise RefusalError("help_not_allowed")
        note.help = level


def touch(*, access: GameAccess) -> None:
    """Have the player's other tabs and devices fetch their notebook again."""
    with _editing(access):
        pass


def dismiss_hints(*, user: User, steps: list[str]) -> None:
    hints = [DismissedHint(user=user, step=step) for step in steps]
    DismissedHint.objects.bulk_create(hints, ignore_conflicts=True)


def _put(note: Note, cell: str, mark: str) -> None:
    if mark:
        note.marks[cell] = mark
    else:
        note.marks.pop(cell, None)
