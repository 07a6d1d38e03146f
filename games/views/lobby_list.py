"""Finding a table: the list, a new one, a quick match, or bots."""

from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.services import guests
from accounts.views.decorators import ask_to_sign_in, signed_in
from core.client_addresses import client_network
from core.http import HtmxRequest
from games.forms.filters import LobbyFilterForm
from games.forms.play_now import PlayNowForm
from games.models import Visibility
from games.refusals import RefusalError
from games.rendering.updates import Update, digest_update
from games.selectors import lobbies as selectors
from games.services.lobbies import defaults, guest_seats, lobbies, matching

from .guests import game_as_anyone, new_table_page, table_by_name
from .responses import live_page_response, updates_response

_PAGE, _WATCHED = 30, 12


def _query(request: HtmxRequest, *more: str) -> dict[str, str]:
    names = (*LobbyFilterForm.base_fields, *more)
    return {name: request.GET[name] for name in names if request.GET.get(name)}


def _list(request: HtmxRequest, user: User) -> Update:
    guests.must_have_account(user)
    wanted = LobbyFilterForm(request.GET).wanted()
    context = {
        "page": Paginator(selectors.open_lobbies(user, wanted), _PAGE).get_page(
            request.GET.get("page")
        ),
        "playing": selectors.games_to_watch(user, wanted)[:_WATCHED],
        "query": QueryDict(urlencode(_query(request))),
    }
    return digest_update("lobbies", context, "games/lobbies", "tables")


@require_safe
@signed_in
def lobby_list(request: HtmxRequest, user: User) -> HttpResponse:
    context = {"form": LobbyFilterForm(request.GET), "query": urlencode(_query(request, "page"))}
    return live_page_response(request, "games/lobbies.html", [_list(request, user)], context)


@require_safe
@signed_in
def updates(request: HtmxRequest, user: User) -> HttpResponse:
    return updates_response(request, [_list(request, user)])


@require_POST
@never_cache
def create(request: HtmxRequest) -> HttpResponse:
    """With a `name`, a visitor who is signed out becomes a guest."""
    user = request.user if isinstance(request.user, User) else None
    if "name" in request.POST and (user is None or user.is_guest):
        return table_by_name(request, user)
    if user is None:
        return ask_to_sign_in(request)
    guest_seats.count_table(user=user, network=client_network(request))
    visibility = request.POST.get("visibility") or Visibility.PRIVATE
    with transaction.atomic():
        lobby = lobbies.create(host=user, visibility=visibility, **defaults.options())
        if invitee := request.POST.get("invite"):
            matching.invite(lobby_id=lobby.id, user=user, name=invitee)
    return redirect(new_table_page(request, lobby))


@require_POST
@signed_in
def quick_match(request: HtmxRequest, user: User) -> HttpResponse:
    return redirect(matching.quick_match(user=user, wanted=LobbyFilterForm(request.POST).wanted()))


@require_POST
@never_cache
def play_bots(request: HtmxRequest) -> HttpResponse:
    """A visitor who is signed out becomes a guest."""
    form = PlayNowForm(request.POST)
    if not form.is_valid():
        raise RefusalError("bad_value", next(iter(form.errors)))
    chosen = {name: value for name, value in form.cleaned_data.items() if value}
    return game_as_anyone(request, lambda user: matching.play_bots(user=user, **chosen))
