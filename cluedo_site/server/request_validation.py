"""Refuse requests that no page, not even an error page, could read.

Django takes any of Python's codecs as a character set. Some give half a surrogate pair, which can
be neither stored nor shown, and others raise before the first middleware.
"""

import codecs
from typing import Any

from django.conf import settings
from django.http import parse_cookie
from django.utils.http import parse_header_parameters

from core.error_responses import plain_error_response
from core.refusals import RequestError

_CHARSETS = ("utf-8", "ascii", "iso8859-1")


class RequestValidationMiddleware:
    """ASGI middleware, because Django fails on these before any of its own has run."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if _is_parseable(scope):
            await self.application(scope, receive, send)
            return
        accept = dict(scope["headers"]).get(b"accept", b"")
        response = plain_error_response(RequestError("malformed"), accept)
        headers = [(name.encode(), value.encode()) for name, value in response.items()]
        await send({"type": "http.response.start", "status": 400, "headers": headers})
        await send({"type": "http.response.body", "body": response.content})


def _is_parseable(scope: Any) -> bool:
    def header(name: bytes) -> str:
        # Django joins a header that is sent twice, in this way.
        return b",".join(value for key, value in scope["headers"] if key == name).decode("latin-1")

    if scope["query_string"].count(b"&") >= settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:
        return False
    # PostgreSQL could not store it, and the browser's name is stored with a session.
    if any(b"\0" in value for _name, value in scope["headers"]):
        return False
    # A cookie can spell a NUL with an escape, and a session's key goes into a query.
    if "\0" in parse_cookie(header(b"cookie")).get(settings.SESSION_COOKIE_NAME, ""):
        return False
    try:
        length = int(header(b"content-length") or 0)
        charset = parse_header_parameters(header(b"content-type"))[1].get("charset", "utf-8")
        return length >= 0 and codecs.lookup(charset).name in _CHARSETS
    except (LookupError, ValueError):
        return False
