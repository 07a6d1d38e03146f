"""The host names the table's own suspects, weapons and rooms."""

from typing import Any

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.views.decorators import signed_in
from core.errors import UserFacingError
from core.forms.errors import as_form_error, form_page
from core.http import HtmxRequest, int_param, posted
from games.forms.cast import CastForm
from games.models import Lobby
from games.presentation.casts import nameable
from games.refusals import RefusalError
from games.selectors.lobbies import visible_lobby
from games.services.lobbies import cast_names, lobbies

# In the session: the last set to be deleted, or with no title, to be cleared from a table.
_ERASED = "erased_cast"


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def page(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    lobby = visible_lobby(lobby_id=lobby_id, user=user)
    if lobby.host_id != user.pk:
        raise RefusalError("not_host")
    if forgotten := int_param(request.POST, "forget"):
        if cast := cast_names.forget(user=user, cast_id=forgotten):
            request.session[_ERASED] = {"title": cast.title, "names": cast.names}
        return redirect(request.path)
    if "clear" in request.POST:
        lobbies.change(lobby_id=lobby_id, host=user, names={})
        if lobby.names:
            request.session[_ERASED] = {"title": "", "names": lobby.names, "lobby": lobby_id}
        return redirect(lobby)
    if "undo" in request.POST:
        _undo(request, user, lobby)
        return redirect(request.path)
    saved = user.saved_casts.filter(pk=int_param(request.GET, "saved") or 0).first()
    form = CastForm(posted(request), lobby.definition, (saved or lobby).names)
    if form.is_valid():
        try:
            _use(form, user, lobby)
        except UserFacingError as refusal:
            form.add_error(None, as_form_error(refusal))
        else:
            return redirect(lobby)
    erased = _undoable(request, user, lobby)
    context = {"lobby": lobby, "form": form, "saved": user.saved_casts.all(), "erased": erased}
    return form_page(request, "games/cast.html", context)


@transaction.atomic
def _use(form: CastForm, user: User, lobby: Lobby) -> None:
    names = lobbies.change(lobby_id=lobby.id, host=user, names=form.names()).names
    if names and (title := form.cleaned_data["title"]):
        cast_names.save(user=user, title=title, names=names, replacing=nameable(lobby.definition))


def _undoable(request: HtmxRequest, user: User, lobby: Lobby) -> dict[str, Any] | None:
    """Nothing, where undoing would overwrite what has been written since."""
    erased: dict[str, Any] | None = request.session.get(_ERASED)
    if erased and erased["title"]:
        return None if user.saved_casts.filter(title=erased["title"]) else erased
    return erased if erased and erased["lobby"] == lobby.id and not lobby.names else None


def _undo(request: HtmxRequest, user: User, lobby: Lobby) -> None:
    if not (erased := _undoable(request, user, lobby)):
        return
    if erased["title"]:
        cast_names.save(user=user, title=erased["title"], names=erased["names"], replacing=())
    else:
        lobbies.change(lobby_id=lobby.id, host=user, names=erased["names"])
    del request.session[_ERASED]
