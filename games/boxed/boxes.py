"""The cards of the boxes that people have at home. docs/boxed-game.md lists the sources."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.deduction.files import same_name
from games.presentation import PRESENTATIONS, card, renamed
from games.presentation.grammar import Forms, pick, read_forms
from games.rules import MODERN

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Box:
    title: "StrOrPromise"
    # What tells it from the others.
    summary: "StrOrPromise"
    kinds: Sequence[Sequence["StrOrPromise"]]
    everyone_shows: bool = False


def _full_name(suspect: str) -> str:
    return pick(card(suspect).forms, "Alone")


_SCARLETT, _SCARLET, _MUSTARD = _("Miss Scarlett"), _("Miss Scarlet"), _("Colonel Mustard")
_PLUM, _REVEREND_GREEN = _("Professor Plum"), _("Reverend Green")
_BRITISH = (_SCARLETT, _MUSTARD, _("Mrs White"), _REVEREND_GREEN, _("Mrs Peacock"), _PLUM)
_AMERICAN = (_SCARLET, _MUSTARD, _("Mrs. White"), _("Mr. Green"), _("Mrs. Peacock"), _PLUM)
_CANDLESTICK, _REVOLVER, _ROPE = _("Candlestick"), _("Revolver"), _("Rope")
_AMERICAN_WEAPONS = (_CANDLESTICK, _("Knife"), _("Lead Pipe"), _REVOLVER, _ROPE, _("Wrench"))
_ROOMS = (
    *(_("Ballroom"), _("Billiard Room"), _("Conservatory"), _("Dining Room"), _("Hall")),
    *(_("Kitchen"), _("Library"), _("Lounge"), _("Study")),
)

BOXES = {
    "british": Box(
        _("Classic, British"),
        _("Reverend Green, Dagger, Spanner"),
        (
            _BRITISH,
            (_CANDLESTICK, _("Dagger"), _("Lead Piping"), _REVOLVER, _ROPE, _("Spanner")),
            _ROOMS,
        ),
    ),
    "american": Box(
        _("Classic, American"),
        _("Mr. Green, Knife, Wrench"),
        (_AMERICAN, _AMERICAN_WEAPONS, _ROOMS),
    ),
    "orchid": Box(
        _("With Dr Orchid"),
        _("She takes the place of Mrs White"),
        (
            (_SCARLETT, _MUSTARD, _("Dr Orchid"), _REVEREND_GREEN, _("Mrs Peacock"), _PLUM),
            (_CANDLESTICK, _("Dagger"), _("Lead Pipe"), _REVOLVER, _ROPE, _("Wrench")),
            _ROOMS,
        ),
    ),
    "modern": Box(
        _("Modern"),
        _("Garage, Bathroom, Game Room"),
        [
            [
                lazy(_full_name, str)(each) if kind == "suspect" else card(each).title
                for each in cards
            ]
            for kind, cards in MODERN.kinds.items()
        ],
    ),
    "master": Box(
        _("Master Detective"),
        _("30 cards, and up to ten players"),
        (
            (
                *_AMERICAN,
                _("Miss Peach"),
                _("Monsieur Brunette"),
                _("Madame Rose"),
                _("Sergeant Gray"),
            ),
            (*_AMERICAN_WEAPONS, _("Horseshoe"), _("Poison")),
            (
                *(_("Billiard Room"), _("Carriage House"), _("Conservatory"), _("Courtyard")),
                *(_("Dining Room"), _("Drawing Room"), _("Fountain"), _("Gazebo")),
                *(_("Kitchen"), _("Library"), _("Studio"), _("Trophy Room")),
            ),
        ),
        everyone_shows=True,
    ),
}

# Those that no edition of this site has in every language. The context keeps a British box's own.
_IN_A_SENTENCE = (
    pgettext_lazy("a suspect of a box, in a sentence", "Dr Orchid"),
    pgettext_lazy("a suspect of a box, in a sentence", "Mr. Green"),
    pgettext_lazy("a suspect of a box, in a sentence", "Miss Peach"),
    pgettext_lazy("a suspect of a box, in a sentence", "Sergeant Gray"),
    pgettext_lazy("a weapon of a box, in a sentence", "the Dagger"),
    pgettext_lazy("a weapon of a box, in a sentence", "the Knife"),
    pgettext_lazy("a weapon of a box, in a sentence", "the Lead Piping"),
    pgettext_lazy("a weapon of a box, in a sentence", "the Spanner"),
    pgettext_lazy("a weapon of a box, in a sentence", "the Horseshoe"),
    pgettext_lazy("a weapon of a box, in a sentence", "the Poison"),
    pgettext_lazy("a room of a box, in a sentence", "the Carriage House"),
    pgettext_lazy("a room of a box, in a sentence", "the Drawing Room"),
    pgettext_lazy("a room of a box, in a sentence", "the Fountain"),
    pgettext_lazy("a room of a box, in a sentence", "the Gazebo"),
    pgettext_lazy("a room of a box, in a sentence", "the Studio"),
    pgettext_lazy("a room of a box, in a sentence", "the Trophy Room"),
)
_ARTICLE = re.compile(r"\A[a-z]+[ ’]")


def forms_of(name: str, kind: str) -> Forms:
    """A card's forms inside a sentence. A name that the reader's language does not know gets
    those that suit any name, as a table's own names do."""
    ours = (each.spoken for edition in PRESENTATIONS.values() for each in edition.cards.values())
    for forms in (read_forms(str(spoken)) for spoken in (*ours, *_IN_A_SENTENCE)):
        if same_name(_ARTICLE.sub("", pick(forms))) == same_name(name):
            return forms
    return renamed(name, kind).forms
