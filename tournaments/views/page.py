"""One tournament's page, for its entrants, its organiser and anyone else who may see it."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.views.decorators import ask_to_sign_in, signed_in
from core.http import HtmxRequest
from core.links import shareable_link
from games.models import Game
from games.rendering.updates import Update, digest_update
from games.selectors import profiles
from games.services.lobbies import presence
from games.views.responses import live_page_response, redirect_response, updates_response
from tournaments import seating, selectors
from tournaments.models import Entrant, Tournament
from tournaments.results import Results
from tournaments.services import rounds

_REGIONS = ("banner", "clock", "now", "mine", "standings", "rounds", "more")
_FOR_THE_ORGANISER = ("people", "inviting")


def shared_context(request: HtmxRequest, results: Results) -> dict[str, Any]:
    """What the projector shows too."""
    tournament = results.tournament
    return {
        "tournament": tournament,
        "results": results,
        "round": results.under_way,
        "planned": range(1, tournament.round_count + 1),
        "next_round": tournament.rounds_begun + 1,
        "link": shareable_link(request, reverse("invitation", args=[tournament.code])),
    }


def _organisers_context(request: HtmxRequest, results: Results) -> dict[str, Any]:
    tournament, here = results.tournament, selectors.present(results)
    able = [entrant for entrant in results.entrants.values() if entrant.may_be_seated]
    return {
        "away": [] if tournament.over_days else [each for each in able if each.pk not in here],
        "enough": len(able) >= seating.SMALLEST_TABLE,
        "removed": [e for e in results.entrants.values() if e.state == Entrant.State.REMOVED],
        "guests": [each for each in results.entrants.values() if each.could_be_lost],
        "tv_address": shareable_link(request, reverse("tv")).partition("://")[2].rstrip("/"),
    }


def _update(
    request: HtmxRequest, tournament: Tournament, user: User | None, game: Game | None
) -> Update:
    results, organising = Results(tournament), selectors.organises(tournament, user)
    me = results.entrant_of(user.pk if user else None)
    if user and me:
        presence.mark_connected(lobby_id=tournament.id, user_id=user.pk)
    mine = results.tables_of(me)
    context = {
        **shared_context(request, results),
        "reader": user,
        "organising": organising,
        "me": me,
        "my_row": next((row for row in results.standings if row.entrant == me), None),
        "my_game": game,
        "my_table": next((table for table, _me in mine if not table.scored), None),
        "my_results": [(table, player) for table, player in reversed(mine) if table.scored],
        # One that they played in another browser, as a guest, is not theirs to open.
        "my_games": selectors.games_played(tournament, user) if user and mine else (),
        "why_not": "" if me and me.is_in else selectors.why_not_enter(tournament, user),
        "may_watch": organising or (tournament.public and user and not user.is_guest),
        "circuits": selectors.circuits(results) if results.under_way else {},
        **(_organisers_context(request, results) if organising else {}),
    }
    names = (*_REGIONS, *(_FOR_THE_ORGANISER if organising else ()))
    return digest_update("tournament", context, "tournaments/page", *names)


def _sequel_for(tournament: Tournament, user: User) -> str:
    """The id of the tournament that is this one run again, if the user is in it."""
    sequel = tournament.sequel
    is_in = sequel and (selectors.organises(sequel, user) or selectors.entry_of(sequel, user))
    return sequel.id if sequel and is_in else ""


@require_safe
@never_cache
def page(request: HtmxRequest, tournament_id: str) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    if user is None and not (profiles.are_public() and selectors.is_public(tournament_id)):
        return ask_to_sign_in(request)
    tournament = rounds.current(tournament_id, user)
    game = selectors.running_game(tournament, user) if user else None
    if user and game and selectors.is_awaited_at(game, user):
        return redirect(game)
    context = {
        "tournament": tournament,
        "organising": selectors.organises(tournament, user),
        "sequel": _sequel_for(tournament, user) if user else "",
        "now": timezone.now().isoformat(),
    }
    update = _update(request, tournament, user, game)
    return live_page_response(request, "tournaments/page.html", [update], context)


@require_safe
@signed_in
def updates(request: HtmxRequest, user: User, tournament_id: str) -> HttpResponse:
    """A page goes to its reader's table, or to a next tournament that is newer than itself."""
    tournament = selectors.visible(tournament_id=tournament_id, user=user)
    game, sequel = selectors.running_game(tournament, user), _sequel_for(tournament, user)
    if game and selectors.is_awaited_at(game, user):
        return redirect_response(request, game.get_absolute_url())
    if sequel and sequel != request.GET.get("sequel"):
        return redirect_response(request, reverse("tournament", args=[sequel]))
    return updates_response(request, [_update(request, tournament, user, game)])
