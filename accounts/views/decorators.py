"""Require a view's visitor to be signed in."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import User
from core.http import HtmxRequest, safe_referer

_P = ParamSpec("_P")


def ask_to_sign_in(request: HtmxRequest) -> HttpResponse:
    if request.htmx:
        return HttpResponseClientRefresh()
    back = request.get_full_path() if request.method == "GET" else safe_referer(request)
    return redirect_to_login(back or "/")


def signed_in(
    view: Callable[Concatenate[HtmxRequest, User, _P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Pass a view its user, and keep what it shows out of every cache.

    On a shared device, a middleware may have named one of the user's sharers in their place.
    """

    @never_cache
    @wraps(view)
    def checked(request: HtmxRequest, /, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated:
            return view(request, getattr(request, "acting_as", request.user), *args, **kwargs)
        return ask_to_sign_in(request)

    return checked
