"""Start, open, set up, save and delete a notebook for the boxed game. It needs no account."""

import re
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.services.owners import owner_of, writing
from core.client_addresses import client_network
from core.http import HtmxRequest, posted
from games.models import Help

from . import files, selectors, services, wording
from .boxes import BOXES
from .cards_form import CardsForm
from .open_forms import OpenForm, RolesForm
from .responses import page_or_form, require_hand_sizes, saved, show
from .setup_forms import OWN, DeckForm, StartForm


def _create(request: HtmxRequest, **fields: Any) -> HttpResponse:
    with writing(request) as owner:
        return redirect(services.create(owner=owner, network=client_network(request), **fields))


@require_safe
def latest(request: HtmxRequest) -> HttpResponse:
    found = selectors.notebooks_of(owner_of(request)).filter(ready=True).first()
    return redirect(found) if found else new(request)


@page_or_form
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
    return show(request, "new", context | {"earlier": [each for each in mine if each.ready]})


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


@page_or_form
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
    return show(
        request, "cards", {"notebook": notebook, "form": form, "kinds": kinds, "dealt": dealt}
    )


@page_or_form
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
    return show(request, "deck", {"notebook": notebook, "form": form, "sections": sections})


@require_POST
def count_hands(request: HtmxRequest, notebook_id: str) -> HttpResponse:
    pairs = re.findall(r"(p[0-9]+):([0-9]{1,2})", request.POST.get("sizes", ""))
    sizes = {seat: int(size) for seat, size in pairs}
    services.count_hands(owner=owner_of(request), notebook_id=notebook_id, sizes=sizes)
    return saved(request, notebook_id, "turn")


@require_safe
def download(request: HtmxRequest, notebook_id: str) -> HttpResponse:
    notebook = selectors.notebook(owner_of(request), notebook_id)
    if not notebook.ready:
        return redirect("boxed_cards", notebook_id)
    # A position has no way to say that a size is a guess.
    require_hand_sizes(notebook)
    data = files.write(files.Contents(notebook.setup, notebook.entries, notebook.marks))
    name = content_disposition_header(True, f"cluedo-notebook-{notebook.created_at:%Y-%m-%d}.json")
    return HttpResponse(data, "application/json", headers={"Content-Disposition": name})


@require_POST
def delete(request: HtmxRequest, notebook_id: str) -> HttpResponse:
    services.delete(owner=owner_of(request), notebook_id=notebook_id)
    messages.success(request, _("The notebook is deleted."))
    return redirect("boxed_new")
