from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.views.decorators import signed_in
from games.refusals import RefusalError
from games.rendering import race, tips
from games.selectors import records
from games.selectors.snapshots import Snapshot
from games.services.play import reviews

_LEADING_TIPS = 3


@require_safe
@signed_in
def review(request: HttpRequest, user: User, game_id: str) -> HttpResponse:
    snapshot = records.finished_for(game_id, user)
    return review_page(request, snapshot, reverse("replay", args=[game_id]))


def review_page(request: HttpRequest, snapshot: Snapshot, replay: str) -> HttpResponse:
    reader = getattr(request, "acting_as", request.user)
    mine = [suspect for suspect, seat in snapshot.seats.items() if seat.user_id == reader.pk]
    usual = mine[0] if mine else snapshot.game.winner or next(iter(snapshot.seats))
    seat = request.GET.get("as", "").strip().lower() or usual
    if seat not in snapshot.seats:
        raise RefusalError("unknown_id", "as")
    view = snapshot.view(seat, snapshot.events())
    context: dict[str, Any] = {"view": view, "seat": seat, "mine": seat in mine, "replay": replay}
    context |= {"game": snapshot.game, "leading": [], "more": []}
    if seats := records.review(snapshot.game):
        context["race"] = found = race.race(view, seats)
        context["verdict"] = next(each.verdict for each in found.runners if each.suspect == seat)
        if "lessons" in seats[seat]:
            worded = [tips.in_words(view, stored) for stored in seats[seat]["lessons"]]
            leading, more = worded[:_LEADING_TIPS], worded[_LEADING_TIPS:]
            context |= {"has_tips": True, "leading": leading, "more": more}
        else:
            reviews.queue_tips(snapshot.game)
    return render(request, "games/review.html", context)
