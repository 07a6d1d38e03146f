"""Finding a table: the list, a new one, and invitations."""

from allauth.account.adapter import get_adapter
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from games.display.updates import Update, fragment, whole
from games.models import Help, Lobby, Status
from games.refusals import RefusedError
from games.selectors import lobbies as selectors
from games.services import lobbies

from .forms import LobbyForm
from .responses import live_page, news, signed_in

_INVITED_TO = "invited_to"


def _list() -> Update:
    context = {
        "open": selectors.public_lobbies(Status.OPEN),
        "playing": selectors.public_lobbies(Status.PLAYING),
    }
    return whole("lobbies", {"tables": fragment("games/lobbies/tables.html", context)})


@require_safe
@signed_in
def lobby_list(request: HttpRequest, user: User) -> HttpResponse:
    return live_page(request, "games/lobbies.html", [_list()], {})


@require_safe
@signed_in
def updates(request: HttpRequest, user: User) -> HttpResponse:
    return news(request, [_list()])


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def create(request: HttpRequest, user: User) -> HttpResponse:
    form = LobbyForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            lobby = lobbies.create(
                host=user,
                edition=form.cleaned_data["edition"],
                visibility=form.cleaned_data["visibility"],
                help=form.cleaned_data["help"] or Help.RECORDED,
                house_rules=form.house_rules(),
            )
        except RefusedError as refusal:
            form.add_error(None, refusal.message)
        else:
            return redirect(lobby)
    return render(request, "games/new_lobby.html", {"form": form})


def _invited_to(request: HttpRequest, typed: str) -> Lobby:
    visitor = request.user.pk or get_adapter().get_client_ip(request)
    return lobbies.find_invitation(typed=typed, visitor=visitor)


@require_safe
@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    try:
        if typed.strip():
            return redirect("invitation", _invited_to(request, typed).code)
    except RefusedError as refusal:
        context = {"typed": typed, "problem": refusal.message}
        return render(request, "games/enter_code.html", context, status=refusal.status)
    return render(request, "games/enter_code.html")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    lobby, user = _invited_to(request, code), request.user
    if not isinstance(user, User):
        # So that signing up or in also takes the seat.
        request.session[_INVITED_TO] = lobby.code
    else:
        selectors.must_be_welcome(lobby, user, invited=True)
        came_for_it = request.session.pop(_INVITED_TO, None) == lobby.code
        joining = request.method == "POST" or (came_for_it and lobby.status == Status.OPEN)
        if joining:
            lobbies.join(lobby_id=lobby.id, user=user, code=code)
        if joining or selectors.membership(lobby, user):
            return redirect(lobby)
    return render(
        request, "games/invitation.html", {"lobby": lobby, "open": lobby.status == Status.OPEN}
    )
