"""The rules of the edition for children, on a page of their own that tells of no murder."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.rules import JUNIOR


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "games/junior/rules.html", {"edition": JUNIOR})
