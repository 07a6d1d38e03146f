"""Find a person's notebooks for the boxed game."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.owners import Owner
from core.errors import UserFacingError
from games.models import BoxedNotebook
from games.refusals import RefusalError

from . import table


def notebooks_of(owner: Owner) -> QuerySet[BoxedNotebook]:
    """The one that was used last comes first."""
    return owner.things(BoxedNotebook).order_by("-used_at")


def notebook(owner: Owner, notebook_id: str, *, lock: bool = False) -> BoxedNotebook:
    mine = notebooks_of(owner).filter(id=notebook_id)
    if found := (mine.select_for_update() if lock else mine).first():
        return found
    problem = _(
        "This notebook is not here. It opens only for the account or the browser that made it, "
        "so you may need to sign in."
    )
    raise UserFacingError("not_found", problem, 404)


def entry(notebook: BoxedNotebook, entry_id: str) -> table.Entry:
    if found := next((each for each in notebook.entries if each.id == entry_id), None):
        return found
    raise UserFacingError("not_found", _("This notebook has no such entry."), 404)


def read_cell(notebook: BoxedNotebook, cell: str) -> tuple[str, str]:
    """The card and the holder in "card:holder"."""
    card, _colon, holder = cell.partition(":")
    setup = notebook.setup
    if card not in setup.cards or holder not in setup.columns:
        raise RefusalError("unknown_id", "cell")
    return card, holder


def exported(user: User) -> Iterator[dict[str, Any]]:
    fields = ("id", "box", "marks", "help", "created_at", "used_at")
    for each in user.boxed_notebooks.order_by("created_at"):
        written = {"setup": each.stored_setup, "entries": each.stored_entries}
        yield {name: getattr(each, name) for name in fields} | written
