"""What a visitor sees when a request cannot be served at all."""

import sys
from collections.abc import Callable
from http import HTTPStatus

from django.core.exceptions import ObjectDoesNotExist, RequestDataTooBig
from django.db import DatabaseError
from django.http import HttpResponse

from accounts.models import User
from accounts.views.decorators import ask_to_sign_in
from core.error_responses import json_refusal, outage_response, refusal_response
from core.errors import UserFacingError, is_outage
from core.http import HtmxRequest
from core.refusals import RequestError

from .server import proxy_hints


def bad_request(request: HtmxRequest, exception: Exception) -> HttpResponse:
    too_big = isinstance(exception, RequestDataTooBig)
    return refusal_response(request, RequestError("too_large" if too_big else "malformed"))


def forbidden(request: HtmxRequest, exception: Exception) -> HttpResponse:
    return refusal_response(request, RequestError("forbidden"))


def not_found(request: HtmxRequest, exception: Exception) -> HttpResponse:
    return refusal_response(request, RequestError("not_found"))


def server_error(request: HtmxRequest) -> HttpResponse:
    # An outage that strikes in a middleware comes here, and not to the class below.
    if is_outage(sys.exception()):
        return refusal_response(request, UserFacingError.unavailable())
    return refusal_response(request, RequestError("server_error"))


def csrf_failure(request: HtmxRequest, reason: str = "") -> HttpResponse:
    proxy_hints.refused_form(request)
    return refusal_response(request, RequestError("form_expired"))


class ErrorResponseMiddleware:
    """Turn refusals and database outages into responses."""

    def __init__(self, get_response: Callable[[HtmxRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HtmxRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code != HTTPStatus.METHOD_NOT_ALLOWED:
            return response
        worded = refusal_response(request, RequestError("method_not_allowed"))
        worded["Allow"] = response["Allow"]
        return worded

    def process_exception(self, request: HtmxRequest, error: Exception) -> HttpResponse | None:
        if is_outage(error):
            return outage_response(request, error)
        if isinstance(error, DatabaseError | ObjectDoesNotExist) and _was_just_deleted(request):
            api = request.path.startswith("/api/")
            return json_refusal(RequestError("unauthorized")) if api else ask_to_sign_in(request)
        return refusal_response(request, error) if isinstance(error, UserFacingError) else None


def _was_just_deleted(request: HtmxRequest) -> bool:
    """Whether the account that made this request has gone since it began, from another device."""
    user = getattr(request, "auth", request.user)
    return isinstance(user, User) and not User.objects.filter(pk=user.pk).exists()
