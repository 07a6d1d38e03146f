from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.views.access import signed_in
from games.display.floor_plan import floor_plan
from games.display.names import BONUS_EFFECTS
from games.display.updates import Update, fragment, whole
from games.rules import EDITIONS, SUSPECTS
from games.selectors import games, lobbies
from games.services import notices

from .responses import live_page, news


def _my_games(user: User) -> Update:
    context = {
        "me": user,
        "asked": notices.awaiting_an_answer(user),
        "running": games.running_games(user),
        "tables": lobbies.waiting_at(user),
        "finished": games.finished_games(user),
    }
    return whole("home", {n: fragment(f"games/home/{n}.html", context) for n in ("mine", "closed")})


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return render(request, "games/landing.html", {"suspects": SUSPECTS})
    return live_page(request, "games/home.html", [_my_games(request.user)], {})


@require_safe
@signed_in
def updates(request: HttpRequest, user: User) -> HttpResponse:
    return news(request, [_my_games(user)])


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    plans = {name: floor_plan(edition.board) for name, edition in EDITIONS.items()}
    return render(request, "games/rules.html", {"plans": plans, "bonus_cards": BONUS_EFFECTS})
