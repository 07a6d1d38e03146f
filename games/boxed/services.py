"""Make, write in and remove notebooks for the boxed game."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts.services.owners import Owner
from core.errors import UserFacingError
from core.rate_limits import RateLimit
from games.deduction.record import PENS, mark_after
from games.models import BoxedNotebook, Help
from games.refusals import RefusalError

from . import hand_sizes, selectors, table
from .table import MOST_ENTRIES, Entry, Setup

MOST_NOTEBOOKS = 50
NEW = RateLimit("boxed-new", times=120, seconds=3600)
WRITES = RateLimit("boxed-writes", times=600, seconds=60)

_NOTED_EVERY = timedelta(minutes=10)


class CardInUseError(UserFacingError):
    """An entry names a card, or a room's card, that a change to the table would take away."""


def create(
    *,
    owner: Owner,
    network: str,
    box: str,
    setup: Setup,
    entries: tuple[Entry, ...] = (),
    marks: Mapping[str, str] | None = None,
    help: str = Help.RECORDED,
    ready: bool = False,
) -> BoxedNotebook:
    """It takes the place of one whose setting up was never finished."""
    NEW.check(network, "too_many_notebooks", _("That is a lot of new notebooks."))
    with transaction.atomic():
        selectors.notebooks_of(owner).filter(ready=False).delete()
        if selectors.notebooks_of(owner).count() >= MOST_NOTEBOOKS:
            problem = _("You have %(most)s notebooks. Delete an old one to make room.")
            raise UserFacingError("too_many_notebooks", problem % {"most": MOST_NOTEBOOKS})
        notebook = BoxedNotebook(
            **owner.stored(), box=box, marks=marks or {}, help=help, ready=ready
        )
        notebook.setup, notebook.entries = setup, entries
        notebook.save()
    return notebook


@contextmanager
def _editing(owner: Owner, notebook_id: str) -> Iterator[BoxedNotebook]:
    with transaction.atomic():
        notebook = selectors.notebook(owner, notebook_id, lock=True)
        WRITES.check(notebook_id, "too_many_requests", _("That is too many requests."))
        yield notebook
        notebook.used_at = timezone.now()
        notebook.save()


def set_up(*, owner: Owner, notebook_id: str, setup: Setup, help: str) -> list[int]:
    """Gives the numbers of the entries whose passes do not follow the new order or rule."""
    with _editing(owner, notebook_id) as notebook:
        old = notebook.setup
        _change_table(notebook, setup)
        notebook.help, notebook.ready = help, True
        return [
            number
            for number, entry in enumerate(notebook.entries, 1)
            if not entry.removed and table.is_usual(old, entry) and not table.is_usual(setup, entry)
        ]


def correct_cards(*, owner: Owner, notebook_id: str, setup: Setup, box: str) -> None:
    with _editing(owner, notebook_id) as notebook:
        _change_table(notebook, setup)
        notebook.box = box


def _change_table(notebook: BoxedNotebook, setup: Setup) -> None:
    old = notebook.setup
    entries = [table.settled(old, entry) for entry in notebook.entries]
    for number, entry in enumerate(entries, 1):
        if not entry.removed and not entry.is_sound(setup):
            problem = _("Entry %(number)s is about a card that you took out. Remove it first.")
            raise CardInUseError("card_in_use", problem % {"number": number})
    notebook.setup, notebook.entries = setup, tuple(e for e in entries if e.is_sound(setup))
    notebook.marks = {cell: notebook.marks[cell] for cell in setup.cells & notebook.marks.keys()}


def count_hands(*, owner: Owner, notebook_id: str, sizes: Mapping[str, int]) -> None:
    """Say which of the other players has which of the hand sizes that they share."""
    with _editing(owner, notebook_id) as notebook:
        setup = notebook.setup
        now = [p.hand_size for p in setup.players if p.id in sizes and p.id != setup.me]
        if not sizes or sorted(now) != sorted(sizes.values()):
            problem = _("The notebook has changed. Reload the page, and try again.")
            raise UserFacingError("changed_elsewhere", problem)
        notebook.setup = hand_sizes.counted(setup, sizes)


def choose_help(*, owner: Owner, notebook_id: str, level: str) -> None:
    with _editing(owner, notebook_id) as notebook:
        if level not in Help.values:
            raise RefusalError("unknown_id", "help")
        notebook.help = level


def add_entry(*, owner: Owner, notebook_id: str, entry: Entry) -> None:
    """An entry that clashes with the others is kept all the same. One sent again is kept once."""
    with _editing(owner, notebook_id) as notebook:
        setup, entries = notebook.setup, notebook.entries
        if entry in (replace(table.settled(setup, each), removed=False) for each in entries):
            return
        _require_sound(notebook, entry)
        if len(entries) >= MOST_ENTRIES:
            problem = _(
                "A notebook holds %(most)s entries. Change an old one, or start a new game."
            )
            raise UserFacingError("notebook_full", problem % {"most": MOST_ENTRIES})
        # Back can bring up a form that has been used, to be filled in differently.
        if entry.id in (each.id for each in entries):
            entry = replace(entry, id=new_entry_id())
        notebook.entries = (*entries, entry)


def change_entry(*, owner: Owner, notebook_id: str, entry: Entry) -> None:
    with _editing(owner, notebook_id) as notebook:
        _require_sound(notebook, entry)
        _put(notebook, entry)


def remove_entry(*, owner: Owner, notebook_id: str, entry_id: str, removed: bool) -> None:
    """It stays in the list, struck out, so that it can be put back."""
    with _editing(owner, notebook_id) as notebook:
        _put(notebook, replace(selectors.entry(notebook, entry_id), removed=removed))


def _put(notebook: BoxedNotebook, entry: Entry) -> None:
    notebook.entries = tuple(entry if each.id == entry.id else each for each in notebook.entries)


def _require_sound(notebook: BoxedNotebook, entry: Entry) -> None:
    if not notebook.ready or not entry.is_sound(notebook.setup):
        raise RefusalError("malformed")


def new_entry_id() -> str:
    return get_random_string(12).lower()


def mark(*, owner: Owner, notebook_id: str, cell: str, pen: str) -> None:
    with _editing(owner, notebook_id) as notebook:
        selectors.read_cell(notebook, cell)
        if pen not in PENS:
            raise RefusalError("unknown_id", "pen")
        if new := mark_after(notebook.marks.pop(cell, ""), pen):
            notebook.marks[cell] = new


def note_use(notebook: BoxedNotebook) -> None:
    """Reading it also makes it the latest."""
    if notebook.used_at < timezone.now() - _NOTED_EVERY:
        BoxedNotebook.objects.filter(id=notebook.id).update(used_at=timezone.now())


def delete(*, owner: Owner, notebook_id: str) -> None:
    selectors.notebook(owner, notebook_id).delete()
