"""Write in a player's notebook."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from games.deduction import ENVELOPE
from games.models import DismissedHint, Note
from games.refusals import RefusedError
from games.rules import EDITIONS
from games.selectors.games import Sitting
from games.selectors.notes import help_allowed

from . import pushes
from .text import clean_text

_UNDO_DEPTH = 100
_NEXT_MARK = {"": "lacks", "lacks": "has", "has": "maybe"}


@contextmanager
def _editing(sitting: Sitting) -> Iterator[Note]:
    seat = sitting.own_seat()
    with transaction.atomic():
        locked = Note.objects.select_for_update()
        note, _ = locked.get_or_create(game=sitting.game, user=sitting.user)
        yield note
        note.version += 1
        note.save()
        pushes.poke(pushes.game_group(sitting.game.id, seat.suspect))


def read_cell(sitting: Sitting, cell: str) -> tuple[str, str]:
    """The card and the holder in "card:holder"."""
    card, _, holder = cell.partition(":")
    holders = (*sitting.game.state["seats"], ENVELOPE)
    if card not in EDITIONS[sitting.game.edition].cards or holder not in holders:
        raise RefusedError("unknown_id", "cell")
    return card, holder


def mark(*, sitting: Sitting, cell: str, pen: str) -> None:
    """Mark "card:holder". The pen is a mark, "erase", or "cycle" for the next plain mark."""
    read_cell(sitting, cell)
    if pen not in (*Note.MARKS, "cycle", "erase"):
        raise RefusedError("unknown_id", "pen")
    with _editing(sitting) as note:
        old = note.marks.get(cell, "")
        new = {"cycle": _NEXT_MARK.get(old, ""), "erase": ""}.get(pen, pen)
        if new != old:
            note.undo = [*note.undo, [cell, old]][-_UNDO_DEPTH:]
            _put(note, cell, new)


def undo(*, sitting: Sitting) -> None:
    with _editing(sitting) as note:
        if not note.undo:
            raise RefusedError("nothing_to_undo")
        _put(note, *note.undo.pop())


def write(*, sitting: Sitting, text: str, was: str | None = None) -> None:
    """Replace the free text. Lines that another device has added since it `was` are kept."""
    with _editing(sitting) as note:
        text = clean_text(text, Note.MAX_TEXT)
        if was is not None:
            known = {*clean_text(was, Note.MAX_TEXT).split("\n"), *text.split("\n"), ""}
            added = [line for line in note.text.split("\n") if line not in known]
            text = "\n".join([text, *added])
        note.text = clean_text(text, Note.MAX_TEXT)


def choose_help(*, sitting: Sitting, level: str) -> None:
    with _editing(sitting) as note:
        if level not in help_allowed(sitting.game):
            raise RefusedError("help_not_allowed")
        note.help = level


def touch(*, sitting: Sitting) -> None:
    """Have the player's other tabs and devices fetch their notebook again."""
    with _editing(sitting):
        pass


def dismiss_hints(*, user: User, steps: list[str]) -> None:
    hints = [DismissedHint(user=user, step=step) for step in steps]
    DismissedHint.objects.bulk_create(hints, ignore_conflicts=True)


def _put(note: Note, cell: str, mark: str) -> None:
    if mark:
        note.marks[cell] = mark
    else:
        note.marks.pop(cell, None)
