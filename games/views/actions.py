"""Forms that change a game. The two that cannot be taken back ask first."""

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.views.decorators import signed_in
from core.http import HtmxRequest, int_param
from games import deduction
from games.presentation import is_for_children
from games.refusals import AlreadyCountedError, RefusalError, rules_refusals
from games.rendering.move_updates import MoveRenderer
from games.rules import View, read_action
from games.selectors import games
from games.selectors.games import GameAccess
from games.services.lobbies import rematches
from games.services.play import turns

from .notebook_stream import NotebookStream
from .responses import dialog_response, redirect_response


@require_POST
@signed_in
def act(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    version = int_param(request.POST, "version")
    try:
        after = turns.act(game_id=game_id, user=user, version=version, action=request.POST.dict())
    except AlreadyCountedError:
        if "again" in request.POST:
            return HttpResponse(status=204)
        raise
    if request.htmx:
        move = after.move_message()
        notebook = "" if move["notes"] == {} else NotebookStream(after).update().html()
        return HttpResponse(MoveRenderer(game_id).show(move, muted=user.muted) + notebook)
    return redirect_response(request, after.game.get_absolute_url())


def _must_be_offered(access: GameAccess, view: View, kind: str) -> None:
    access.own_seat()
    if all(offer["type"] != kind for offer in view["actions"]):
        raise RefusalError("game_over" if view["over"] else "not_on_offer")


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def accuse(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    """Choose an accusation, then confirm it. Nothing here changes the game.

    The choices travel by POST so that no card lands in an address, and from there in a log.
    """
    access = games.game_access(game_id=game_id, user=user)
    notebook = NotebookStream(access)
    view, edition = notebook.view, access.game.definition
    _must_be_offered(access, view, "accuse")
    in_pictures = is_for_children(edition.id)
    if "review" in request.POST:
        with rules_refusals():
            named = read_action(edition, {**request.POST.dict(), "type": "accuse"}).fields
        holders = deduction.recorded(view).holders
        seen = [(card, holders[card]) for card in named.values() if card in holders]
        return dialog_response(
            request,
            access,
            "confirm_in_pictures" if in_pictures else "confirm",
            view=view,
            named=named,
            cards=list(named.values()),
            seen=seen,
            verdicts=notebook.verdicts() if in_pictures else {},
        )
    mine = [e for e in view["events"] if e["type"] == "suggested" and e["seat"] == view["you"]]
    last = mine[-1]["cards"] if mine else None
    chosen = (
        last if "from_suggestion" in request.POST else [request.POST.get(k) for k in edition.kinds]
    )
    return dialog_response(
        request,
        access,
        "accuse_in_pictures" if in_pictures else "accuse",
        kinds=edition.kinds,
        last=last,
        chosen=notebook.found() if in_pictures and request.method == "GET" else chosen,
        verdicts=notebook.verdicts(),
    )


@require_safe
@signed_in
def resign(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    access = games.game_access(game_id=game_id, user=user)
    _must_be_offered(access, access.view_with(()), "resign")
    return dialog_response(request, access, "resign")


@require_POST
@signed_in
def rematch(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    again = rematches.play_again if "deal" in request.POST else rematches.rematch
    game_or_lobby = again(access=games.game_access(game_id=game_id, user=user))
    return redirect_response(request, game_or_lobby.get_absolute_url())
