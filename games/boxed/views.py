"""The notebook for the boxed game, at /notebook/. It needs no account."""

import re
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.services.owners import owner_of, writing
from core.client_addresses import client_network
from core.digests import digest
from core.errors import UserFacingError
from core.http import HtmxRequest, posted
from games.deduction import Facts
from games.deduction.steps import Cell
from games.models import BoxedNotebook, Help
from games.rendering import grid, steps

from . import files, hand_sizes, selectors, services, solver, table, wording
from .assessing import Assessment
from .boxes import BOXES
from .entry_form import EntryForm
from .open_forms import OpenForm, RolesForm
from .setup_forms import OWN, CardsForm, DeckForm, StartForm

_page_or_form = require_http_methods(["GET", "HEAD", "POST"])


def _create(request: HtmxRequest, **fields: Any) -> HttpResponse:
    with writing(request) as owner:
        return redirect(services.create(owner=owner, network=client_network(request), **fields))


def _render(request: HtmxRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    """A form that is shown again was refused."""
    status = 422 if request.method == "POST" else 200
    return render(request, f"games/boxed/{name}.html", context, status=status)


def _saved(request: HtmxRequest, notebook_id: str, place: str) -> HttpResponse:
    if request.htmx:
        return HttpResponse(status=204)
    simple = "?simple" if "simple" in request.POST else ""
    return redirect(f"{reverse('boxed', args=[notebook_id])}{simple}#{place}")


@require_safe
def latest(request: HtmxRequest) -> HttpResponse:
    found = selectors.notebooks_of(owner_of(request)).filter(ready=True).first()
    return redirect(found) if found else new(request)


@_page_or_form
def new(request: HtmxRequest) -> HttpResponse:
    mine, opening = list(selectors.notebooks_of(owner_of(request))), "open" in request.POST
    level = mine[0].help if mine else Help.RECORDED
    if opening and (file := RolesForm.unpacked(request.POST)):
        return _ask_roles(request, RolesForm(request.POST, file), level)
    last = (mine[0].box, mine[0].setup) if mine else None
    form = StartForm(None if opening else posted(request), last)
    file_form = OpenForm(request.POST, request.FILES) if opening else OpenForm()
    if form.is_valid():
        created = _create(request, box=form.cleaned_data["box"], setup=form.setup, help=level)
        _tell_doubts(request, form.doubts)
        return created
    if file_form.is_valid():
        if file_form.as_saved:
            return _open(request, file_form.as_saved.contents, level)
        return _ask_roles(request, RolesForm(None, file_form.cleaned_data["file"]), level)
    context = {"form": form, "file_form": file_form, "boxes": BOXES}
    return _render(request, "new", context | {"earlier": [each for each in mine if each.ready]})


def _tell_doubts(request: HtmxRequest, doubts: list[str]) -> None:
    if doubts:
        messages.info(request, " ".join(doubts))


def _ask_roles(request: HtmxRequest, form: RolesForm, level: str) -> HttpResponse:
    if form.is_valid():
        return _open(request, form.opened.contents, level)
    context = {"form": form, "spoilt": form.opening.file.spoilt, "preview": form.preview()}
    return render(request, "games/boxed/open.html", context, status=422 if form.is_bound else 200)


def _open(request: HtmxRequest, found: files.Contents, level: str) -> HttpResponse:
    written = {"setup": found.setup, "entries": found.entries, "marks": found.marks}
    return _create(request, box=OWN, help=level, ready=True, **written)


@_page_or_form
def cards(request: HtmxRequest, notebook_id: str) -> HttpResponse:
    owner = owner_of(request)
    notebook = selectors.notebook(owner, notebook_id)
    form = CardsForm(posted(request), notebook.setup, notebook.help, ready=notebook.ready)
    if form.is_valid():
        chosen = {"setup": form.chosen, "help": form.cleaned_data["help"]}
        try:
            unusual = services.set_up(owner=owner, notebook_id=notebook_id, **chosen)
        except services.CardInUseError as refusal:
            form.add_error(None, refusal.message)
        else:
            if unusual:
                messages.info(request, wording.kept_as_written(unusual))
            return redirect(notebook)
    kinds = wording.kinds(form.setup)
    dealt = len(form.setup.cards) - len(kinds)
    return _render(
        request, "cards", {"notebook": notebook, "form": form, "kinds": kinds, "dealt": dealt}
    )


@_page_or_form
def deck(request: HtmxRequest, notebook_id: str) -> HttpResponse:
    owner = owner_of(request)
    notebook = selectors.notebook(owner, notebook_id)
    form = DeckForm(posted(request), notebook.setup)
    if form.is_valid():
        setup, box = form.chosen, notebook.box if form.chosen == form.setup else OWN
        try:
            services.correct_cards(owner=owner, notebook_id=notebook_id, setup=setup, box=box)
        except services.CardInUseError as refusal:
            form.add_error(None, refusal.message)
        else:
            _tell_doubts(request, form.doubts)
            return redirect("boxed_cards" if setup.deck_changed else "boxed", notebook_id)
    sections = zip(wording.kinds(form.setup), form.sections(), strict=True)
    return _render(request, "deck", {"notebook": notebook, "form": form, "sections": sections})


@require_POST
def count_hands(request: HtmxRequest, notebook_id: str) -> HttpResponse:
    pairs = re.findall(r"(p[0-9]+):([0-9]{1,2})", request.POST.get("sizes", ""))
    sizes = {seat: int(size) for seat, size in pairs}
    services.count_hands(owner=owner_of(request), notebook_id=notebook_id, sizes=sizes)
    return _saved(request, notebook_id, "turn")


def _require_hand_sizes(notebook: BoxedNotebook) -> None:
    if hand_sizes.unsure(notebook.setup):
        problem = _("First say how many cards each player holds.")
        raise UserFacingError("hand_sizes_unknown", problem)


def _entry_context(notebook: BoxedNotebook, form: EntryForm) -> dict[str, Any]:
    return {
        "notebook": notebook,
        "setup": form.setup,
        "form": form,
        "kinds": wording.kinds(form.setup),
        "named": list(zip(wording.kinds(form.setup), form.named(), strict=True)),
        "columns": wording.columns(form.setup),
    }


@_page_or_form
def page(request: HtmxRequest, notebook_id: str) -> HttpResponse:
    owner = owner_of(request)
    notebook = selectors.notebook(owner, notebook_id)
    if not notebook.ready:
        return redirect("boxed_cards", notebook_id)
    setup, entries = notebook.setup, notebook.entries
    asker = table.next_asker(setup, entries)
    form = EntryForm(
        posted(request), setup, table.Entry(services.new_entry_id(), "suggestion", asker)
    )
    if form.is_valid():
        services.add_entry(owner=owner, notebook_id=notebook_id, entry=form.entry)
        return _saved(request, notebook_id, "turn")
    if form.is_bound and request.htmx:
        raise UserFacingError("bad_entry", form.problem(), 422)
    services.note_use(notebook)
    try:
        assessed, trouble = solver.assessment(notebook, network=client_network(request)), None
    except UserFacingError as refusal:
        assessed, trouble = Assessment(), refusal
    lines = wording.lines(setup, entries, assessed.clash)
    context = {
        "sheet": _sheet(notebook, assessed),
        "simple": "simple" in request.GET,
        "lines": lines,
        "clash": [line for line in lines if line.clashes],
        "trouble": trouble,
        "hands": wording.hand_question(setup),
        "advice": wording.guidance(setup, entries, assessed),
        "levels": list(Help),
        "shape": digest(repr((setup, notebook.help))),
    }
    return _render(request, "notebook", _entry_context(notebook, form) | context)


def _sheet(notebook: BoxedNotebook, assessed: Assessment) -> grid.Sheet:
    setup, columns = notebook.setup, wording.columns(notebook.setup)
    facts = Facts() if notebook.help == Help.PAPER else table.recorded(setup, notebook.entries)
    solved = assessed.solution and (assessed.solution.odds or assessed.solution)
    rows = grid.rows(setup.cards, columns, notebook.marks, facts, solved)
    return grid.Sheet(
        reverse("boxed_mark", args=[notebook.id]),
        columns,
        [[rows[card] for card in kind] for kind in setup.kinds],
        why=reverse("boxed_why", args=[notebook.id]) if notebook.help == Help.SOLVER else "",
    )


@_page_or_form
def entry(request: HtmxRequest, notebook_id: str, entry_id: str) -> HttpResponse:
    owner = owner_of(request)
    notebook = selectors.notebook(owner, notebook_id)
    old = selectors.entry(notebook, entry_id)
    if "removed" in request.POST:
        removed = request.POST["removed"] == "yes"
        services.remove_entry(
            owner=owner, notebook_id=notebook_id, entry_id=old.id, removed=removed
        )
        return _saved(request, notebook_id, "turn")
    form = EntryForm(posted(request), notebook.setup, old)
    if form.is_valid() and form.entry.id == old.id:
        services.change_entry(owner=owner, notebook_id=notebook_id, entry=form.entry)
        return _saved(request, notebook_id, "turn")
    if form.is_bound and request.htmx:
        raise UserFacingError("bad_entry", form.problem(), 422)
    line = next(each for each in wording.lines(form.setup, notebook.entries) if each.entry == old)
    return _render(request, "entry", _entry_context(notebook, form) | {"line": line})


@require_POST
def mark(request: HtmxRequest, notebook_id: str) -> HttpResponse:
    cell, pen = request.POST.get("cell", ""), request.POST.get("pen", "cycle")
    if pen == "why":
        return redirect(f"{reverse('boxed_why', args=[notebook_id])}?{urlencode({'cell': cell})}")
    services.mark(owner=owner_of(request), notebook_id=notebook_id, cell=cell, pen=pen)
    return _saved(request, notebook_id, "grid")


@require_safe
def why(request: HtmxRequest, notebook_id: str) -> HttpResponse:
    notebook = selectors.notebook(owner_of(request), notebook_id)
    name = "why_step" if request.htmx else "why"
    try:
        return _render(request, name, _reasons(request, notebook))
    except solver.StillWorkingError as waiting:
        response = _render(request, name, {"notebook": notebook, "waiting": waiting.message})
        response.status_code, response["Refresh"] = waiting.status, str(waiting.retry_after)
        return response


def _reasons(request: HtmxRequest, notebook: BoxedNotebook) -> dict[str, Any]:
    network = client_network(request)
    card, holder = selectors.read_cell(notebook, request.GET.get("cell", ""))
    if notebook.help != Help.SOLVER or not notebook.ready:
        raise UserFacingError("help_not_allowed", _("“Why?” comes with the most help."))
    _require_hand_sizes(notebook)
    setup, entries = notebook.setup, notebook.entries
    solution, names = (
        solver.assessment(notebook, network=network).solution,
        wording.step_names(setup),
    )
    held = solution.holds(holder, card) if solution else None
    context: dict[str, Any] = {"notebook": notebook, "clash": not solution, "held": held}
    context["claim"] = steps.statement(Cell(holder, card, held is not False), names)
    if held is not None:
        found = solver.explanation(notebook, holder, card, held=held, network=network)
        position = table.position(setup, entries)
        context["steps"] = found.steps and steps.steps_html(position, found.steps, names)
        context["lines"] = [e for e in wording.lines(setup, entries) if e.number in found.sources]
    elif solution:
        context["chance"] = solution.odds and solution.odds.chance(holder, card)
    return context


@require_POST
def choose_help(request: HtmxRequest, notebook_id: str) -> HttpResponse:
    level = request.POST.get("help", "")
    services.choose_help(owner=owner_of(request), notebook_id=notebook_id, level=level)
    return _saved(request, notebook_id, "grid")


@require_safe
def download(request: HtmxRequest, notebook_id: str) -> HttpResponse:
    notebook = selectors.notebook(owner_of(request), notebook_id)
    if not notebook.ready:
        return redirect("boxed_cards", notebook_id)
    # A position has no way to say that a size is a guess.
    _require_hand_sizes(notebook)
    data = files.write(files.Contents(notebook.setup, notebook.entries, notebook.marks))
    name = content_disposition_header(True, f"cluedo-notebook-{notebook.created_at:%Y-%m-%d}.json")
    return HttpResponse(data, "application/json", headers={"Content-Disposition": name})


@require_POST
def delete(request: HtmxRequest, notebook_id: str) -> HttpResponse:
    services.delete(owner=owner_of(request), notebook_id=notebook_id)
    messages.success(request, _("The notebook is deleted."))
    return redirect("boxed_new")
