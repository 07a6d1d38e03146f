"""From EMAIL_URL to Django's settings. As in `environment`, messages are not translated."""

from email.utils import getaddresses, parseaddr
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from core.network import is_loopback

from . import url_settings
from .environment import setting

_PORTS = {"": 25, "tls": 587, "ssl": 465}
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


def configured() -> dict[str, Any]:
    """Django's EMAIL_* settings, or nothing where the site sends no mail."""
    address = url_settings.url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl", "consolemail")
    if not address:
        return {}
    if address == "consolemail://":
        return {"EMAIL_BACKEND": "django.core.mail.backends.console.EmailBackend"}
    parts = urlsplit(address)
    if parts.scheme == "consolemail":
        raise ImproperlyConfigured("EMAIL_URL must have nothing after consolemail://.")
    if not parts.hostname or parts.path.strip("/"):
        raise ImproperlyConfigured("EMAIL_URL must end with a host, like smtp://localhost:25.")
    if bool(parts.username) != bool(parts.password):
        raise ImproperlyConfigured("EMAIL_URL must have both a name and a password, or neither.")
    encryption, declined = _encryption(address)
    port = parts.port or _PORTS[encryption]
    if parts.password and not encryption and not is_loopback(parts.hostname):
        encryption = "ssl" if port == _PORTS["ssl"] else "tls"
        if encryption in declined:
            raise ImproperlyConfigured(
                "EMAIL_URL would send its password unencrypted to another machine. "
                "Leave out its options, or its name and password."
            )
    return {
        "EMAIL_BACKEND": "core.smtp.EmailBackend",
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_TLS": encryption == "tls",
        "EMAIL_USE_SSL": encryption == "ssl",
    }


def _encryption(address: str) -> tuple[str, set[str]]:
    """The kind that the scheme and options ask for, if any, and the kinds that they turn off."""
    asked, declined = set(urlsplit(address).scheme.split("+")[1:]), set[str]()
    for option, value in url_settings.options("EMAIL_URL", address).items():
        kind = option.lower().removeprefix("email_use_")
        if kind not in ("tls", "ssl") or value.lower() not in _YES + _NO:
            raise ImproperlyConfigured("EMAIL_URL's only options are tls and ssl, true or false.")
        (asked if value.lower() in _YES else declined).add(kind)
    if len(asked) > 1 or asked & declined:
        raise ImproperlyConfigured("EMAIL_URL's scheme and options disagree about encryption.")
    return next(iter(asked), ""), declined


def sender(site: str) -> str:
    address = setting("CLUEDO_MAIL_FROM")
    if address and (len(getaddresses([address])) != 1 or "@" not in parseaddr(address)[1]):
        raise ImproperlyConfigured('CLUEDO_MAIL_FROM must look like "Name" <name@example.org>.')
    return address or f"cluedo@{urlsplit(site).hostname or 'localhost'}"
