"""Ask the solver about a notebook. Anyone can, so its work is bounded and kept away from games."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import TypeVar

from django.core.cache import cache
from django.utils.translation import gettext as _

from core.child_process import ChildProcess
from core.digests import digest
from core.errors import UserFacingError
from core.rate_limits import RateLimit
from core.shared_work import ASK_AGAIN_SECONDS, NotReadyError, SharedWork
from games.models import BoxedNotebook, Help

from . import assessing, hand_sizes, table

_T = TypeVar("_T")

_KEPT_SECONDS = 3600
PROCESS = ChildProcess(timeout=10)
_WORK = SharedWork("solver")
# For a whole network: forty notebooks, each with an entry every ten seconds.
RUNS = RateLimit("boxed-runs", times=1200, seconds=300)
# Only whole seconds count, so ordinary play uses none.
SECONDS = RateLimit("boxed-seconds", times=60, seconds=300)


class StillWorkingError(UserFacingError):
    retry_after = ASK_AGAIN_SECONDS

    def __init__(self) -> None:
        super().__init__("still_working", _("Working it out. Your entries are saved."), 202)


def assessment(notebook: BoxedNotebook, *, network: str) -> assessing.Assessment:
    """With less than full help, only whether the entries clash. Nothing rests on a guess."""
    setup, entries = notebook.setup, notebook.entries
    if hand_sizes.unsure(setup):
        return assessing.Assessment()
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
    key = f"boxed:{function.__name__}:{digest(repr(arguments))}"
    answer: _T | None = cache.get(key)
    if answer is not None:
        return answer
    work = partial(_run, network, partial(function, *arguments))
    try:
        with _WORK.answer(key, work, partial(_admit, network)) as found:
            cache.set(key, found, _KEPT_SECONDS)
            return found
    except NotReadyError:
        raise StillWorkingError from None
    except TimeoutError:
        problem = _(
            "This took too long to work out. Your entries are saved, and it will be tried again "
            "with the next one."
        )
        raise UserFacingError("too_hard", problem, 422) from None


def _admit(network: str) -> None:
    too_much = _("That is a lot of working out. Your entries are saved.")
    if SECONDS.reached(network):
        raise UserFacingError.too_many("too_much_work", too_much, SECONDS.seconds_left())
    RUNS.check(network, "too_much_work", too_much)


def _run(network: str, work: Callable[[], _T]) -> _T:
    # What a network queued while it had time left is dropped once it has none.
    if SECONDS.reached(network):
        raise NotReadyError
    began = monotonic()
    try:
        return PROCESS.run(work)
    finally:
        for _second in range(int(monotonic() - began)):
            SECONDS.count(network)
