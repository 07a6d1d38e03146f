"""Invitations: type a code or follow a link, and sit down or join the audience."""

from django.contrib.auth import login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.forms.guests import GuestForm
from accounts.models import User
from accounts.services import guests, policy
from core.client_addresses import client_network
from core.errors import UserFacingError
from core.forms.errors import as_form_error, form_page
from core.http import HtmxRequest, posted
from games.models import Lobby, Status
from games.selectors import audience
from games.selectors import lobbies as selectors
from games.services.lobbies import admission, codes, guest_seats, matching
from games.services.notices import lobby_notices

from . import seat_requests
from .responses import wrong_code_response

_INVITED_TO = "invited_to"


@require_safe
@never_cache
def enter_code(request: HtmxRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if not typed.strip():
        return render(request, "games/enter_code.html")
    try:
        lobby = codes.find_invitation(typed=typed, network=client_network(request))
    except UserFacingError as refusal:
        return wrong_code_response(request, "games/enter_code.html", typed, refusal)
    return redirect("invitation", lobby.code)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HtmxRequest, code: str) -> HttpResponse:
    lobby = codes.find_invitation(typed=code, network=client_network(request))
    user = request.user if isinstance(request.user, User) else None
    if user and "decline" in request.POST:
        matching.decline(lobby=lobby, user=user)
        return redirect("home")
    if user and selectors.membership(lobby, user):
        return redirect(lobby)
    if user is None or user.is_guest:
        return _for_guests(request, lobby, user)
    came_for_it = request.session.pop(_INVITED_TO, None) == lobby.code
    selectors.must_be_welcome(lobby, user, invited=True)
    if request.method == "POST" or (came_for_it and _lets_in(lobby) and not user.barred):
        admission.let_in(lobby=lobby, user=user)
        return _to_their_place(lobby, user)
    return _page(request, lobby)


def _for_guests(request: HtmxRequest, lobby: Lobby, guest: User | None) -> HttpResponse:
    session = request.session
    # So that signing up or in also takes the seat.
    session[_INVITED_TO] = lobby.code
    if _lets_in(lobby):
        policy.remember_invitation(session, lobby.code)
    if lobby.contested or not (guest or guests.are_welcome(session)):
        return _page(request, lobby)
    if guest:
        selectors.must_be_welcome(lobby, guest, invited=True)
    form = GuestForm(posted(request), initial={"name": guest and guest.name})
    if form.is_valid():
        name, network = form.cleaned_data["name"], client_network(request)
        try:
            seated = guest_seats.accept_invitation(
                lobby=lobby, name=name, guest=guest, session=session, network=network
            )
        except UserFacingError as refusal:
            form.add_error(None, as_form_error(refusal))
        else:
            del session[_INVITED_TO]
            if guest is None:
                login(request, seated)
            return _to_their_place(lobby, seated)
    return _page(request, lobby, form)


def _has_room(lobby: Lobby) -> bool:
    return lobby.status == Status.OPEN and not selectors.is_full(lobby)


def _may_watch(lobby: Lobby) -> bool:
    return audience.is_offered(lobby) and audience.has_room(lobby)


def _lets_in(lobby: Lobby) -> bool:
    return _has_room(lobby) or _may_watch(lobby)


def _to_their_place(lobby: Lobby, user: User) -> HttpResponse:
    seated = user.memberships.filter(lobby=lobby).exists()
    return redirect("lobby" if seated else "audience", lobby.id)


def _page(request: HtmxRequest, lobby: Lobby, form: GuestForm | None = None) -> HttpResponse:
    watching = isinstance(request.user, User) and audience.member_at(lobby.id, request.user)
    context = {
        "lobby": lobby,
        "form": form,
        "has_room": _has_room(lobby) and not (watching and audience.kept_for(lobby)),
        "may_watch": _may_watch(lobby),
        "audience_full": audience.is_offered(lobby) and not audience.has_room(lobby),
        # They are not sent straight back, since they may have come to ask for a lost seat.
        "watching": watching,
        "asked": request.user.pk in lobby_notices.invited(lobby),
        **seat_requests.invitation_context(request, lobby),
    }
    return form_page(request, "games/invitation.html", context)
