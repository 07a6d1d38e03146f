"""The editions that are set in Mr Boddy's house."""

from functools import partial

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from .definition import Card, Presentation
from .mansion_story import STORY

_CARDS = {
    "scarlett": Card(
        pgettext_lazy("card", "Scarlett"), pgettext_lazy("card in a sentence", "Miss Scarlett")
    ),
    "mustard": Card(
        pgettext_lazy("card", "Mustard"), pgettext_lazy("card in a sentence", "Colonel Mustard")
    ),
    "white": Card(pgettext_lazy("card", "White"), pgettext_lazy("card in a sentence", "Mrs White")),
    "green": Card(
        pgettext_lazy("card", "Green"), pgettext_lazy("card in a sentence", "Reverend Green")
    ),
    "peacock": Card(
        pgettext_lazy("card", "Peacock"), pgettext_lazy("card in a sentence", "Mrs Peacock")
    ),
    "plum": Card(
        pgettext_lazy("card", "Plum"), pgettext_lazy("card in a sentence", "Professor Plum")
    ),
    "candlestick": Card(
        pgettext_lazy("card", "Candlestick"), pgettext_lazy("card in a sentence", "the Candlestick")
    ),
    "dagger": Card(
        pgettext_lazy("card", "Dagger"), pgettext_lazy("card in a sentence", "the Dagger")
    ),
    "lead-pipe": Card(
        pgettext_lazy("card", "Lead Pipe"), pgettext_lazy("card in a sentence", "the Lead Pipe")
    ),
    "revolver": Card(
        pgettext_lazy("card", "Revolver"), pgettext_lazy("card in a sentence", "the Revolver")
    ),
    "rope": Card(pgettext_lazy("card", "Rope"), pgettext_lazy("card in a sentence", "the Rope")),
    "wrench": Card(
        pgettext_lazy("card", "Wrench"), pgettext_lazy("card in a sentence", "the Wrench")
    ),
    "kitchen": Card(
        pgettext_lazy("card", "Kitchen"), pgettext_lazy("card in a sentence", "the Kitchen")
    ),
    "ballroom": Card(
        pgettext_lazy("card", "Ballroom"), pgettext_lazy("card in a sentence", "the Ballroom")
    ),
    "conservatory": Card(
        pgettext_lazy("card", "Conservatory"),
        pgettext_lazy("card in a sentence", "the Conservatory"),
    ),
    "billiard-room": Card(
        pgettext_lazy("card", "Billiard Room"),
        pgettext_lazy("card in a sentence", "the Billiard Room"),
    ),
    "library": Card(
        pgettext_lazy("card", "Library"), pgettext_lazy("card in a sentence", "the Library")
    ),
    "study": Card(pgettext_lazy("card", "Study"), pgettext_lazy("card in a sentence", "the Study")),
    "hall": Card(pgettext_lazy("card", "Hall"), pgettext_lazy("card in a sentence", "the Hall")),
    "lounge": Card(
        pgettext_lazy("card", "Lounge"), pgettext_lazy("card in a sentence", "the Lounge")
    ),
    "dining-room": Card(
        pgettext_lazy("card", "Dining Room"), pgettext_lazy("card in a sentence", "the Dining Room")
    ),
    "bedroom": Card(
        pgettext_lazy("card", "Bedroom"), pgettext_lazy("card in a sentence", "the Bedroom")
    ),
    "bathroom": Card(
        pgettext_lazy("card", "Bathroom"), pgettext_lazy("card in a sentence", "the Bathroom")
    ),
    "living-room": Card(
        pgettext_lazy("card", "Living Room"), pgettext_lazy("card in a sentence", "the Living Room")
    ),
    "courtyard": Card(
        pgettext_lazy("card", "Courtyard"), pgettext_lazy("card in a sentence", "the Courtyard")
    ),
    "garage": Card(
        pgettext_lazy("card", "Garage"), pgettext_lazy("card in a sentence", "the Garage")
    ),
    "game-room": Card(
        pgettext_lazy("card", "Game Room"), pgettext_lazy("card in a sentence", "the Game Room")
    ),
}

_in_the_mansion = partial(
    Presentation,
    cards=_CARDS,
    victim=Card(pgettext_lazy("card", "Mr Boddy"), pgettext_lazy("card in a sentence", "Mr Boddy")),
    stylesheet="art/mansion.css",
    story=STORY,
    victim_role=_("The victim"),
)

CLASSIC = _in_the_mansion(
    title=_("Classic"),
    spoken=_("the classic edition"),
    summary=_("The big house that you know"),
    emblem="ballroom",
)
MODERN = _in_the_mansion(
    title=_("Modern"),
    spoken=_("the modern edition"),
    summary=_("A smaller house, with bonus cards"),
    emblem="garage",
)
COTTAGE = _in_the_mansion(
    title=_("Cottage"),
    spoken=_("the cottage edition"),
    summary=_("Four rooms and five minutes"),
    emblem="kitchen",
)
