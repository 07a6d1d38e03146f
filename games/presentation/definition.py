"""How an edition looks and reads. Paths are under static/."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .grammar import Forms, read_forms
from .story import Story

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Card:
    title: "StrOrPromise"
    # Its forms inside a sentence, as `grammar.read_forms` takes them.
    spoken: "StrOrPromise"
    # It has a symbol with the card's id, and for a weapon's piece another with "piece-" in front.
    sprite: str = "art/cards.svg"
    # What the table calls it. `spoken` then has a slot for that.
    own_name: str = ""

    @property
    def forms(self) -> Forms:
        forms = read_forms(str(self.spoken))
        if not self.own_name:
            return forms
        return {form: words % {"name": self.own_name} for form, words in forms.items()}


@dataclass(frozen=True)
class Presentation:
    """A board's floors and furniture are in art/NAME.svg, by the board's name."""

    title: "StrOrPromise"
    spoken: "StrOrPromise"
    summary: "StrOrPromise"
    # The card whose picture stands for the edition.
    emblem: str
    # Every card of every version.
    cards: Mapping[str, Card]
    # Each suspect's colours.
    stylesheet: str
    story: Story
    victim: Card
    # Heads the victim's box, where a table gives its own names.
    victim_role: "StrOrPromise"
    # It is played in pictures, and none of its pages may say anything grim.
    for_children: bool = False
