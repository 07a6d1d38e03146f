"""Writing in the notebook, and changing the private settings that are kept in it."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.views.decorators import signed_in
from core.http import HtmxRequest
from games import deduction
from games.deduction.notebook import explain
from games.refusals import RefusalError
from games.rendering import reasons
from games.selectors import games
from games.selectors.games import GameAccess
from games.services.play import notes, seats

from .notebook_stream import NotebookStream
from .responses import dialog_response, form_response, keeping_draft


def _saved(request: HtmxRequest, access: GameAccess, tab: str = "notebook") -> HttpResponse:
    page = access.game.get_absolute_url() + f"?tab={tab}"
    page += "&simple" if "simple" in request.POST else ""
    return form_response(request, page, lambda: NotebookStream(access).update())


def _why(request: HtmxRequest, access: GameAccess) -> HttpResponse:
    access.own_seat()
    notebook = NotebookStream(access)
    if notebook.odds is None:
        raise RefusalError("help_not_allowed")
    view = access.view_with((*deduction.TELLING, "asked", "turn_began"))
    card, holder = notes.read_cell(access, request.POST.get("cell", ""))
    forced = notebook.odds.holds(holder, card) is not None
    steps = explain(view, holder, card) if forced else None
    events = deduction.why(view, holder, card) if forced and not steps else None
    context = {
        "title": _("Why?"),
        "claim": reasons.claim(view, notebook.odds, holder, card),
        "steps": reasons.in_steps(view, steps, access.game.get_absolute_url()) if steps else "",
        "reasons": reasons.reason_lines(view, events or ()),
    }
    return dialog_response(request, access, "why", forced=forced, **context)


@require_POST
@signed_in
def mark(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    access = games.game_access(game_id=game_id, user=user)
    if "undo" in request.POST:
        notes.undo(
            access=access, shown=request.POST.get("undo", ""), cell=request.POST.get("cell", "")
        )
    elif request.POST.get("pen") == "why":
        return _why(request, access)
    else:
        cell, pen = request.POST.get("cell", ""), request.POST.get("pen", "cycle")
        notes.mark(access=access, cell=cell, pen=pen)
    return _saved(request, access)


@require_POST
@signed_in
def write(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    access = games.game_access(game_id=game_id, user=user)
    if "text" not in request.POST:
        raise RefusalError("missing_field", "text")
    with keeping_draft(request, f"notes:{game_id}:{access.suspect}") as text:
        notes.write(access=access, text=text, was=request.POST.get("was", ""))
    return _saved(request, access)


@require_POST
@signed_in
def settings(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    access = games.game_access(game_id=game_id, user=user)
    access.must_have_notebook()
    match request.POST.dict():
        case {"help": str(level)}:
            notes.choose_help(access=access, level=level)
        case {"prefer": str(card)}:
            seats.prefer_card(access=access, card=card)
        case {"automatic": "yes" | "no" as answer}:
            seats.set_answering(access=access, automatic=answer == "yes")
        case {"end_turn": "yes" | "no" as answer}:
            seats.set_answering(access=access, end_turn=answer == "yes")
        case _:
            raise RefusalError("malformed")
    return _saved(request, access, "notebook" if "prefer" in request.POST else "menu")
