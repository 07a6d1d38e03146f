"""Log which header or setting to look at, when a request shows that a proxy is set up wrongly.

A visitor can cause any of these, so each is logged only now and then.
"""

import logging
from time import monotonic

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from core.client_addresses import is_from_trusted_proxy

from .restart_command import restart_command

_SECONDS_BETWEEN = 600
_LONGEST_VALUE = 100
# More than one, or a scanner that came first would hide the command for the host's own tunnel.
_MOST_UNKNOWN_NAMES = 5
_LONGEST_HOST = 260

_log = logging.getLogger(__name__)
_last_logged: dict[str, float] = {}
_unknown_names: dict[str, float] = {}


def inspect_request(request: HttpRequest) -> None:
    if request.path.startswith("/ws/"):
        _hint("A WebSocket arrived as a plain request. The proxy must pass Upgrade and Connection.")
    if not settings.SECURE_SSL_REDIRECT:
        return
    if not request.is_secure():
        _hint(
            "A request was redirected to CLUEDO_URL, since its X-Forwarded-Proto is %r. If pages "
            "redirect for ever, the proxy must set that header to https.",
            request.META["HTTP_X_FORWARDED_PROTO"],
        )
    if "HTTP_X_FORWARDED_FOR" not in request.META:
        _hint("A request had no X-Forwarded-For. Without it, all visitors share one rate limit.")
    elif not is_from_trusted_proxy(request):
        _hint(
            "X-Forwarded-For was not believed, so all visitors through that peer share one rate "
            "limit. If only your proxy can reach this server, set CLUEDO_BEHIND_PROXY=on."
        )


def unknown_host(request: HttpRequest) -> None:
    global _unknown_names
    # Django has checked that it holds only the characters of a host and a port.
    host, now = request.get_host()[:_LONGEST_HOST], monotonic()
    recent = {name: at for name, at in _unknown_names.items() if now - at < _SECONDS_BETWEEN}
    if host in recent or len(recent) >= _MOST_UNKNOWN_NAMES:
        return
    _unknown_names = recent | {host: now}
    url = f"{_scheme_used(request)}://{host}"
    _log.warning(
        "A request for the host %r was refused. CLUEDO_URL, now %r, must be the address that "
        "people open, and a proxy must pass the Host header on.\n"
        "If %s is your own address or tunnel, press Ctrl+C and start again with:\n    %s",
        host,
        settings.CLUEDO_URL,
        url,
        restart_command(url=url),
    )


def _scheme_used(request: HttpRequest) -> str:
    if (said := request.headers.get("X-Forwarded-Proto")) in ("http", "https"):
        return str(said)
    # Under this server's own port the request came straight here, and so without TLS.
    port = split_domain_port(request.get_host())[1] or "80"
    return "http" if port == request.get_port() else "https"


def led_to_public_address() -> None:
    _hint(
        "A page that was opened at localhost was sent on to %s. If pages redirect for ever, the "
        "proxy must pass the Host header on.",
        settings.CLUEDO_URL,
    )


def refused_form(request: HttpRequest) -> None:
    """A form that is merely stale says nothing of the proxy, and is not logged."""
    origin, own = request.headers.get("Origin"), f"{request.scheme}://{request.get_host()}"
    if origin is None and request.is_secure():
        origin = "/".join(request.headers.get("Referer", "null").split("/")[:3])
    if origin == "null":
        _hint(
            "A form was refused, since the browser hid its Origin and Referer. The proxy must "
            "pass those on, and not set Referrer-Policy to no-referrer."
        )
    elif origin not in (None, own, settings.CLUEDO_URL):
        wrong_origin(str(origin))
    elif settings.CSRF_COOKIE_NAME not in request.COOKIES:
        _hint(
            "A form came without its cookie. If all do, the proxy must pass Cookie and "
            "Set-Cookie on, and people must open the site at CLUEDO_URL."
        )


def wrong_origin(origin: str) -> None:
    _hint(
        "A form or socket with the Origin %r was refused. CLUEDO_URL, now %r, must be the address "
        "that people open, with the same http or https and the same port.",
        origin,
        settings.CLUEDO_URL,
    )


def _hint(message: str, *values: str) -> None:
    if message not in _last_logged or monotonic() - _last_logged[message] >= _SECONDS_BETWEEN:
        _last_logged[message] = monotonic()
        _log.warning(message, *(value[:_LONGEST_VALUE] for value in values))
