from allauth.usersessions.models import UserSession
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.services import email_addresses
from accounts.views.decorators import signed_in
from core.http import int_param, posted
from core.rate_limits import RateLimit

from . import devices, kinds, outbox, preferences, push
from .forms import PreferencesForm

_PAGE = 30
_TESTS = RateLimit("test-notices", times=10, seconds=3600)


@require_safe
@signed_in
def inbox(request: HttpRequest, user: User) -> HttpResponse:
    page = Paginator(outbox.inbox(user), _PAGE).get_page(request.GET.get("page"))
    notices = kinds.with_text(page)
    if notices:
        outbox.mark_read(user=user, up_to=notices[0][0].pk)
    return render(request, "accounts/notifications/inbox.html", {"page": page, "notices": notices})


@require_safe
@signed_in
def unread(request: HttpRequest, user: User) -> HttpResponse:
    news: dict[str, object] = {"unread": outbox.unread(user)}
    if user.has_unread_sanction:
        news["banner"] = render_to_string("parts/sanction_banner.html")
    return JsonResponse(news)


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def settings_page(request: HttpRequest, user: User) -> HttpResponse:
    form = PreferencesForm(posted(request), preferences.preferences_for(user.pk))
    if form.is_valid():
        preferences.save(user=user, **form.preferences())
        messages.success(request, _("Your choices are saved."))
        return redirect(request.path)
    context = {
        "form": form,
        "address": email_addresses.confirmed(user.pk),
        "devices": devices.signed_in(user),
        "subscribed": devices.is_subscribed(user=user, session_key=_session_key(request)),
        "push_key": push.public_key(),
    }
    return render(request, "accounts/notifications/settings.html", context)


@require_POST
@signed_in
def test(request: HttpRequest, user: User) -> HttpResponse:
    _TESTS.check(user.pk, "too_many_tests", _("That is a lot of tests."))
    if outbox.queue(user.pk, kinds.TEST, reverse("notice_settings")):
        messages.success(request, _("A test is on its way, and is in your inbox too."))
    else:
        messages.warning(request, _("The test went only to your inbox: no email or push is on."))
    return redirect("notice_settings")


@require_POST
@signed_in
def subscribe(request: HttpRequest, user: User) -> HttpResponse:
    # A device lasts as long as this record of its session.
    UserSession.objects.create_from_request(request)
    devices.subscribe(
        user=user,
        session_key=_session_key(request),
        user_agent=request.headers.get("User-Agent", ""),
        endpoint=request.POST.get("endpoint", ""),
        key=request.POST.get("p256dh", ""),
        secret=request.POST.get("auth", ""),
    )
    return HttpResponse(status=204)


@require_POST
@signed_in
def forget_device(request: HttpRequest, user: User) -> HttpResponse:
    devices.forget(user=user, device_id=int_param(request.POST, "device") or 0)
    return redirect("notice_settings")


# A mail program posts here with no cookie. A GET only asks, since link scanners send those.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    user = preferences.subscriber(key)
    if user is None:
        raise Http404
    if request.method == "POST":
        preferences.unsubscribe(user=user)
    done = preferences.preferences_for(user.pk).unsubscribed
    return render(request, "accounts/notifications/unsubscribe.html", {"done": done})


def _session_key(request: HttpRequest) -> str:
    return request.session.session_key or ""
