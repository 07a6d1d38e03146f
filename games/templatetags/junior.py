"""For the pages of an edition that is for children."""

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games import presentation
from games.presentation import junior

register = template.Library()

register.filter("for_children", presentation.is_for_children)


@register.simple_tag
def picture(name: str) -> SafeString:
    """One that is no card: a button's, or the story's."""
    html = '<svg class="art" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(html, static(junior.SPRITE), name)


@register.simple_tag(takes_context=True)
def rules_url(context: template.Context) -> str:
    """From a children's table, their own rules, which tell of no murder."""
    shown = context.get("game") or context.get("lobby") or context.get("tournament")
    edition = getattr(shown, "edition", "")
    return reverse("junior_rules" if edition and presentation.is_for_children(edition) else "rules")
