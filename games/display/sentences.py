"""Build a translated sentence in which names stay text and cards stand out."""

from collections.abc import Sequence

from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules import View

from . import names


def sentence(template: str, **parts: object) -> SafeString:
    escaped = {name: conditional_escape(str(part)) for name, part in parts.items()}
    return SafeString(conditional_escape(template) % escaped)


def who(view: View, suspect: str) -> SafeString:
    # <bdi> keeps a right-to-left name from reordering the words around it.
    return format_html('<bdi class="who {}">{}</bdi>', suspect, names.player(view, suspect))


def thing(card: str) -> SafeString:
    return format_html("<b>{}</b>", names.spoken(card))


def secret(card: str) -> SafeString:
    """A card that the "hide my cards" switch must cover."""
    return format_html('<b class="secret">{}</b>', names.spoken(card))


def theory(cards: Sequence[str]) -> SafeString:
    suspect, weapon, room = map(thing, cards)
    template = _("%(suspect)s with %(weapon)s in %(room)s")
    return sentence(template, suspect=suspect, weapon=weapon, room=room)
