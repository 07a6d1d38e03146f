"""Each edition's names, art and ending lines, found by its id."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext, pgettext_lazy

from games.rules.editions import VERSIONS

from . import casts, junior, mansion
from .definition import Card, Presentation

__all__ = [
    "PRESENTATIONS",
    "Card",
    "Presentation",
    "bot_name",
    "card",
    "card_in",
    "is_for_children",
    "renamed",
    "usual_card",
    "victim",
]

PRESENTATIONS: dict[str, Presentation] = {
    "classic": mansion.CLASSIC,
    "modern": mansion.MODERN,
    "cottage": mansion.COTTAGE,
    "junior": junior.JUNIOR,
}

# What the engine itself names, in any edition.
_COMMON = {
    "centre": Card(
        pgettext_lazy("card", "Centre"), pgettext_lazy("card in a sentence", "the centre")
    ),
    "envelope": Card(
        pgettext_lazy("card", "Envelope"), pgettext_lazy("card in a sentence", "the envelope")
    ),
    "extra-turn": Card(
        pgettext_lazy("card", "Extra Turn"), pgettext_lazy("card in a sentence", "Extra Turn")
    ),
    "hidden-door": Card(
        pgettext_lazy("card", "Hidden Door"), pgettext_lazy("card in a sentence", "Hidden Door")
    ),
    "glimpse": Card(
        pgettext_lazy("card", "Glimpse"), pgettext_lazy("card in a sentence", "Glimpse")
    ),
    "enquiry": Card(
        pgettext_lazy("card", "Enquiry"), pgettext_lazy("card in a sentence", "Enquiry")
    ),
    "master-key": Card(
        pgettext_lazy("card", "Master Key"), pgettext_lazy("card in a sentence", "Master Key")
    ),
    "second-thoughts": Card(
        pgettext_lazy("card", "Second Thoughts"),
        pgettext_lazy("card in a sentence", "Second Thoughts"),
    ),
    "eavesdrop": Card(
        pgettext_lazy("card", "Eavesdrop"), pgettext_lazy("card in a sentence", "Eavesdrop")
    ),
    "card-back": Card("", ""),
}


# Translators: as for a card, but these must suit any name, whatever its gender or number.
_RENAMED = {
    "suspect": pgettext_lazy("a person whom the table has named", "%(name)s"),
    "weapon": pgettext_lazy("a weapon that the table has named", "“%(name)s”"),
    "room": pgettext_lazy("a room that the table has named", "“%(name)s”"),
}


def card(card_id: str) -> Card:
    """The one source of what a card is called, in the reader's language and the table's cast."""
    return card_in(casts.active(), card_id)


def card_in(cast: Mapping[str, str], card_id: str) -> Card:
    """For a table that may not be the page's own."""
    if not (name := cast.get(card_id)):
        return usual_card(card_id)
    named = renamed(name, _kind_of(card_id))
    if any(each.for_children and card_id in each.cards for each in PRESENTATIONS.values()):
        # A child who cannot read has only the picture to go by.
        return replace(named, sprite=usual_card(card_id).sprite)
    return named


def usual_card(card_id: str) -> Card:
    """An id means the same card in every edition that has it."""
    for each in PRESENTATIONS.values():
        if card_id in each.cards:
            return each.cards[card_id]
    return _COMMON[card_id]


def is_for_children(edition_id: str) -> bool:
    return PRESENTATIONS[edition_id].for_children


def victim(edition_id: str) -> Card:
    name = casts.active().get(casts.VICTIM)
    return renamed(name, "suspect") if name else PRESENTATIONS[edition_id].victim


def bot_name(cast: Mapping[str, str], suspect: str) -> str:
    """No person's name can have brackets."""
    return gettext("%(suspect)s (bot)") % {"suspect": card_in(cast, suspect).title}


def renamed(name: str, kind: str) -> Card:
    """A card with a name whose gender and number are not known."""
    return Card(name, _RENAMED[kind], "art/cast.svg", own_name=name)


def _kind_of(card_id: str) -> str:
    kinds = (pair for edition in VERSIONS.values() for pair in edition.kinds.items())
    return next(kind for kind, cards in kinds if card_id in cards)
