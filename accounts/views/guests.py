"""A guest carries on from another device."""

from allauth.account.adapter import get_adapter
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from accounts.services import guests
from core.links import shareable_link

from .decorators import signed_in


@require_POST
@signed_in
def make_link(request: HttpRequest, user: User) -> HttpResponse:
    if not user.is_guest:
        return redirect("account")
    link = shareable_link(request, guests.make_link(user))
    context = {"link": link, "minutes": guests.LINK_MINUTES}
    return render(request, "accounts/guests/link.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def follow_link(request: HttpRequest, key: str) -> HttpResponse:
    """Only a POST uses it up, since chat programs fetch links to preview them."""
    if request.method != "POST":
        context = {"linked": guests.link_owner(key), **guests.what_follows(request)}
        return render(request, "accounts/guests/carry_on.html", context)
    linked = guests.use_link(key)
    if request.user.is_authenticated:
        get_adapter(request).logout(request)
    if guests.at_an_entrance(request) != linked:
        get_adapter(request).login(request, linked)
    return redirect("home")
