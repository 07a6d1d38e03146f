"""Make every form idempotent: sent twice, it acts once, and both requests get the first answer.

A submission is known by its address, fields and files. Those name one showing of a form, since
Django masks the CSRF token afresh for each page. Forms that a script sends again and again from one
page have a `submission` field instead; see static/js/submissions.js.

An answer may hold a session cookie, a token or a link. So it is cached encrypted, under a key that
only the same fields can make, and goes only to the browser that sent it, while its sign-in lasts.
"""

import json
import pickle
import time
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from http import HTTPStatus

from cryptography.fernet import Fernet
from django.conf import settings
from django.core.cache import cache
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.utils.crypto import salted_hmac

from accounts.services import sessions
from core.error_responses import refusal_response
from core.http import HtmxRequest
from core.refusals import RequestError

KEPT_SECONDS = 5 * 60
# A process that dies in mid-request leaves its claim behind for this long.
_CLAIM_SECONDS = 30
_WAIT_SECONDS, _POLL_SECONDS = 12, 0.05
_CLAIMED = b"claimed"
_MARKS = ("csrfmiddlewaretoken", "submission")


@dataclass(frozen=True)
class _Cookies:
    session: str
    csrf: str


@dataclass(frozen=True)
class _Answer:
    response: HttpResponse
    # Signing in changes both cookies, and a second tap may leave before or after they arrive.
    before: _Cookies
    after: _Cookies
    user_id: int | None

    def is_for(self, request: HtmxRequest) -> bool:
        if _cookies(request) not in (self.before, self.after):
            return False
        holder = sessions.user_for_session(self.after.session)
        return self.user_id == (holder.pk if holder else None)


class ResubmissionMiddleware:
    """It comes before the session and CSRF middleware, so that an answer has their cookies."""

    def __init__(self, get_response: Callable[[HtmxRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HtmxRequest) -> HttpResponse:
        if not _is_form(request):
            return self.get_response(request)
        name, cipher = _keys(request)
        give_up_at = time.monotonic() + _WAIT_SECONDS
        while not cache.add(name, _CLAIMED, _CLAIM_SECONDS):
            if (stored := cache.get(name, _CLAIMED)) != _CLAIMED:
                # Fernet has checked that this site wrote it.
                answer: _Answer = pickle.loads(zlib.decompress(cipher.decrypt(stored)))  # noqa: S301
                return answer.response if answer.is_for(request) else self.get_response(request)
            if time.monotonic() > give_up_at:
                return refusal_response(request, RequestError("busy"))
            time.sleep(_POLL_SECONDS)

        response = self.get_response(request)
        refused = response.status_code >= HTTPStatus.BAD_REQUEST
        if refused or response.streaming or getattr(response, "changed_nothing", False):
            # A refusal changed nothing, and trying again may succeed.
            cache.delete(name)
        else:
            user_id = request.user.pk if hasattr(request, "user") else None
            answer = _Answer(response, _cookies(request), _cookies(request, response), user_id)
            cache.set(name, cipher.encrypt(zlib.compress(pickle.dumps(answer))), KEPT_SECONDS)
        return response


def _is_form(request: HtmxRequest) -> bool:
    if request.method != "POST" or request.path.startswith("/api/"):
        return False
    return any(mark in request.POST for mark in _MARKS)


def _keys(request: HtmxRequest) -> tuple[str, Fernet]:
    files = [(field, list(map(_digest, each))) for field, each in request.FILES.lists()]
    sent = json.dumps([request.get_full_path(), list(request.POST.lists()), files])
    derived = salted_hmac("cluedo_site.middleware.resubmissions", sent, algorithm="sha512").digest()
    return f"submission:{derived[:32].hex()}", Fernet(urlsafe_b64encode(derived[32:]))


def _digest(file: UploadedFile) -> str:
    digest = sha256(file.read()).hexdigest()
    file.seek(0)
    return digest


def _cookies(request: HtmxRequest, response: HttpResponse | None = None) -> _Cookies:
    """What the browser has, or will have once it has had this response."""
    jar = dict(request.COOKIES)
    if response is not None:
        jar |= {name: cookie.value for name, cookie in response.cookies.items()}
    names = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
    return _Cookies(*(jar.get(name, "") for name in names))
