"""The daily case, the past days, and "Another one"."""

from datetime import date

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import get_format
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core.client_addresses import client_network
from core.http import HtmxRequest
from core.links import shareable_link
from core.shared_work import ASK_AGAIN_SECONDS, NotReadyError
from games.models.puzzles import Puzzle, PuzzleAttempt
from games.refusals import RefusalError
from games.rendering import names
from games.rendering.grid import Sheet
from games.rendering.steps import Names
from games.views.responses import form_response

from . import attempts, making, notebook, selectors, wording
from .hint_wording import HintText, hint_text
from .hints import next_hint
from .people import person_of, writing
from .selectors import Person
from .sharing import Result, share_text
from .stories import Story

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
    person, story = person_of(request), Story.of(puzzle.day, puzzle.pk)
    attempt, called = selectors.attempt(person, puzzle), wording.names_in(story)
    table = wording.table(selectors.content(puzzle), called)
    # Templates are never handed the puzzle itself, which holds the answer.
    context: dict[str, object] = {
        "id": puzzle.pk,
        "day": puzzle.day,
        "level": wording.LEVELS[puzzle.level],
        "levels": wording.LEVELS,
        "today": selectors.today(person),
        "story": story,
        "scene": wording.scene(story),
        "faces": {player: rival.id for player, rival in story.witnesses.items()},
        "witnesses": [(rival, table.hand_sizes[p]) for p, rival in story.witnesses.items()],
        "table": table,
        "clues": [(clue, attempt.clues.get(str(clue.number), "new")) for clue in table.clues],
    }
    if attempt.outcome:
        context |= _result(request, person, puzzle, attempt)
        return render(request, "games/daily/finished.html", context)
    context |= {
        "sheet": _sheet(puzzle, attempt),
        "simple": "simple" in request.GET,
        "hint": _hint(puzzle, attempt, called),
        "kinds": list(zip(names.KINDS, selectors.content(puzzle).kinds, strict=True)),
        "ticked": notebook.ticked(selectors.content(puzzle), attempt.marks),
        "unwritten": len(attempt.clues) < len(table.clues),
        "wrong": attempt.accusations,
        "tries_left": attempt.MOST_ACCUSATIONS - len(attempt.accusations),
    }
    return render(request, "games/daily/puzzle.html", context)


def _sheet(puzzle: Puzzle, attempt: PuzzleAttempt) -> Sheet:
    content, story = selectors.content(puzzle), Story.of(puzzle.day, puzzle.pk)
    address = reverse("puzzle_mark", args=[puzzle.pk])
    return notebook.sheet(content, story, attempt.marks, attempt.clues, address)


def _hint(puzzle: Puzzle, attempt: PuzzleAttempt, called: Names) -> HintText | None:
    if not attempt.hints:
        return None
    content = selectors.content(puzzle)
    return hint_text(content, next_hint(content, attempt.marks), attempt.hints, called)


def _result(
    request: HtmxRequest, person: Person, puzzle: Puzzle, attempt: PuzzleAttempt
) -> dict[str, object]:
    story = Story.of(puzzle.day, puzzle.pk)
    result = Result(attempt.outcome, len(attempt.accusations), len(attempt.hints), attempt.trail)
    link = shareable_link(request, puzzle.get_absolute_url())
    seconds = int(person.until_tomorrow.total_seconds())
    return {
        "result": result,
        "link": link,
        "share": share_text(story, puzzle.day, puzzle.level, result, link),
        "ending": wording.ending(selectors.content(puzzle), story),
        "seconds_to_wait": seconds,
        "time_to_wait": f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}",
        **_calendar(person, puzzle.day or person.today),
    }


def _calendar(person: Person, within: date) -> dict[str, object]:
    # Django's week begins on Sunday, and Python's on Monday.
    first_weekday = (int(get_format("FIRST_DAY_OF_WEEK")) - 1) % 7
    month = selectors.month(person, within, first_weekday)
    return {"month": month, "levels": wording.LEVELS, "states": wording.STATES}


@require_safe
def past(request: HtmxRequest) -> HttpResponse:
    person = person_of(request)
    months = Paginator(selectors.past_months(person), 1).get_page(request.GET.get("page"))
    extras = selectors.unfinished_extras(person)
    context = {
        "page": months,
        "today": selectors.today(person),
        "extras": [
            (each.get_absolute_url(), Story.of(None, each.pk).plot.title) for each in extras
        ],
        **_calendar(person, months[0]),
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
def clue(request: HtmxRequest, puzzle_id: str) -> HttpResponse:
    """The script is given the grid, to copy what is now filled in."""
    puzzle, network = selectors.puzzle(puzzle_id), client_network(request)
    number, state = request.POST.get("clue", ""), request.POST.get("state", "")
    with writing(request) as person:
        attempts.use_clue(person=person, puzzle=puzzle, network=network, clue=number, state=state)
    if not request.htmx:
        return redirect(f"{puzzle.get_absolute_url()}#clue-{number}")
    sheet = _sheet(puzzle, selectors.attempt(person, puzzle))
    return render(request, "games/notebook/grid.html", {"sheet": sheet, "simple": False})


@require_POST
def hint(request: HtmxRequest, puzzle_id: str) -> HttpResponse:
    puzzle, network = selectors.puzzle(puzzle_id), client_network(request)
    with writing(request) as person:
        if name := request.POST.get("follow"):
            attempts.follow_hint(person=person, puzzle=puzzle, network=network, name=name)
        else:
            strength = request.POST.get("strength", "")
            attempts.ask_for_hint(person=person, puzzle=puzzle, network=network, strength=strength)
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
