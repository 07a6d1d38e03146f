"""Fields for the typed names of cards and players, and what such names must satisfy."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.text import one_line
from games.deduction import ENVELOPE
from games.deduction.files import KINDS, MOST_CARDS, as_name, same_name

from . import typed_lists
from .table import LONGEST_NAME
from .typed_lists import TypedList

_LONGEST_LIST = 5000


def read_name(typed: str) -> str:
    name = as_name(one_line(typed))
    if not same_name(name):
        raise forms.ValidationError(_("A name needs a letter or a number in it."))
    if len(name) > LONGEST_NAME:
        problem = _("“%(name)s…” is too long. A name can have %(most)s letters.")
        raise forms.ValidationError(problem % {"name": name[:LONGEST_NAME], "most": LONGEST_NAME})
    return name


def _require_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if same_name(name) in seen:
            problem = _("“%(name)s” is there twice. Give each a name of its own.")
            raise forms.ValidationError(problem % {"name": name})
        seen.add(same_name(name))


def require_players(names: Iterable[str]) -> None:
    _require_distinct(names := list(names))
    if ENVELOPE in map(same_name, names):
        raise forms.ValidationError(_("A player cannot be called “envelope”."))


def require_a_deck(kinds: Sequence[Sequence[str]], players: int) -> None:
    cards = sum(map(len, kinds))
    if not all(kinds):
        raise forms.ValidationError(_("Type the cards of your box, in all three lists."))
    if cards > MOST_CARDS:
        problem = _("There are %(count)s cards. At most %(most)s can be used.")
        raise forms.ValidationError(problem % {"count": cards, "most": MOST_CARDS})
    _require_distinct(name for kind in kinds for name in kind)
    if alone := next((kind[0] for kind in kinds if len(kind) == 1), None):
        problem = _("“%(name)s” is the only card in its list. Put each card on a line of its own.")
        raise forms.ValidationError(problem % {"name": alone})
    if cards - len(kinds) < players:
        raise forms.ValidationError(_("There are not enough cards for so many players."))


class NamesField(forms.Field):
    widget = forms.Textarea(attrs={"rows": 4, "autocapitalize": "words", "dir": "auto"})
    headings: Sequence[str] = KINDS

    def to_python(self, value: Any) -> TypedList:
        if len(value or "") > _LONGEST_LIST:
            raise forms.ValidationError(_("That is too much text for a list of names."))
        try:
            found = typed_lists.read(value or "", self.headings)
        except typed_lists.UnclearError as unclear:
            problem = _(
                "Is “%(words)s” one name, or more? Give each name a line of its own, "
                "or put quotation marks round it if it is one."
            )
            raise forms.ValidationError(problem % {"words": unclear.args[0]}) from None
        found.sections = {key: list(map(read_name, names)) for key, names in found.sections.items()}
        return found


class PlayersField(NamesField):
    headings = ("players",)


def all_of(typed: TypedList) -> list[str]:
    return [name for names in typed.sections.values() for name in names]


def doubts_in(lists: Iterable[TypedList]) -> list[str]:
    """How each "and" was read, since it may be part of a name."""
    several = _("“%(words)s” was read as more than one name.")
    one = _("“%(words)s” was read as one name.")
    return [
        wording % {"words": words}
        for typed in lists
        for wording, texts in ((several, typed.split), (one, typed.kept_whole))
        for words in texts
    ]
