from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.views.decorators import signed_in
from core.http import int_param
from games.models import titles
from games.rendering import game_page, log, prompt
from games.rendering.floor_plan import floor_plan
from games.rules import View, edition_of
from games.selectors import records
from games.selectors.games import takeovers
from games.selectors.snapshots import Snapshot


@require_safe
@signed_in
def replay(request: HttpRequest, user: User, game_id: str) -> HttpResponse:
    return replay_page(request, records.finished_for(game_id, user))


def replay_page(
    request: HttpRequest, snapshot: Snapshot, *, as_staff: bool = False
) -> HttpResponse:
    viewer = request.GET.get("as", "").strip().lower() or None
    version = int_param(request.GET, "at") or 1
    moment = records.replay_step(snapshot, version=version, viewer=viewer)
    view, last = moment.view, moment.game.version
    at, taken_over = view["version"], takeovers(snapshot.seats.values())
    this_step: View = {**view, "events": view["events"][moment.earlier :]}
    context = {
        "game": moment.game,
        "title": titles.of_game(moment.game, snapshot.seats.values(), None),
        "view": view,
        # The page lists those itself, since it matters which room has which.
        "without_rooms": {**view, "room_cards": {}},
        "plan": floor_plan(edition_of(view).board),
        "scene": game_page.scene(view, replay=True),
        "status": prompt.status(view),
        "lines": log.with_remarks(view, taken_over),
        "as_staff": as_staff,
        "latest": log.lines(this_step, taken_over),
        # The turn in which this step was taken, which may also have begun the next.
        "turn": sum(e["type"] == "turn_began" for e in view["events"][: moment.earlier]) or 1,
        "cues": game_page.cues(this_step),
        "steps": [
            ("first", _("Start"), 1),
            ("previous", _("Back"), max(at - 1, 1)),
            ("next", _("Next"), min(at + 1, last)),
            ("last", _("End"), last),
        ],
    }
    return render(request, "games/replay.html", context)


@require_safe
@signed_in
def record(request: HttpRequest, user: User, game_id: str) -> HttpResponse:
    snapshot = records.record(game_id=game_id, user=user)
    disposition = content_disposition_header(True, f"cluedo-{game_id}.json") or ""
    return JsonResponse(snapshot, headers={"Content-Disposition": disposition})
