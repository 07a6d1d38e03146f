"""Follow a tournament's link or type its code, enter, and leave."""

from django.contrib.auth import login
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.forms.guests import GuestForm
from accounts.models import User
from accounts.services import guests, policy
from accounts.views.decorators import signed_in
from core.client_addresses import client_network
from core.errors import UserFacingError
from core.forms.errors import as_form_error, form_page
from core.http import HtmxRequest, posted
from games.services.lobbies import codes
from games.views import invitations
from games.views.responses import redirect_response
from tournaments import selectors
from tournaments.models import Entrant, Tournament
from tournaments.services import entries

_INVITED_TO = "invited_to_tournament"


@require_safe
@never_cache
def enter_code(request: HtmxRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if tournament := codes.try_first(selectors.with_code, typed, client_network(request)):
        return redirect("invitation", tournament.code)
    return invitations.enter_code(request)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HtmxRequest, code: str) -> HttpResponse:
    tournament = codes.try_first(selectors.with_code, code, client_network(request))
    if tournament is None:
        return invitations.invitation(request, code)
    user = request.user if isinstance(request.user, User) else None
    entry, why_not = selectors.entry_of(tournament, user), selectors.why_not_enter(tournament, user)
    if entry and (entry.is_in or (why_not and entry.state != Entrant.State.REMOVED)):
        return redirect(tournament)
    if entry is None and (user is None or user.is_guest):
        return _for_guests(request, tournament, user, why_not)
    came_for_it = request.session.pop(_INVITED_TO, None) == tournament.id
    if user and (request.method == "POST" or (came_for_it and not why_not)):
        return redirect(entries.enter(tournament_id=tournament.id, user=user, code=code))
    return _page(request, tournament, why_not)


def _for_guests(
    request: HtmxRequest, tournament: Tournament, guest: User | None, why_not: str
) -> HttpResponse:
    session = request.session
    # So that signing up or in also enters them.
    session[_INVITED_TO] = tournament.id
    if not why_not:
        policy.remember_invitation(session, tournament.code)
    if why_not or tournament.public or not (guest or guests.are_welcome(session)):
        return _page(request, tournament, why_not)
    form = GuestForm(posted(request), initial={"name": guest and guest.name})
    if form.is_valid():
        name, network = form.cleaned_data["name"], client_network(request)
        try:
            entered = entries.enter_as_guest(
                tournament=tournament, name=name, guest=guest, session=session, network=network
            )
        except UserFacingError as refusal:
            form.add_error(None, as_form_error(refusal))
        else:
            del session[_INVITED_TO]
            if guest is None:
                login(request, entered)
            return redirect(tournament)
    return _page(request, tournament, "", form)


def _page(
    request: HtmxRequest, tournament: Tournament, why_not: str, form: GuestForm | None = None
) -> HttpResponse:
    context = {"tournament": tournament, "why_not": why_not, "form": form}
    return form_page(request, "tournaments/invitation.html", context)


@require_POST
@signed_in
def enter(request: HtmxRequest, user: User, tournament_id: str) -> HttpResponse:
    tournament = entries.enter(tournament_id=tournament_id, user=user)
    # A new page has a new socket, by which they count as here.
    return redirect_response(request, tournament.get_absolute_url())


@require_POST
@signed_in
def leave(request: HtmxRequest, user: User, tournament_id: str) -> HttpResponse:
    tournament = entries.leave(tournament_id=tournament_id, user=user)
    stays = selectors.organises(tournament, user) or selectors.entry_of(tournament, user)
    return redirect_response(request, tournament.get_absolute_url() if stays else reverse("home"))
