"""Small pieces that many templates share."""

import textwrap
from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import presentation
from games.identifiers import show_code
from games.presentation import PRESENTATIONS, Presentation, casts
from games.rendering import log, names, reasons, sentences
from games.rendering.house_rules import WORDING, departures
from games.rendering.memoising import lru_cache_per_reader

_LABEL_WIDTH = 13

register = template.Library()

register.filter("card_title", names.title)
register.filter("level", names.level)
register.filter("spoken", names.spoken)
register.filter("named", sentences.card_text)
register.simple_tag(sentences.sentence, name="say")
register.filter("dice", lambda count: WORDING["dice"].choices[count].label)
register.filter("theory_alone", lambda cards: sentences.theory_html(cards).form("Name"))
register.filter("theory", sentences.theory_html)
register.filter("player", names.player)
register.filter("short", names.short)
register.filter("percent", reasons.percent)
register.filter("who", sentences.player_html)
register.filter("show_code", show_code)


@register.filter
def get(mapping: Mapping[str, Any] | None, key: str) -> Any:
    return mapping.get(key, "") if mapping else ""


@register.filter
def edition(edition_id: str) -> Presentation:
    return PRESENTATIONS[edition_id]


@register.filter
def edition_title(edition_id: str) -> str:
    return str(PRESENTATIONS[edition_id].title)


@register.simple_tag
def edition_stylesheets() -> SafeString:
    paths = dict.fromkeys(each.stylesheet for each in PRESENTATIONS.values())
    return format_html_join("", '<link rel="stylesheet" href="{}">', ([static(p)] for p in paths))


@register.filter
def house_rules(lobby: Any) -> list[str]:
    return departures(lobby.definition, lobby.house_rules)


@register.filter
def pace(lobby: Any) -> str:
    return names.pace(lobby.pace, lobby.turn_seconds)


@register.filter
def on_timeout(lobby: Any) -> str:
    return names.on_timeout(lobby.pace, lobby.turn_seconds, lobby.on_timeout)


@register.filter
def all_rules(lobby: Any) -> list[str]:
    rated = _("Rated, so seats are drawn at random when the game starts.")
    return [
        f"{pace(lobby)}. {on_timeout(lobby)}",
        *([rated] if lobby.rated else []),
        *names.all_rules(lobby.definition, lobby.house_rules, lobby.help),
    ]


@register.filter
def name_of(game: Any, suspect: str) -> str:
    found = (seat.name for seat in game.seats.all() if seat.suspect == suspect)
    return next(found, "") or title_at(suspect, game)


@register.filter
def title_at(card: str, table: Any) -> str:
    """For a list, in which each game or lobby has a cast of its own."""
    return str(presentation.card_in(table.names, card).title)


@register.filter
def board_label(room: str) -> SafeString:
    """A long name takes two lines, and is squeezed if that is not enough."""
    lines = textwrap.wrap(names.title(room), _LABEL_WIDTH, break_long_words=False)
    lines = [lines[0], " ".join(lines[1:])] if lines[1:] else lines
    html = '<tspan x="0" dy="{}em" style="font-size: {}%">{}</tspan>'
    parts = (
        (
            "1" if n else "-0.4" if lines[1:] else "0",
            min(100, 100 * _LABEL_WIDTH // len(line)),
            line,
        )
        for n, line in enumerate(lines)
    )
    return format_html_join(" ", html, parts)


@register.filter
def signed(change: int) -> SafeString:
    look, sign = ("loss", "−") if change < 0 else ("gain", "+")
    return format_html('<span class="{}">{}{}</span>', look, sign, abs(change))


@register.filter
def kind_title(kind: str) -> str:
    return str(names.KINDS[kind])


@register.filter
def effect(bonus: str) -> str:
    return str(names.BONUS_EFFECTS.get(bonus, ""))


@register.filter
def log_lines(lines: list[log.Line]) -> SafeString:
    return log.html(lines, numbered=False)


@register.simple_tag
def art(name: str, table: Any = None) -> SafeString:
    sprite = static(presentation.card_in(table.names if table else casts.active(), name).sprite)
    return format_html(
        '<svg class="art" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
@lru_cache_per_reader(1024)
def card(name: str) -> SafeString:
    return format_html('<span class="card">{}<span>{}</span></span>', art(name), names.title(name))


@register.simple_tag
def pawn(suspect: str, table: Any = None) -> SafeString:
    html = '<span class="pawn {}" role="img" aria-label="{}">{}</span>'
    title = title_at(suspect, table) if table else names.title(suspect)
    return format_html(html, suspect, title, art(suspect, table))


@register.simple_tag
@lru_cache(4096)
def posts_to(route: str, *args: str) -> SafeString:
    """The attributes of a plain form that htmx takes over."""
    return format_html('method="post" action="{0}" hx-post="{0}"', reverse(route, args=args))


@register.simple_tag(takes_context=True)
def onward(context: template.Context) -> str:
    """The query that brings a visitor back to an invitation after signing up or in."""
    request = context.get("request")
    if request is None:
        return ""
    invited = request.resolver_match and request.resolver_match.url_name == "invitation"
    back = request.get_full_path() if invited else request.GET.get("next")
    return "?" + urlencode({"next": back}) if back else ""


@register.simple_tag(takes_context=True)
def action_fields(context: template.Context, kind: str) -> SafeString:
    return format_html(
        '{}<input type="hidden" name="version" value="{}">'
        '<input type="hidden" name="type" value="{}">',
        context["csrf"],
        str(context["view"]["version"]),
        kind,
    )
