"""The edition for children, in which nobody is hurt: a giant strawberry has been taken."""

from functools import partial

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from .definition import Card, Presentation
from .junior_story import STORY

SPRITE = "art/junior-cards.svg"

_card = partial(Card, sprite=SPRITE)

_CARDS = {
    "fox": _card(pgettext_lazy("card", "Fox"), pgettext_lazy("card in a sentence", "Rusty Fox")),
    "duck": _card(pgettext_lazy("card", "Duck"), pgettext_lazy("card in a sentence", "Dotty Duck")),
    "frog": _card(pgettext_lazy("card", "Frog"), pgettext_lazy("card in a sentence", "Finn Frog")),
    "rabbit": _card(
        pgettext_lazy("card", "Rabbit"), pgettext_lazy("card in a sentence", "Posy Rabbit")
    ),
    "basket": _card(
        pgettext_lazy("card", "Basket"), pgettext_lazy("card in a sentence", "the Basket")
    ),
    "bucket": _card(
        pgettext_lazy("card", "Bucket"), pgettext_lazy("card in a sentence", "the Bucket")
    ),
    "wheelbarrow": _card(
        pgettext_lazy("card", "Wheelbarrow"), pgettext_lazy("card in a sentence", "the Wheelbarrow")
    ),
    "hat": _card(pgettext_lazy("card", "Hat"), pgettext_lazy("card in a sentence", "the Hat")),
    "treehouse": _card(
        pgettext_lazy("card", "Treehouse"), pgettext_lazy("card in a sentence", "the Treehouse")
    ),
    "windmill": _card(
        pgettext_lazy("card", "Windmill"), pgettext_lazy("card in a sentence", "the Windmill")
    ),
    "boat": _card(pgettext_lazy("card", "Boat"), pgettext_lazy("card in a sentence", "the Boat")),
    "tent": _card(pgettext_lazy("card", "Tent"), pgettext_lazy("card in a sentence", "the Tent")),
}

JUNIOR = Presentation(
    title=_("Junior"),
    spoken=_("the junior edition"),
    summary=_("Who took the giant strawberry? In pictures, for children from five"),
    emblem="fox",
    cards=_CARDS,
    stylesheet="art/junior.css",
    victim=Card(
        pgettext_lazy("card", "Granny Tortoise"),
        pgettext_lazy("card in a sentence", "Granny Tortoise"),
    ),
    victim_role=_("Who grew the strawberry"),
    story=STORY,
    for_children=True,
)
