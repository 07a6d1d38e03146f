"""Which Host and Origin headers the site answers to."""

import socket
from collections.abc import Callable
from ipaddress import ip_address
from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseRedirect
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

from core.error_responses import plain_error_response
from core.refusals import RequestError

from . import proxy_hints

# What home routers and mDNS add to a machine's name. Nobody can register a name under these.
_LOCAL_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain")
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
_PROXY_HEADERS = ("X-Forwarded-For", "X-Forwarded-Proto", "X-Forwarded-Host", "Forwarded", "Via")


def is_known_host(host: str) -> bool:
    """True of CLUEDO_URL's host; without that setting, of this machine's name or any IP address.

    Refusing other names stops a stranger's domain being pointed at a site on a home network.
    """
    name = split_domain_port(host)[0]
    if name in _LOOPBACK_NAMES:
        return True
    if settings.CLUEDO_URL:
        return name == split_domain_port(settings.CLUEDO_URL.partition("://")[2])[0]
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        machine = socket.gethostname().lower().removesuffix(".")
        short = machine.partition(".")[0]
        return name in (machine, short, *(f"{short}.{domain}" for domain in _LOCAL_DOMAINS))
    return True


class KnownHostMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            host = request.get_host()
        except DisallowedHost:
            # No page can be drawn for it, since pages give whole addresses.
            accept = request.headers.get("Accept", "").encode()
            return plain_error_response(RequestError("malformed"), accept)
        if _is_page_opened_past_the_proxy(request, host):
            proxy_hints.led_to_public_address()
            # Not permanent, since a tunnel's address changes.
            return HttpResponseRedirect(settings.CLUEDO_URL + request.get_full_path())
        if not is_known_host(host):
            proxy_hints.unknown_host(request)
            message = _(
                "This site does not answer to that name yet. If it is yours, the window where you "
                "started it shows the command to use."
            )
            return HttpResponseBadRequest(message, content_type="text/plain; charset=utf-8")
        # Only a site with an https address reads this. Its proxy may say that a request came over
        # plain HTTP. One that says nothing must not be sent round in circles.
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        proxy_hints.inspect_request(request)
        return self.get_response(request)


def _is_on_this_network(name: str) -> bool:
    try:
        return name in _LOOPBACK_NAMES or ip_address(name.strip("[]")).is_private
    except ValueError:
        return False


def _is_page_opened_past_the_proxy(request: HttpRequest, host: str) -> bool:
    """There, an https site's forms and sockets would be refused. Programs may stay at localhost."""
    return (
        settings.CLUEDO_URL.startswith("https:")
        and f"https://{host}" != settings.CLUEDO_URL
        and _is_on_this_network(split_domain_port(host)[0])
        and not any(name in request.headers for name in _PROXY_HEADERS)
        and request.method in ("GET", "HEAD")
        and request.headers.get("Sec-Fetch-Mode") not in ("cors", "no-cors")
        and not request.path.startswith("/api/")
    )


class SameOriginSockets:
    """Refuse a socket that another site's page opened, even on another port of this host."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        host, origin = headers.get(b"host", ""), headers.get(b"origin")
        ours = {settings.CLUEDO_URL} if settings.CLUEDO_URL else set()
        # A secure site's cookies are not for pages that came over plain HTTP.
        if is_known_host(host) and not settings.SESSION_COOKIE_SECURE:
            ours |= {f"http://{host}", f"https://{host}"}
        if origin and origin not in ours:
            proxy_hints.wrong_origin(origin)
        application = self.application if origin in ours else WebsocketDenier.as_asgi()
        await application(scope, receive, send)
