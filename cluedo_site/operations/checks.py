"""System checks, for settings that can each be read but do not fit together."""

from collections.abc import Iterator
from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.utils.translation import gettext as _

from cluedo_site.config import environment
from core.network import EVERY_ADDRESS, is_loopback


@checks.register("cluedo")
def check_address(**kwargs: Any) -> list[checks.CheckMessage]:
    return [*_url_problems(), *_listening_problems(), *_proxy_problems()]


@checks.register("cluedo")
def check_mail(**kwargs: Any) -> list[checks.CheckMessage]:
    return list(_mail_problems()) if settings.MAIL_ENABLED else []


@checks.register("cluedo")
def check_names(**kwargs: Any) -> list[checks.CheckMessage]:
    return [
        checks.Warning(
            _("%(name)s is not a setting of this site, and is ignored.") % {"name": name},
            hint=_("Unless another program needs it, correct it or remove it."),
            id="cluedo.W009",
        )
        for name in environment.unknown_names()
    ]


def _url_problems() -> Iterator[checks.CheckMessage]:
    url = urlsplit(settings.CLUEDO_URL)
    if url.hostname in EVERY_ADDRESS:
        yield checks.Error(
            _("CLUEDO_URL names an address to listen on, which nobody can open."),
            hint=_("Set it to the address that people type, or leave it out on a home network."),
            id="cluedo.E001",
        )
    if (url.scheme, url.port) in (("http", 443), ("https", 80)):
        yield checks.Warning(
            _("CLUEDO_URL has http with the port of https, or https with that of http."),
            hint=_("Leave the port out."),
            id="cluedo.W002",
        )


def _listening_problems() -> Iterator[checks.CheckMessage]:
    """A URL with the very port of `serve` leaves no room for a proxy."""
    url = urlsplit(settings.CLUEDO_URL)
    if not url.hostname or settings.SERVE_ADDRESS is None:
        return
    host, port = settings.SERVE_ADDRESS
    if port != (url.port or (443 if url.scheme == "https" else 80)):
        return
    unreachable = is_loopback(host) and not is_loopback(url.hostname)
    if url.scheme == "https" and not unreachable:
        yield checks.Warning(
            _("CLUEDO_URL has https and this server’s port, but this server speaks plain HTTP."),
            hint=_("Put a proxy with a certificate in front of it, or use http in CLUEDO_URL."),
            id="cluedo.W003",
        )
    if url.scheme == "http" and unreachable:
        yield checks.Warning(
            _("CLUEDO_URL is on the network, but this server listens to this machine alone."),
            hint=_("Add --host 0.0.0.0, or HOST=0.0.0.0 with make."),
            id="cluedo.W004",
        )


def _proxy_problems() -> Iterator[checks.CheckMessage]:
    if settings.CLUEDO_URL.startswith("https:") and not settings.TRUSTED_PROXIES:
        yield checks.Warning(
            _("An https site has a proxy, so with CLUEDO_BEHIND_PROXY=off all share one limit."),
            hint=_("Leave CLUEDO_BEHIND_PROXY out."),
            id="cluedo.W005",
        )
    if settings.TRUSTED_PROXIES and not settings.CLUEDO_URL:
        yield checks.Warning(
            _("CLUEDO_BEHIND_PROXY is on, but without CLUEDO_URL the proxy’s name is refused."),
            hint=_("Set CLUEDO_URL to the address that people open."),
            id="cluedo.W006",
        )


def _mail_problems() -> Iterator[checks.CheckMessage]:
    if settings.EMAIL_PORT in ((25, 587) if settings.EMAIL_USE_SSL else (465,)):
        yield checks.Warning(
            _("EMAIL_URL’s port is usually for another kind of encryption."),
            hint=_("Use smtp+ssl:// with port 465, and smtp+tls:// with 587 or 25."),
            id="cluedo.W007",
        )
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    if not is_loopback(settings.EMAIL_HOST) and ("." not in domain or domain[-1].isdigit()):
        yield checks.Warning(
            _("Mail would be from %(sender)s, which most mail servers refuse.")
            % {"sender": settings.DEFAULT_FROM_EMAIL},
            hint=_("Set CLUEDO_MAIL_FROM to an address of yours."),
            id="cluedo.W008",
        )
