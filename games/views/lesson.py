"""The first case: its own page, and the coach on the game's page."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.services import guests
from core.http import HtmxRequest
from games.rendering import coach
from games.rendering.updates import Update, digest_update
from games.selectors import games, lobbies
from games.selectors.games import GameAccess
from games.selectors.notes import note_for
from games.services.lobbies import lessons

from .guests import game_as_anyone


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def learn(request: HtmxRequest) -> HttpResponse:
    if request.method == "POST":
        return game_as_anyone(request, lessons.begin)
    may_play = request.user.is_authenticated or guests.are_welcome(request.session)
    return render(request, "games/learn.html", {"may_play": may_play})


def update(access: GameAccess) -> Update:
    game, user = access.game, access.user
    context = {
        "advice": coach.advice(access.view(), note_for(game=game, user=user).marks),
        "started": games.begun_since(user=user, game=game),
        "barred": user.barred and game.over,
        "table": lobbies.waiting_at(user).first(),
    }
    return digest_update("lesson", context, "games/game", "coach")
