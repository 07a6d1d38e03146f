"""The organiser's forms."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.services import guests, sanctions
from accounts.views.decorators import signed_in
from core import spreadsheets
from core.errors import UserFacingError
from core.forms.errors import as_form_error, form_page
from core.http import HtmxRequest, int_param, posted
from games.refusals import RefusalError
from games.rules import EDITIONS
from games.views.responses import form_response, redirect_response
from tournaments import selectors
from tournaments.forms import NewTournamentForm, SettingsForm
from tournaments.models import Tournament
from tournaments.results import Results
from tournaments.services import entries, locks, organising, projector, rounds


def _organised_by(user: User, tournament_id: str) -> Tournament:
    locks.must_organise(tournament := rounds.current(tournament_id, user), user)
    return tournament


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def create(request: HtmxRequest, user: User) -> HttpResponse:
    guests.must_have_account(user)
    sanctions.must_not_be_barred(user)
    form = NewTournamentForm(posted(request))
    if form.is_valid():
        try:
            return redirect(organising.create(organiser=user, **form.options()))
        except UserFacingError as refusal:
            form.add_error(None, as_form_error(refusal))
    return form_page(request, "tournaments/new.html", {"form": form, "editions": EDITIONS})


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def settings(request: HtmxRequest, user: User, tournament_id: str) -> HttpResponse:
    tournament = _organised_by(user, tournament_id)
    form = SettingsForm(posted(request), tournament)
    if form.is_valid():
        try:
            organising.change(tournament_id=tournament_id, organiser=user, **form.options())
            return redirect(tournament)
        except UserFacingError as refusal:
            form.add_error(None, as_form_error(refusal))
    return form_page(request, "tournaments/settings.html", {"form": form, "tournament": tournament})


def _left_out(request: HtmxRequest, tournament: Tournament) -> set[int]:
    """Those who are not there now, unless the organiser has ticked them."""
    if tournament.over_days:
        return set()
    results, ticked = Results(tournament), request.POST.getlist("seat")
    here = selectors.present(results)
    away = (e for e in results.entrants.values() if e.user_id != tournament.organiser_id)
    return {e.pk for e in away if e.pk not in here and str(e.pk) not in ticked}


@require_POST
@signed_in
def organise(request: HtmxRequest, user: User, tournament_id: str) -> HttpResponse:
    tournament, doing = _organised_by(user, tournament_id), request.POST.get("do", "")
    number, entrant, old = (int_param(request.POST, n) or 0 for n in ("round", "entrant", "old"))
    changes: dict[str, Callable[..., object]] = {
        "end_round": partial(rounds.end_round, number=number),
        "end": rounds.end,
        "remove": partial(entries.remove, entrant_id=entrant),
        "let_back": partial(entries.let_back, entrant_id=entrant),
        "reunite": partial(entries.reunite, old_id=old, new_id=entrant),
        "chat_on": partial(organising.allow_chat, allowed=True),
        "chat_off": partial(organising.allow_chat, allowed=False),
        "show": projector.show,
        "stop_showing": projector.stop_showing,
    }
    if doing == "again":
        sequel = organising.run_again(tournament_id=tournament_id, organiser=user)
        return redirect_response(request, sequel.get_absolute_url())
    if doing in ("start", "start_with_all"):
        without = _left_out(request, tournament) if doing == "start" else ()
        rounds.start(tournament=tournament, organiser=user, number=number, without=without)
    elif doing in changes:
        changes[doing](tournament_id=tournament_id, organiser=user)
    else:
        raise RefusalError("unknown_id", "do")
    return form_response(request, tournament.get_absolute_url())


@require_safe
@signed_in
def standings_csv(request: HtmxRequest, user: User, tournament_id: str) -> HttpResponse:
    results = Results(_organised_by(user, tournament_id))
    numbers = [each.number for each in results.rounds]
    heading = [_("Place"), _("Name"), _("Points"), _("Wins"), _("Opponents’ points")]
    rows: list[list[object]] = [[*heading, *(_("Round %(n)s") % {"n": n} for n in numbers)]]
    for row in results.standings:
        tables = results.tables_of(row.entrant)
        earned = {table.round: _figure(me.score.points) for table, me in tables if me.score}
        totals = _figure(row.points), row.wins, _figure(row.opponents_points)
        rows.append([row.place, row.entrant.name, *totals, *map(earned.get, numbers)])
    disposition = f'attachment; filename="tournament-{tournament_id}.csv"'
    response = HttpResponse(
        content_type="text/csv; charset=utf-8", headers={"Content-Disposition": disposition}
    )
    spreadsheets.write_csv(rows, response)
    return response


def _figure(points: float | Fraction) -> str:
    """With a decimal point in any language, since the cells are parted by commas."""
    return f"{round(float(points), 2):g}"
