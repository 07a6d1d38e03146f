"""The edition for children, in which nobody is hurt: a giant strawberry has been taken."""

from functools import partial

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from .definition import Card, Presentation, Twists

SPRITE = "art/junior-cards.svg"

_card = partial(Card, sprite=SPRITE)

_CARDS = {
    "fox": _card(
        pgettext_lazy("card", "Fox"),
        pgettext_lazy("card in a sentence", "Rusty Fox"),
        motive=_("Rusty only wanted to paint its picture, and it would not keep still."),
    ),
    "duck": _card(
        pgettext_lazy("card", "Duck"),
        pgettext_lazy("card in a sentence", "Dotty Duck"),
        motive=_("Dotty thought that it was a big red egg, and sat on it to keep it warm."),
    ),
    "frog": _card(
        pgettext_lazy("card", "Frog"),
        pgettext_lazy("card in a sentence", "Finn Frog"),
        motive=_("Finn wanted to count its seeds, and kept having to start again."),
    ),
    "rabbit": _card(
        pgettext_lazy("card", "Rabbit"),
        pgettext_lazy("card in a sentence", "Posy Rabbit"),
        motive=_("Posy was afraid that it would get sunburnt. It did look very red."),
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
    opening=_(
        "%(victim)s grew a giant strawberry for the picnic, and now it has gone! "
        "Who took it, what did they carry it in, and where did they hide it?"
    ),
    crime=_(
        "While %(victim)s had a nap, %(suspect)s popped the strawberry into %(weapon)s, "
        "and hid it in %(room)s."
    ),
    any_motive=_("It was meant to be a surprise for %(victim)s."),
    twists=Twists(
        culprit_won=_("So %(player)s had it all along! Everyone laughs, and gets a big slice."),
        culprit_lost=_("%(player)s says sorry, and everyone gets a big slice."),
        culprit_absent=_("The strawberry is back in time for the picnic. Everyone gets a slice."),
        unsolved=_("In the end it turns up by itself, just in time for the picnic."),
    ),
    for_children=True,
)
