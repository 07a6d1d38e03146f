"""The page that shows a tournament to a room. Whoever has its key sees it."""

from math import ceil

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from core.client_addresses import client_network
from core.http import HtmxRequest
from core.links import shareable_link
from games.rendering.updates import Update, digest_update
from games.services.lobbies import codes
from games.views import screen
from games.views.responses import live_page_response, updates_response
from tournaments import selectors
from tournaments.models import Tournament
from tournaments.results import Results
from tournaments.services import projector

from .page import shared_context

# The room for a list, in the page's rems, and the largest type that it may have.
_WIDTH, _HEIGHT, _LARGEST = 37, 22.5, 1.5


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def enter_code(request: HtmxRequest) -> HttpResponse:
    typed = request.POST.get("code", "")
    if tournament := codes.try_first(projector.take_code, typed, client_network(request)):
        return redirect("projector", tournament.screen_key)
    return screen.enter_code(request)


def _fitted(count: int, width: float, height: float, room: float = _WIDTH) -> str:
    """The style of a grid that shows all its items as large as it can. An item's size is in ems."""

    def size(columns: int) -> float:
        return min(room / columns / width, _HEIGHT / ceil(count / columns) / height, _LARGEST)

    count = max(count, 1)
    columns = max(range(1, count + 1), key=size)
    return f"--columns: {columns}; --rows: {ceil(count / columns)}; --size: {size(columns):.3f}rem"


def _layout(results: Results) -> str:
    if playing := results.under_way:
        seats = max(len(table.players) for table in playing.tables)
        return _fitted(len(playing.tables), 10.5, 1.5 * seats + 3)
    if results.rounds:
        return _fitted(len(results.standings), 13.5, 1.8)
    return _fitted(len(results.standings), 8.5, 2.1, room=31)


def _update(request: HtmxRequest, tournament: Tournament) -> Update:
    results = Results(tournament)
    context = {
        **shared_context(request, results),
        "layout": _layout(results),
        "circuits": selectors.circuits(results),
        "address": shareable_link(request, reverse("enter_code")).partition("://")[2].rstrip("/"),
    }
    return digest_update("tournament", context, "tournaments/projector", "banner", "clock", "show")


@require_safe
@never_cache
def page(request: HtmxRequest, key: str) -> HttpResponse:
    tournament = selectors.on_screen(key)
    context = {"key": key, "tournament": tournament, "now": timezone.now().isoformat()}
    update = _update(request, tournament)
    return live_page_response(request, "tournaments/projector.html", [update], context)


@require_safe
@never_cache
def updates(request: HtmxRequest, key: str) -> HttpResponse:
    tournament = selectors.on_screen(key)
    # The key has gone on to the next tournament, which takes a new socket.
    if request.GET.get("showing") != tournament.id:
        return HttpResponseClientRefresh()
    return updates_response(request, [_update(request, tournament)])
