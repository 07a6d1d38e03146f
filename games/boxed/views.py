"""A notebook for the boxed game in play: its page, entries, marks and reasons."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.services.owners import owner_of
from core.client_addresses import client_network
from core.digests import digest
from core.errors import UserFacingError
from core.http import HtmxRequest, posted
from games.deduction import Facts
from games.deduction.steps import Cell
from games.models import BoxedNotebook, Help
from games.rendering import grid, steps

from . import selectors, services, table, wording, working_out
from .assessing import Assessment
from .entry_form import EntryForm
from .responses import page_or_form, require_hand_sizes, saved, show


def _entry_context(notebook: BoxedNotebook, form: EntryForm) -> dict[str, Any]:
    return {
        "notebook": notebook,
        "setup": form.setup,
        "form": form,
        "kinds": wording.kinds(form.setup),
        "named": list(zip(wording.kinds(form.setup), form.named(), strict=True)),
        "columns": wording.columns(form.setup),
    }


@page_or_form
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
        return saved(request, notebook_id, "turn")
    if form.is_bound and request.htmx:
        raise UserFacingError("bad_entry", form.problem(), 422)
    services.note_use(notebook)
    try:
        assessed, trouble = working_out.assessment(notebook, network=client_network(request)), None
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
    return show(request, "notebook", _entry_context(notebook, form) | context)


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


@page_or_form
def entry(request: HtmxRequest, notebook_id: str, entry_id: str) -> HttpResponse:
    owner = owner_of(request)
    notebook = selectors.notebook(owner, notebook_id)
    old = selectors.entry(notebook, entry_id)
    if "removed" in request.POST:
        removed = request.POST["removed"] == "yes"
        services.remove_entry(
            owner=owner, notebook_id=notebook_id, entry_id=old.id, removed=removed
        )
        return saved(request, notebook_id, "turn")
    form = EntryForm(posted(request), notebook.setup, old)
    if form.is_valid() and form.entry.id == old.id:
        services.change_entry(owner=owner, notebook_id=notebook_id, entry=form.entry)
        return saved(request, notebook_id, "turn")
    if form.is_bound and request.htmx:
        raise UserFacingError("bad_entry", form.problem(), 422)
    line = next(each for each in wording.lines(form.setup, notebook.entries) if each.entry == old)
    return show(request, "entry", _entry_context(notebook, form) | {"line": line})


@require_POST
def mark(request: HtmxRequest, notebook_id: str) -> HttpResponse:
    cell, pen = request.POST.get("cell", ""), request.POST.get("pen", "cycle")
    if pen == "why":
        return redirect(f"{reverse('boxed_why', args=[notebook_id])}?{urlencode({'cell': cell})}")
    services.mark(owner=owner_of(request), notebook_id=notebook_id, cell=cell, pen=pen)
    return saved(request, notebook_id, "grid")


@require_safe
def why(request: HtmxRequest, notebook_id: str) -> HttpResponse:
    notebook = selectors.notebook(owner_of(request), notebook_id)
    name = "why_step" if request.htmx else "why"
    try:
        return show(request, name, _reasons(request, notebook))
    except working_out.StillWorkingError as waiting:
        response = show(request, name, {"notebook": notebook, "waiting": waiting.message})
        response.status_code, response["Refresh"] = waiting.status, str(waiting.retry_after)
        return response


def _reasons(request: HtmxRequest, notebook: BoxedNotebook) -> dict[str, Any]:
    network = client_network(request)
    card, holder = selectors.read_cell(notebook, request.GET.get("cell", ""))
    if notebook.help != Help.SOLVER or not notebook.ready:
        raise UserFacingError("help_not_allowed", _("“Why?” comes with the most help."))
    require_hand_sizes(notebook)
    setup, entries = notebook.setup, notebook.entries
    solution, names = (
        working_out.assessment(notebook, network=network).solution,
        wording.step_names(setup),
    )
    held = solution.holds(holder, card) if solution else None
    context: dict[str, Any] = {"notebook": notebook, "clash": not solution, "held": held}
    context["claim"] = steps.statement(Cell(holder, card, held is not False), names)
    if held is not None:
        found = working_out.explanation(notebook, holder, card, held=held, network=network)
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
    return saved(request, notebook_id, "grid")
