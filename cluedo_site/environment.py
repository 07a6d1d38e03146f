"""Read the operator's settings. A wrong one stops start-up with a message that names it.

These messages are not translated: they come before Django, and so gettext, can start.
"""

import codecs
import os
import re
import secrets
import tempfile
from contextlib import suppress
from email.utils import getaddresses, parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_DEFAULT_PORTS = {"http": 80, "https": 443}
# Kept out of os.environ, which cannot hold accents under an ASCII locale.
_from_file: dict[str, str] = {}


def read_env_file(path: Path) -> None:
    """Load a `.env` file as any editor may have saved it. The real environment wins.

    django-environ's reader would skip, with only a warning, a line that it cannot parse.
    """
    if not path.is_file():
        return
    raw = path.read_bytes()
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        raise ImproperlyConfigured(f"{path} must be saved as UTF-8.") from None
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line and not line.startswith("#"):
            name, equals, value = line.removeprefix("export ").partition("=")
            if not equals or not name.strip().isidentifier():
                raise ImproperlyConfigured(f"Line {number} of {path} must look like NAME=value.")
            _from_file[name.strip().upper()] = _unquoted(value.strip())


def _unquoted(value: str) -> str:
    """A value without its quotes, or a comment after it."""
    if quoted := re.fullmatch(r"""(["'])(.*?)\1(\s+#.*)?""", value):
        return quoted[2]
    return re.sub(r"(^|\s+)#.*", "", value)


def setting(name: str) -> str:
    return os.environ.get(name, _from_file.get(name, "")).strip()


def switch(name: str, default: str) -> bool:
    value = setting(name).lower() or default
    if value not in ("on", "off"):
        raise ImproperlyConfigured(f"{name} must be 'on' or 'off'.")
    return value == "on"


def url(name: str, *schemes: str) -> str:
    """The setting, if it is empty or a URL with one of these schemes."""
    value = setting(name)
    scheme, _, rest = value.partition("://")
    if not value:
        return ""
    if scheme.lower() not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {starts}.")
    try:
        parts = urlsplit(value)
        _ = parts.port, (parts.hostname or "").encode("idna")
    except ValueError:
        raise ImproperlyConfigured(f"{name} has a host or port that cannot be read.") from None
    return f"{scheme.lower()}://{rest}"


def site_url() -> str:
    """CLUEDO_URL as a browser writes it in an Origin header, or an empty string."""
    value = url("CLUEDO_URL", "http", "https")
    if not value:
        return ""
    parts = urlsplit(value)
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise ImproperlyConfigured("CLUEDO_URL must be a bare address, like https://example.org.")
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{host.encode('idna').decode()}{port}"


def data_dir(default: Path) -> Path:
    path = Path(setting("CLUEDO_DATA_DIR") or default).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"CLUEDO_DATA_DIR cannot be used: {error}") from None
    return path


def secret_key(folder: Path) -> str:
    """The site's key, made at first start and readable by its owner alone."""
    path = folder / "secret-key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                # A link appears whole or not at all, so processes that start together agree.
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        key = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"CLUEDO_DATA_DIR cannot hold the secret key: {error}") from None
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Restore it, or delete it to make a new key.")
    return key


def database(folder: Path) -> dict[str, Any]:
    address = url("DATABASE_URL", "postgres", "postgresql", "sqlite")
    default = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "cluedo.sqlite3"}
    config: dict[str, Any] = environ.Env.db_url_config(address) if address else default
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"] == default["ENGINE"]:
        _create_privately(config["NAME"])
        # IMMEDIATE is SQLite's row lock. FULL keeps an accepted move through a power cut.
        options["transaction_mode"] = "IMMEDIATE"
        options["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        options["timeout"] = 20
    else:
        options["pool"] = {"min_size": 2, "max_size": 20, "timeout": 10}
        config["CONN_HEALTH_CHECKS"] = True
    return config


def _create_privately(database: str | Path) -> None:
    """A database holds every hand, so it is private even in a folder that is not."""
    if database in ("", ":memory:"):
        raise ImproperlyConfigured("DATABASE_URL must name a file, or every game would be lost.")
    try:
        if not Path(database).exists():
            Path(database).touch(mode=0o600)
    except OSError as error:
        raise ImproperlyConfigured(
            f"DATABASE_URL or CLUEDO_DATA_DIR cannot be used: {error}"
        ) from None


def sender(site: str) -> str:
    address = setting("CLUEDO_MAIL_FROM")
    if address and (len(getaddresses([address])) != 1 or "@" not in parseaddr(address)[1]):
        raise ImproperlyConfigured('CLUEDO_MAIL_FROM must look like "Name" <name@example.org>.')
    return address or f"cluedo@{urlsplit(site).hostname or 'localhost'}"


def mail() -> dict[str, Any]:
    """Django's EMAIL_* settings, or nothing where the site sends no mail."""
    address = url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl", "consolemail")
    return dict(environ.Env.email_url_config(address)) if address else {}


def push_hosts() -> list[str]:
    """The only hosts that pushes go to. Without the setting, those of the four browser makers."""
    usual = "fcm.googleapis.com *.push.services.mozilla.com *.push.apple.com *.notify.windows.com"
    hosts = (setting("CLUEDO_PUSH_HOSTS") or usual).lower().replace(",", " ").split()
    if not all(re.fullmatch(r"(\*\.)?[a-z0-9][a-z0-9.-]*(:\d+)?", host) for host in hosts):
        raise ImproperlyConfigured("CLUEDO_PUSH_HOSTS must list hosts, like *.push.example.org.")
    return hosts
