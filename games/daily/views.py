"""The daily case, the past days, and "Another one"."""

from datetime import date

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core.client_addresses import client_network
from core.http import HtmxRequest
from core.links import shareable_link
from core.shared_work import ASK_AGAIN_SECONDS, NotReadyError
from games.models.puzzles import Puzzle
from games.refusals import RefusalError
from games.rendering import names
from games.views.responses import form_response

from . import attempts, making, selectors, wording
from .hints import next_hint
from .people import person_of, writing

_DAYS_A_PAGE = 14
# In the session: the level of the "Another one" that is being made.
_AWAITED = "awaited_puzzle"


@require_safe
def today(request: HtmxRequest) -> HttpResponse:
    return _day_page(request, person_of(request).today)


@require_safe
def on_day(request: HtmxRequest, day: str) -> HttpResponse:
    try:
        named = date.fromisoformat(day)
    except ValueError:
        raise RefusalError("not_found") from None
    return _day_page(request, named)


def _day_page(request: HtmxRequest, day: date) -> HttpResponse:
    try:
        return _page(request, making.for_day(day=day, network=client_network(request)))
    except NotReadyError:
        return _waiting(request)


def _waiting(request: HtmxRequest) -> HttpResponse:
    response = render(request, "games/daily/waiting.html", status=202)
    response["Refresh"] = str(ASK_AGAIN_SECONDS)
    return response


@require_safe
def page(request: HtmxRequest, puzzle_id: str) -> HttpResponse:
    return _page(request, selectors.puzzle(puzzle_id))


def _page(request: HtmxRequest, puzzle: Puzzle) -> HttpResponse:
    person, content = person_of(request), selectors.content(puzzle)
    attempt = selectors.attempt(person, puzzle)
    # Templates are never handed the puzzle itself, which holds the answer.
    context: dict[str, object] = {
        "id": puzzle.pk,
        "day": puzzle.day,
        "level": wording.LEVELS[puzzle.level],
        "levels": wording.LEVELS,
        "today": selectors.today(person),
        "table": wording.table(content),
    }
    if attempt.outcome:
        result = wording.Result(attempt.outcome, len(attempt.accusations), len(attempt.hints))
        link = shareable_link(request, puzzle.get_absolute_url())
        context |= {
            "result": result,
            "link": link,
            "share": wording.share_line(puzzle.day, puzzle.level, result, link),
            "ending": wording.ending(content),
        }
        return render(request, "games/daily/finished.html", context)
    hint = next_hint(content, attempt.marks) if attempt.hints else None
    context |= {
        "sheet": wording.sheet(content, attempt.marks, reverse("puzzle_mark", args=[puzzle.pk])),
        "simple": "simple" in request.GET,
        "hint": wording.hint(content, hint) if hint and hint.name in attempt.hints else None,
        "kinds": list(zip(names.KINDS, content.kinds, strict=True)),
        "wrong": attempt.accusations,
        "tries_left": attempt.MOST_ACCUSATIONS - len(attempt.accusations),
    }
    return render(request, "games/daily/puzzle.html", context)


@require_safe
def past(request: HtmxRequest) -> HttpResponse:
    person = person_of(request)
    dates = Paginator(selectors.past_dates(person), _DAYS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": dates,
        "days": selectors.days(person, dates),
        "today": selectors.today(person),
        "levels": wording.LEVELS,
        "states": wording.STATES,
        "extras": [(p.get_absolute_url(), p.level) for p in selectors.unfinished_extras(person)],
    }
    return render(request, "games/daily/past.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def another(request: HtmxRequest) -> HttpResponse:
    """A GET only finishes what a POST has asked for."""
    asking, network = request.method == "POST", client_network(request)
    level = request.POST.get("level", "") if asking else request.session.get(_AWAITED)
    if level is None:
        return redirect("daily_past")
    try:
        puzzle = making.extra(person=person_of(request), level=level, network=network)
    except NotReadyError:
        if not asking:
            return _waiting(request)
        request.session[_AWAITED] = level
        return redirect("daily_another")
    with writing(request) as person:
        attempts.begin(person=person, puzzle=puzzle, network=network)
    request.session.pop(_AWAITED, None)
    return redirect(puzzle)


@require_POST
def mark(request: HtmxRequest, puzzle_id: str) -> HttpResponse:
    puzzle, network = selectors.puzzle(puzzle_id), client_network(request)
    cell, pen = request.POST.get("cell", ""), request.POST.get("pen", "cycle")
    with writing(request) as person:
        attempts.mark(person=person, puzzle=puzzle, network=network, cell=cell, pen=pen)
    query = "?simple" if "simple" in request.POST else ""
    return form_response(
        request, f"{puzzle.get_absolute_url()}{query}#note-{cell.replace(':', '-')}"
    )


@require_POST
def hint(request: HtmxRequest, puzzle_id: str) -> HttpResponse:
    puzzle, network = selectors.puzzle(puzzle_id), client_network(request)
    with writing(request) as person:
        if name := request.POST.get("follow"):
            attempts.follow_hint(person=person, puzzle=puzzle, network=network, name=name)
        else:
            attempts.ask_for_hint(person=person, puzzle=puzzle, network=network)
    return redirect(puzzle.get_absolute_url() + "#hint")


@require_POST
def accuse(request: HtmxRequest, puzzle_id: str) -> HttpResponse:
    puzzle, network = selectors.puzzle(puzzle_id), client_network(request)
    cards = [request.POST.get(kind, "").strip().lower() for kind in names.KINDS]
    with writing(request) as person:
        attempts.accuse(person=person, puzzle=puzzle, network=network, cards=cards)
    over = selectors.attempt(person, puzzle).outcome
    return redirect(puzzle.get_absolute_url() + ("" if over else "#accuse"))


@require_POST
def give_up(request: HtmxRequest, puzzle_id: str) -> HttpResponse:
    puzzle = selectors.puzzle(puzzle_id)
    with writing(request) as person:
        attempts.give_up(person=person, puzzle=puzzle, network=client_network(request))
    return redirect(puzzle)
