"""The responses that live pages and their forms share."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.backends.utils import csrf_input
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django_htmx.http import HttpResponseClientRedirect

from core.errors import UserFacingError
from core.http import HtmxRequest
from games.rendering.updates import CSRF_SLOT, Update
from games.selectors.games import GameAccess


def live_page_response(
    request: HtmxRequest, template: str, updates: Iterable[Update], context: Mapping[str, Any]
) -> HttpResponse:
    """A whole page, holding each stream's regions and the versions that they are at."""
    token, regions, versions = _hidden_fields(request), {}, {}
    for update in updates:
        versions[update.stream] = str(update.version)
        for name, html in {**update.regions, **update.additions}.items():
            regions[name] = SafeString(html.replace(CSRF_SLOT, token))
    values = {"regions": regions, "versions": json.dumps(versions), **context}
    return render(request, template, values)


def _hidden_fields(request: HtmxRequest) -> SafeString:
    """On a shared device a form names its player, so that it can never act for the next one."""
    device = getattr(request, "shared_device", None)
    if not (device and device.shown):
        return csrf_input(request)
    html = '{}<input type="hidden" name="holder" value="{}">'
    return format_html(html, csrf_input(request), device.shown.suspect)


def updates_response(request: HtmxRequest, updates: Iterable[Update]) -> HttpResponse:
    """Those of the updates that the asking page does not have yet."""
    fresh = [u.html() for u in updates if str(u.version) != request.GET.get(u.stream)]
    return HttpResponse("".join(fresh), status=200 if fresh else 204)


def game_code() -> list[str]:
    """For a page digest. After an upgrade, a page's old styles and scripts suit no new update."""
    scripts = (f"js/{name}-bundle.js" for name in ("live", "table", "seat", "notebook"))
    return [static(name) for name in ("css/game-bundle.css", *scripts)]


def page_digest_sent(request: HtmxRequest) -> str | None:
    """Of the asking page's fixed parts. Pages of the last release call it `cast`."""
    return request.GET.get("digest", request.GET.get("cast"))


def form_response(
    request: HtmxRequest, page: str, update: Callable[[], Update] | None = None
) -> HttpResponse:
    """Answer a form that stays on its page."""
    if not request.htmx:
        return redirect(page)
    return updates_response(request, [update()] if update else [])


def dialog_response(
    request: HtmxRequest, access: GameAccess, name: str, **context: Any
) -> HttpResponse:
    """A step of a dialog; without scripts, a page of its own."""
    step = f"games/dialogs/{name}.html"
    context |= {"step": step, "game": access.game, "csrf": _hidden_fields(request)}
    return render(request, step if request.htmx else "games/dialog.html", context)


def wrong_code_response(
    request: HtmxRequest, template: str, typed: str, refusal: UserFacingError
) -> HttpResponse:
    """A form for a code again, with what was typed."""
    page = render_to_string(template, {"typed": typed, "problem": refusal.message}, request)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)


def redirect_response(request: HtmxRequest, page: str) -> HttpResponse:
    """Answer a form that leads to another page."""
    return HttpResponseClientRedirect(page) if request.htmx else redirect(page)


@contextmanager
def keeping_draft(request: HtmxRequest, name: str) -> Iterator[str]:
    """Give the typed text, and keep it for the next page if a plain form is refused."""
    text = request.POST.get("text", "")
    try:
        yield text
    except UserFacingError:
        if not request.htmx:
            # Only the latest, so that refused forms cannot make a session grow.
            request.session["draft"] = {name: text}
        raise


def take_draft(request: HtmxRequest, name: str) -> str:
    if request.htmx or name not in request.session.get("draft", ()):
        return ""
    return str(request.session.pop("draft")[name])
