"""The game page, and the updates that keep it current."""

from collections.abc import Iterator

from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.backends.utils import csrf_input
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import User
from accounts.views.decorators import signed_in
from core.digests import digest
from core.http import HtmxRequest, int_param
from games.models import FormerSeat
from games.presentation import is_for_children
from games.refusals import RefusalError
from games.rendering import clock, game_page, log, presence, scenes
from games.rendering.floor_plan import floor_plan
from games.rendering.hints import HINTS, hints_for
from games.rendering.updates import Update
from games.rules import edition_of
from games.selectors import games
from games.selectors.chat import conversation_at
from games.selectors.games import GameAccess
from games.selectors.notes import dismissed_hints, is_first_game
from games.services.clocks import absence
from games.services.play import notes, seats

from . import affairs, audience, curtain, ending, lesson
from .chat import chat_updates, connected_suspects
from .notebook_stream import NotebookStream
from .responses import (
    form_response,
    game_code,
    live_page_response,
    page_digest_sent,
    redirect_response,
    take_draft,
    updates_response,
)

_TABS = ("board", "notebook", "log", "chat", "menu")


def _moves_after(access: GameAccess, version: int) -> Update:
    game, view = access.game, access.view_after(version)
    staged = scenes.is_news(game.version - version, game.moved_at)
    return game_page.update(
        game.id, view, base=version, pace=game.pace, staged=staged, dismissed=_dismissed(access)
    )


def _dismissed(access: GameAccess) -> int:
    return access.seat.read_accusation if access.seat else 0


def _clock_of(access: GameAccess) -> Update:
    view, muted = access.view_with(()), access.user.muted
    return clock.update(access.game.id, view, access.clock(), muted=muted)


def _page_digest(access: GameAccess) -> str:
    """Of what no update replaces, such as names, styles and scripts. A change reloads it."""
    game = access.game
    named = [*access.player_names.values(), *game.names.values(), game.lobby.name]
    named += access.shares_with
    named += [] if game.lobby.chat_allowed else ["no chat"]
    named += ["audience"] if access.in_audience else []
    return digest("\n".join([*named, get_language(), game.pace, *game_code()]))[:8]


def _side_streams(request: HtmxRequest, access: GameAccess) -> Iterator[Update]:
    game, lobby = access.game, access.game.lobby
    here = connected_suspects(lobby.id, access.occupants, access.user)
    yield presence.update(access.player_names, here)
    device = curtain.device_of(request)
    yield ending.update(access, device)
    yield affairs.update(request, access)
    if device:
        yield curtain.passing_update(device)
    yield audience.update(access)
    if game.lesson and access.seat:
        yield lesson.update(access)
    if talk := conversation_at(access):
        yield from chat_updates(request, talk, mid_game=not game.over)


def _has_chat(access: GameAccess) -> bool:
    """The only device at a table has nobody to talk to, unless there was talk before."""
    devices = sum(not (s["bot"] or s["shares_with"]) for s in access.view_with(())["seats"])
    lobby = access.game.lobby
    return bool(access.seat and lobby.chat_allowed and (devices > 1 or lobby.message_count))


def _recap(request: HtmxRequest, access: GameAccess, since: int) -> SafeString:
    if access.game.lesson or access.game.over:
        return SafeString()
    lines, more = log.recap(access.view_after(since), access.takeovers, all_mine=access.is_shared)
    if not lines:
        return SafeString()
    answered = access.answered_automatically_after(since)
    context = {"game": access.game, "lines": lines, "more": more, "answered": answered}
    return render_to_string("games/game/recap.html", {**context, "csrf": csrf_input(request)})


def _hints(access: GameAccess) -> dict[str, object]:
    if access.game.lesson or is_for_children(access.game.edition) or not is_first_game(access.user):
        return {}
    dismissed = dismissed_hints(access.user)
    hints = hints_for(access.game.house_rules)
    return {step: hint for step, hint in hints.items() if step not in dismissed}


@require_safe
@signed_in
def page(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    try:
        access = games.game_access(game_id=game_id, user=user)
    except RefusalError as refusal:
        if refusal.code == FormerSeat.Reason.MOVED:
            return redirect("moved_seat", game_id)
        raise
    if access.seat and request.method == "GET" and absence.come_back(access=access):
        access = games.game_access(game_id=game_id, user=user)
    view, tab, has_chat = access.view(), request.GET.get("tab"), _has_chat(access)
    streams, verdicts = [_clock_of(access), *_side_streams(request, access)], None
    context = {
        "game": access.game,
        "view": view,
        "plan": floor_plan(edition_of(view).board),
        "title": access.title,
        "seats": games.seats_in(access.game),
        "digest": _page_digest(access),
        "now": timezone.now().isoformat(),
        "tab": tab if tab in _TABS and (has_chat or tab != "chat") else "board",
        "has_chat": has_chat,
        "device": curtain.device_of(request),
    }
    if access.seat or access.in_audience:
        notebook = NotebookStream(access)
        streams.append(notebook.update())
        verdicts = notebook.verdicts()
        context |= {
            "notebook": notebook.layout(),
            "draft": take_draft(request, f"notes:{game_id}:{access.suspect}"),
            "simple": "simple" in request.GET or access.game.lesson,
        }
    if access.seat:
        recap = _recap(request, access, access.seat.seen_up_to)
        context |= {
            "recap": recap,
            "hints": _hints(access),
            "deal": ""
            if view["over"] or view["you"] in access.game.last_acted
            else scenes.deal(view),
            "read_message": access.seat.read_message,
        }
        if tab == "chat":
            seats.mark_chat_read(access=access, up_to=access.game.lobby.message_count)
        # A recap stays until it is dismissed, or its reader moves.
        if not recap:
            seats.mark_seen(access=access, version=view["version"])
    # Nothing stores what a spectator has dismissed, so they start with none.
    dismissed = _dismissed(access) if access.seat else access.game.event_count
    streams.append(
        game_page.update(
            game_id,
            view,
            base=None,
            pace=access.game.pace,
            verdicts=verdicts,
            dismissed=dismissed,
            takeovers=access.takeovers,
        )
    )
    return live_page_response(request, "games/game.html", streams, context)


@require_safe
@signed_in
def updates(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    access = games.game_access(game_id=game_id, user=user)
    version = int_param(request.GET, "game") or 0
    if following := audience.next_game(access) or games.next_on_same_terms(access):
        return redirect_response(request, following)
    # The page is from the future of a restored backup, or was made for someone else.
    if version > access.game.version or request.GET.get("seat", "") != (access.suspect or ""):
        return HttpResponseClientRefresh()
    if page_digest_sent(request) not in (None, _page_digest(access)):
        return HttpResponseClientRefresh()
    streams = [_moves_after(access, version)] if version < access.game.version else []
    if int_param(request.GET, "clock") != access.game.clock_version:
        streams.append(_clock_of(access))
    notebook = (access.seat or access.in_audience) and NotebookStream(access)
    if notebook and notebook.version != int_param(request.GET, "notes"):
        streams.append(notebook.update())
    return updates_response(request, [*streams, *_side_streams(request, access)])


@require_safe
@signed_in
def recap(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    access = games.game_access(game_id=game_id, user=user)
    since = max(int_param(request.GET, "since") or 0, access.own_seat().seen_up_to)
    return HttpResponse(_recap(request, access, since))


@require_POST
@signed_in
def seen(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    access = games.game_access(game_id=game_id, user=user)
    if (message := int_param(request.POST, "message")) is not None:
        seats.mark_chat_read(access=access, up_to=message)
    elif (accusation := int_param(request.POST, "accusation")) is not None:
        seats.dismiss_accusation(access=access, event=accusation)
    else:
        seats.mark_seen(access=access, version=int_param(request.POST, "version") or 0)
    return form_response(request, access.game.get_absolute_url())


@require_POST
@signed_in
def dismiss_hint(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    access, step = games.game_access(game_id=game_id, user=user), request.POST.get("step", "")
    access.own_seat()
    if step != "all" and step not in HINTS:
        raise RefusalError("unknown_id", "step")
    notes.dismiss_hints(user=user, steps=list(HINTS) if step == "all" else [step])
    return form_response(request, access.game.get_absolute_url())
