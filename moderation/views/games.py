from collections.abc import Callable
from time import time
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from core.forms.errors import form_page
from core.http import posted
from games.models import Game, Lobby
from games.rendering import bulletins, log
from games.selectors import affairs, records
from games.selectors.games import public_view, takeovers
from games.selectors.snapshots import Snapshot
from games.views.replay import replay_page
from games.views.review import review_page
from moderation import audit, game_actions, powers, tournament_actions
from moderation.forms import GameActionForm, GameFilter, ReasonForm, TournamentActionForm
from moderation.models import Action
from tournaments.models import Tournament
from tournaments.results import Results

from .access import apply_form, page_of, staff_only

_LOG_LINES = 40
# A replay is a request for each step, and one line in the log covers those that follow.
_ONE_READING_SECONDS = 3600


@require_safe
@staff_only
def game_list(request: HttpRequest, staff: User) -> HttpResponse:
    form = GameFilter(request.GET)
    status = form.chosen().get("status", "")
    searches: dict[str, Callable[[dict[str, Any]], QuerySet[Any]]] = {
        "tables": game_actions.open_lobbies,
        "tournaments": tournament_actions.search,
    }
    search = searches.get(status) or game_actions.games
    rows = search(form.chosen())
    context = {"form": form, "page": page_of(request, rows), "showing": status}
    return render(request, "moderation/games.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_only
def game_page(request: HttpRequest, staff: User, game_id: str) -> HttpResponse:
    game = get_object_or_404(game_actions.with_players(Game.objects.all()), pk=game_id)
    form = GameActionForm(posted(request), game)
    if apply_form(form, lambda sent: game_actions.act(staff=staff, game=game, **sent)):
        messages.success(request, _("Done. The players have been told."))
        return redirect(request.path)
    view = public_view(game_id)
    context = {
        "game": game,
        "view": view,
        "lines": log.lines(view, takeovers(game.seats.all()))[-_LOG_LINES:],
        "told": bulletins.bulletin_lines(view, affairs.bulletins(game)),
        "form": form,
        "within_reach": powers.may_act(staff, game),
        "own_matter": powers.is_own(staff, game),
    }
    return form_page(request, "moderation/game.html", context)


def _opened(request: HttpRequest, staff: User, game_id: str) -> Snapshot:
    game = get_object_or_404(Game, pk=game_id)
    whole = records.finished(game_id)
    last_id, last_at = request.session.get("replay_logged", ("", 0))
    if not game.public:
        powers.must_be_able(staff, game)
        if last_id != game_id or time() - last_at > _ONE_READING_SECONDS:
            audit.authorise(staff, Action.READ_REPLAY, place=game)
            request.session["replay_logged"] = (game_id, time())
    return whole


@require_safe
@staff_only
def replay(request: HttpRequest, staff: User, game_id: str) -> HttpResponse:
    return replay_page(request, _opened(request, staff, game_id), as_staff=True)


@require_safe
@staff_only
def review(request: HttpRequest, staff: User, game_id: str) -> HttpResponse:
    steps = reverse("moderation:replay", args=[game_id])
    return review_page(request, _opened(request, staff, game_id), steps)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_only
def lobby_page(request: HttpRequest, staff: User, lobby_id: str) -> HttpResponse:
    lobby, form = get_object_or_404(Lobby, pk=lobby_id), ReasonForm(posted(request))
    if apply_form(form, lambda sent: game_actions.close_lobby(staff=staff, lobby=lobby, **sent)):
        messages.success(request, _("Done. The players have been told."))
        return redirect(request.path)
    context = {
        "lobby": lobby,
        "members": lobby.members.select_related("user"),
        "form": form,
        "within_reach": all(powers.may_act(staff, each) for each in (lobby, lobby.host) if each),
        "own_matter": powers.is_own(staff, lobby),
    }
    return form_page(request, "moderation/lobby.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_only
def tournament_page(request: HttpRequest, staff: User, tournament_id: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    form = TournamentActionForm(posted(request), initial={"name": tournament.title})
    if apply_form(
        form, lambda sent: tournament_actions.act(staff=staff, tournament=tournament, **sent)
    ):
        messages.success(request, _("Done. The organiser has been told."))
        return redirect(request.path)
    organiser = tournament.organiser
    context = {
        "tournament": tournament,
        "results": Results(tournament),
        "form": form,
        "within_reach": all(
            powers.may_act(staff, each) for each in (tournament, organiser) if each
        ),
        "own_matter": powers.is_own(staff, tournament),
    }
    return form_page(request, "moderation/tournament.html", context)
