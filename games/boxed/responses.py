"""What the notebook's views share."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from core.errors import UserFacingError
from core.http import HtmxRequest
from games.models import BoxedNotebook

from . import hand_sizes

page_or_form = require_http_methods(["GET", "HEAD", "POST"])


def show(request: HtmxRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    """A form that is shown again was refused."""
    status = 422 if request.method == "POST" else 200
    return render(request, f"games/boxed/{name}.html", context, status=status)


def saved(request: HtmxRequest, notebook_id: str, place: str) -> HttpResponse:
    if request.htmx:
        return HttpResponse(status=204)
    simple = "?simple" if "simple" in request.POST else ""
    return redirect(f"{reverse('boxed', args=[notebook_id])}{simple}#{place}")


def require_hand_sizes(notebook: BoxedNotebook) -> None:
    if hand_sizes.unsure(notebook.setup):
        problem = _("First say how many cards each player holds.")
        raise UserFacingError("hand_sizes_unknown", problem)
