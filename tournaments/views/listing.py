from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from games.selectors import profiles
from tournaments import selectors

_PAGE = 20


@require_safe
@never_cache
def tournament_list(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    if user is None and not profiles.are_public():
        return redirect_to_login(request.get_full_path())
    context = {"page": Paginator(selectors.listed(user), _PAGE).get_page(request.GET.get("page"))}
    return render(request, "tournaments/list.html", context)
