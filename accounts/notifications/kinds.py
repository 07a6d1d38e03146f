"""Kinds of notice. A notice is stored as data, and worded in the reader's language when shown."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from .models import Notice

# For each notice, what its title and body have slots for, as things stand now. It takes many at
# once, so that a list costs no query for each. A "deadline" is when the time to act runs out.
# "meant_for" names someone else, to whom the reader should pass it on.
Wording = Callable[[Sequence["Notice"]], Sequence[Mapping[str, Any]]]


@dataclass(frozen=True)
class Kind:
    name: str
    # What a person turns on or off. With none, it goes by every channel that they have.
    category: str | None
    title: "StrOrPromise"
    body: "StrOrPromise"
    wording: Wording


CATEGORIES: dict[str, "StrOrPromise"] = {}
STAFF_ONLY: set[str] = set()
_KINDS: dict[str, Kind] = {}


def _as_stored(notices: Sequence["Notice"]) -> list[Mapping[str, Any]]:
    return [notice.details for notice in notices]


def category(name: str, label: "StrOrPromise", *, staff_only: bool = False) -> str:
    CATEGORIES[name] = label
    if staff_only:
        STAFF_ONLY.add(name)
    return name


def kind(
    name: str,
    category: str | None,
    title: "StrOrPromise",
    body: "StrOrPromise",
    wording: Wording = _as_stored,
) -> Kind:
    """Declare a kind. Its name is stored with each notice, so it can never change."""
    _KINDS[name] = Kind(name, category, title, body, wording)
    return _KINDS[name]


TEST = kind("test", None, _("A test"), _("If you can read this, notices are reaching you."))


def category_of(notice: "Notice") -> str | None:
    return _KINDS[notice.kind].category


def with_text(notices: Iterable["Notice"]) -> list[tuple["Notice", str, str]]:
    """Each with a title and a sentence or two, as plain text."""
    listed = list(notices)
    slots: dict[Notice, Mapping[str, Any]] = {}
    for wording in {_KINDS[notice.kind].wording for notice in listed}:
        some = [notice for notice in listed if _KINDS[notice.kind].wording is wording]
        slots.update(zip(some, wording(some), strict=True))
    return [(notice, *_filled(notice, slots[notice])) for notice in listed]


def title_and_body(notice: "Notice") -> tuple[str, str]:
    return with_text([notice])[0][1:]


def deadline(notice: "Notice") -> datetime | None:
    """When the time to act on it runs out, as things stand now."""
    found: datetime | None = _KINDS[notice.kind].wording([notice])[0].get("deadline")
    return found


def _filled(notice: "Notice", slots: Mapping[str, Any]) -> tuple[str, str]:
    known = _KINDS[notice.kind]
    slots = {"sender": notice.sender.name if notice.sender else _("Someone"), **slots}
    title = str(known.title) % slots
    if name := slots.get("meant_for"):
        title = _("For %(name)s: %(title)s") % {"name": name, "title": title}
    return title, (str(known.body) % slots).strip()
