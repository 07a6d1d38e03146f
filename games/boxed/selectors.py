"""Find a person's notebooks for the boxed game, and what the solver makes of one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from core.digests import digest
from core.errors import UserFacingError
from core.rate_limits import RateLimit
from core.resident_process import BusyError, ResidentProcess
from games.models import BoxedNotebook, Help
from games.refusals import RefusalError

from . import assessing, table

_T = TypeVar("_T")

_KEPT_SECONDS = 3600
_TIMEOUT_SECONDS = 10
# Four of the twelve threads that serve pages, so that games always have the rest.
SOLVER = ResidentProcess(most_threads=4, timeout=_TIMEOUT_SECONDS)
RUNS = RateLimit("boxed-runs", times=600, seconds=300)
# Only whole seconds count, so ordinary play uses none.
SECONDS = RateLimit("boxed-seconds", times=60, seconds=300)


@dataclass(frozen=True)
class Owner:
    """An account, or else the key of a browser, which is empty until it makes a notebook."""

    user: User | None
    browser: str = ""


def notebooks_of(owner: Owner) -> QuerySet[BoxedNotebook]:
    """The one that was used last comes first."""
    every = BoxedNotebook.objects.order_by("-used_at")
    return every.filter(user=owner.user, browser="" if owner.user else owner.browser)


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


def assessment(notebook: BoxedNotebook, *, network: str) -> assessing.Assessment:
    """With less than full help, only whether the entries clash."""
    setup, entries = notebook.setup, notebook.entries
    position = table.position(setup, entries)
    if notebook.help == Help.SOLVER:
        asked = tuple(setup.after(setup.me)) if setup.me else ()
        return _worked_out(network, assessing.assess, position, asked, setup.everyone_shows)
    return _worked_out(network, assessing.check, position) if entries else assessing.Assessment()


def explanation(
    notebook: BoxedNotebook, holder: str, card: str, *, held: bool, network: str
) -> assessing.Explanation:
    position = table.position(notebook.setup, notebook.entries)
    return _worked_out(network, assessing.explanation, position, holder, card, held)


def _worked_out(network: str, function: Callable[..., _T], *arguments: object) -> _T:
    """Anyone can ask, so the work is bounded, counted by address, and kept away from games."""
    key = f"boxed:{function.__name__}:{digest(repr(arguments))}"
    answer: _T | None = cache.get(key)
    if answer is not None:
        return answer
    too_much = _("That is a lot of working out. Your entries are saved.")
    if SECONDS.reached(network):
        raise UserFacingError.too_many("too_much_work", too_much, SECONDS.seconds_left())
    RUNS.check(network, "too_much_work", too_much)
    seconds: float = 0
    try:
        answer, seconds = SOLVER.run(partial(function, *arguments))
    except BusyError:
        problem = _("The site is busy with other notebooks. Your entries are saved.")
        raise UserFacingError.too_many("solver_busy", problem, 3) from None
    except TimeoutError:
        seconds = _TIMEOUT_SECONDS
        problem = _(
            "This took too long to work out. Your entries are saved, and it will be tried again "
            "with the next one."
        )
        raise UserFacingError("too_hard", problem, 422) from None
    finally:
        for _second in range(int(seconds)):
            SECONDS.count(network)
    cache.set(key, answer, _KEPT_SECONDS)
    return answer
