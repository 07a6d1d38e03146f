"""How a rival appears on a page."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.presentation.rivals import RIVALS, SPRITE

register = template.Library()


@register.simple_tag
def rival_portrait(rival_id: str) -> SafeString:
    """Always with the mark of a bot. The CSS property `--size` sets its width."""
    return format_html(
        '<span class="rival" role="img" aria-label="{0}">'
        '<span><svg><use href="{1}#{2}"/></svg></span><svg><use href="{1}#bot-mark"/></svg></span>',
        _("%(name)s, a bot") % {"name": RIVALS[rival_id].name},
        static(SPRITE),
        rival_id,
    )
