"""Start a game or open a table in one tap, for a visitor who may have no account."""

from collections.abc import Callable

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.forms.guests import GuestForm
from accounts.models import User
from accounts.services import guests
from accounts.views.decorators import ask_to_sign_in
from core.client_addresses import client_network
from core.errors import UserFacingError
from core.forms.errors import as_form_error, form_page
from core.http import HtmxRequest
from games.models import Game, Lobby
from games.services.lobbies import guest_seats

from .responses import redirect_response


def game_as_anyone(request: HtmxRequest, start: Callable[[User], Game]) -> HttpResponse:
    network = client_network(request)
    known = request.user if isinstance(request.user, User) else None
    if known is None and not guests.are_welcome(request.session):
        return ask_to_sign_in(request)
    with transaction.atomic():
        user = known or guests.create(name=_("Detective"), session=request.session, network=network)
        guest_seats.count_table(user=user, network=network)
        game = start(user)
    if known is None:
        login(request, user)
    return redirect_response(request, game.get_absolute_url())


def new_table_page(request: HtmxRequest, lobby: Lobby) -> str:
    """Whoever came to share a device finds that form open."""
    return lobby.get_absolute_url() + ("?sharing" if "sharing" in request.GET else "")


def table_by_name(request: HtmxRequest, guest: User | None) -> HttpResponse:
    if guest is None and not guests.are_welcome(request.session):
        return ask_to_sign_in(request)
    form, network = GuestForm(request.POST), client_network(request)
    if form.is_valid():
        try:
            lobby = guest_seats.open_table(
                name=form.cleaned_data["name"],
                guest=guest,
                session=request.session,
                network=network,
            )
        except UserFacingError as refusal:
            form.add_error(None, as_form_error(refusal))
        else:
            if guest is None:
                login(request, lobby.host)
            return redirect_response(request, new_table_page(request, lobby))
    return form_page(request, "games/open_table.html", {"form": form})
