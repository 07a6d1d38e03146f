"""The six detectives whom bots play. Any of them takes any suspect, at any level."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# It has a symbol with each rival's id, and "bot-mark".
SPRITE = "art/rivals.svg"


@dataclass(frozen=True)
class Rival:
    # Stored, and in the API, so it can never change.
    id: str
    # The same in every language, and no card's name in any.
    name: str
    character: "StrOrPromise"


RIVALS = {
    rival.id: rival
    for rival in (
        Rival("scoop", "Scoop", _("A cub reporter, who has the headline before the facts.")),
        Rival("crumble", "Crumble", _("Everybody’s granny. She knits, bakes and misses nothing.")),
        Rival("brumm", "Brumm", _("A retired inspector, who would rather be in bed.")),
        Rival("fanfaro", "Fanfaro", _("The world’s greatest detective. He says so himself.")),
        Rival("quanta", "Quanta", _("A scientist, who once had a hunch and did not care for it.")),
        Rival("umbra", "Umbra", _("A private eye. Wherever she goes, it is raining.")),
    )
}
