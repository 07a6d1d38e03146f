from datetime import datetime
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from core.errors import UserFacingError
from core.forms.errors import with_limit_status
from core.http import HtmxRequest
from games.rendering.updates import Update, digest_update
from games.selectors.games import seats_in
from games.views.responses import (
    form_response,
    live_page_response,
    redirect_response,
    updates_response,
)
from moderation import audit, cases, people, powers, sanctions
from moderation.forms import DecisionForm, NoteForm, QueueFilter, SanctionForm
from moderation.held_back import HeldBack
from moderation.models import Action, Case

from .access import apply_form, page_of, staff_only

_HANDLING = {
    "claim": cases.claim,
    "take_over": cases.take_over,
    "release": cases.release,
    "reopen": cases.reopen,
}


def _list(request: HtmxRequest, staff: User) -> Update:
    form = QueueFilter(request.GET)
    query = QueryDict(urlencode(form.chosen()))
    context = {"page": page_of(request, cases.queue(staff, form.chosen())), "query": query}
    return digest_update("queue", context, "moderation/parts", "cases")


@require_safe
@staff_only
def queue(request: HtmxRequest, staff: User) -> HttpResponse:
    form = QueueFilter(request.GET)
    query = urlencode({**form.chosen(), "page": request.GET.get("page", "")})
    return live_page_response(
        request,
        "moderation/queue.html",
        [_list(request, staff)],
        {"form": form, "query": query},
    )


@require_safe
@staff_only
def queue_updates(request: HtmxRequest, staff: User) -> HttpResponse:
    return updates_response(request, [_list(request, staff)])


def _handling(held_back: HeldBack, case: Case) -> Update:
    staff = held_back.reader
    notes = held_back.notes(case).select_related("author")
    context = {
        "case": case,
        "me": staff,
        "notes": () if powers.is_reported_in(staff, case) else notes,
    }
    return digest_update("case", context, "moderation/parts", "claim", "notes")


def _evidence(held_back: HeldBack, case: Case) -> dict[str, Any]:
    staff, no_chat = held_back.reader, held_back.all_chat_in(case)
    reports = list(case.reports.select_related("reporter"))
    copies = [r.copy for i, r in enumerate(reports) if r.copy not in [e.copy for e in reports[:i]]]
    lines = {(line["at"], line["name"]): line for copy in copies for line in copy.get("chat", ())}
    chat = [
        {
            **line,
            "at": datetime.fromisoformat(line["at"]),
            "text": None if no_chat or line["author"] in held_back.players else line["text"],
        }
        for _key, line in sorted(lines.items())
    ]
    if read := any(line["text"] is not None for line in chat):
        audit.authorise(staff, Action.READ_CHAT, case=case)
    return {
        "reports": reports,
        "chat": chat,
        "read_chat": read,
        "fields": [copy["fields"] for copy in copies if "fields" in copy],
        "nameless": powers.is_reported_in(staff, case),
        "withheld": held_back.cases().filter(pk=case.pk).exists(),
    }


@require_http_methods(["GET", "HEAD", "POST"])
@staff_only
def case_page(request: HtmxRequest, staff: User, case_id: int) -> HttpResponse:
    case, doing = cases.get(staff, case_id), request.POST.get("do", "")
    accused = case.accused
    ids: dict[str, Any] = {"staff": staff, "case_id": case.pk}
    if doing in _HANDLING:
        _HANDLING[doing](staff=staff, case_id=case.pk)
        return (redirect_response if doing == "reopen" else form_response)(
            request, case.get_absolute_url()
        )
    if doing == "remove_names":
        sanctions.remove_orphaned_names(**ids)
        return redirect("moderation:queue")
    note = NoteForm(request.POST if doing == "note" else None)
    sanction = SanctionForm(request.POST if doing == "sanction" and accused else None, case)
    decision = DecisionForm(request.POST if doing in ("uphold", "dismiss") else None)
    if apply_form(note, lambda sent: cases.note(**ids, **sent)):
        return form_response(request, case.get_absolute_url())
    if note.errors and request.htmx:
        raise UserFacingError("bad_note", " ".join(map(str, note.errors.get("text", ()))), 422)
    if accused and apply_form(
        sanction, lambda sent: sanctions.impose_for_case(user=accused, **ids, **sent)
    ):
        return redirect(case)
    if apply_form(decision, lambda sent: sanctions.decide(upheld=doing == "uphold", **ids, **sent)):
        return redirect("moderation:queue")
    held_back = HeldBack(staff)
    context = {
        "case": case,
        "own_matter": powers.is_own(staff, case),
        "seats": seats_in(case.game) if case.game else (),
        "note": note,
        "sanction": sanction,
        "decision": decision,
        **_evidence(held_back, case),
        **(people.history(held_back, accused) if accused else {}),
    }
    handling = _handling(held_back, case)
    page = live_page_response(request, "moderation/case.html", [handling], context)
    return with_limit_status(page, (note, sanction, decision))


@require_safe
@staff_only
def case_updates(request: HtmxRequest, staff: User, case_id: int) -> HttpResponse:
    return updates_response(request, [_handling(HeldBack(staff), cases.get(staff, case_id))])
