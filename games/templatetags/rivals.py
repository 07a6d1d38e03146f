"""How a rival appears on a page."""

from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.presentation import PRESENTATIONS
from games.presentation.rivals import RIVALS, SPRITE
from games.rendering import names
from games.rules import View

from .cluedo import pawn, title_at

register = template.Library()

register.filter("rival", names.rival)


@register.filter
def is_childrens_card(suspect: str) -> bool:
    return any(look.for_children and suspect in look.cards for look in PRESENTATIONS.values())


@register.filter
def has_rivals(view: View) -> bool:
    return any(seat["rival"] for seat in view["seats"])


@register.simple_tag
def rival_portrait(rival_id: str) -> SafeString:
    """Always with the mark of a bot. The CSS property `--size` sets its width."""
    return _portrait(rival_id, "rival", _label(rival_id))


@register.simple_tag
def face(suspect: str, rival_id: str | None, table: Any = None) -> SafeString:
    """Whoever has a seat: its suspect's pawn, or a rival in a ring of that suspect's colour."""
    if not rival_id:
        return pawn(suspect, table)
    title = title_at(suspect, table) if table else names.title(suspect)
    return _portrait(rival_id, f"pawn rival {suspect}", f"{_label(rival_id)} ({title})")


def _label(rival_id: str) -> str:
    return _("%(name)s, a bot") % {"name": RIVALS[rival_id].name}


def _portrait(rival_id: str, classes: str, label: str) -> SafeString:
    return format_html(
        '<span class="{0}" role="img" aria-label="{1}">'
        '<span><svg><use href="{2}#{3}"/></svg></span><svg><use href="{2}#bot-mark"/></svg></span>',
        classes,
        label,
        static(SPRITE),
        rival_id,
    )
