"""Friends, blocks, profiles and the leaderboard."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.services import friends, guests
from accounts.views.decorators import signed_in
from core.http import safe_referer
from games.forms.filters import HistoryForm
from games.models import Pace
from games.models.ratings import PROVISIONAL_GAMES
from games.refusals import RefusalError
from games.rendering import charts
from games.selectors import bot_records, lobbies, profiles, rivals
from games.services import people

_HISTORY_PAGE, _LEADERBOARD_PAGE = 20, 50
_CHANGES: dict[str, Callable[..., bool | None]] = {
    "befriend": friends.befriend,
    "unfriend": friends.unfriend,
    "block": people.block,
    "unblock": friends.unblock,
}


def named(username: str) -> User:
    player = User.objects.named(username).filter(is_active=True).first()
    if player is None:
        raise RefusalError("not_found")
    return player.principal


@require_safe
@signed_in
def friend_list(request: HttpRequest, user: User) -> HttpResponse:
    guests.must_have_account(user)
    typed, circle = request.GET.get("name", "")[:100], friends.relationships(user)
    context = {
        "circle": circle,
        "typed": typed.strip(),
        "found": [(who, circle.standing(who)) for who in friends.search(user=user, typed=typed)],
        "tables": lobbies.with_room(user),
    }
    return render(request, "games/players/friends.html", context)


@require_POST
@signed_in
def relate(request: HttpRequest, user: User, username: str) -> HttpResponse:
    other, change = named(username), request.POST.get("change", "")
    if change not in _CHANGES:
        raise RefusalError("unknown_id", "change")
    if _CHANGES[change](user=user, other=other):
        message = _("You have left the table at which you were both waiting.")
        messages.info(request, message)
    return redirect(safe_referer(request) or other.get_absolute_url())


@require_safe
@never_cache
def profile(request: HttpRequest, username: str) -> HttpResponse:
    viewer = request.user if isinstance(request.user, User) else None
    if viewer is None and not profiles.are_public():
        return redirect_to_login(request.get_full_path())
    player = named(username)
    context: dict[str, object] = {"player": player}
    if viewer:
        context |= {
            "standing": friends.relationship(viewer, player),
            "may_ask": friends.may_ask(viewer, player),
            "tables": lobbies.with_room(viewer),
        }
    shown = not player.is_guest and profiles.may_see(player, viewer)
    context["ladder"] = rivals.ladder(player) if shown or viewer == player else None
    if shown:
        form = HistoryForm(request.GET)
        history = Paginator(profiles.history(player, viewer, form.wanted()), _HISTORY_PAGE)
        context |= {
            "shown": True,
            "totals": profiles.totals(player),
            "against_bots": bot_records.against_levels(player),
            "reliability": profiles.reliability(player),
            "ratings": [
                (rating, charts.line([points for _at, points in course]), course[0], course[-1])
                for rating, course in profiles.ratings(player)
            ],
            "form": form,
            "page": history.get_page(request.GET.get("page")),
        }
    return render(request, "games/players/profile.html", context)


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    if not (request.user.is_authenticated or profiles.are_public()):
        return redirect_to_login(reverse("leaderboard"))
    pace = Pace.ASYNC if request.GET.get("pace", "").strip().lower() == Pace.ASYNC else Pace.LIVE
    page = Paginator(profiles.leaderboard(pace), _LEADERBOARD_PAGE).get_page(
        request.GET.get("page")
    )
    context = {
        "pace": pace,
        "paces": Pace.choices,
        "page": page,
        "rows": enumerate(page, page.start_index()),
        "needed": PROVISIONAL_GAMES,
    }
    return render(request, "games/players/leaderboard.html", context)
