"""Read the operator's settings. A wrong one stops start-up with a message that names it.

These messages are not translated: they come before Django, and so gettext, can start.
"""

import codecs
import os
import re
import secrets
import tempfile
from contextlib import suppress
from difflib import get_close_matches
from email.utils import getaddresses, parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_DEFAULT_PORTS = {"http": 80, "https": 443}
_NAMES = (
    "CLUEDO_BEHIND_PROXY",
    "CLUEDO_DATA_DIR",
    "CLUEDO_ENV_FILE",
    "CLUEDO_LOG_LEVEL",
    "CLUEDO_MAIL_FROM",
    "CLUEDO_PUSH_HOSTS",
    "CLUEDO_RATE_LIMITS",
    "CLUEDO_SECRET_KEY",
    "CLUEDO_URL",
    "DATABASE_URL",
    "EMAIL_URL",
    "REDIS_URL",
)
# What Django's own check of a key asks for.
_SHORTEST_KEY, _FEWEST_CHARACTERS = 50, 5
# Kept out of os.environ, which cannot hold accents under an ASCII locale.
_from_file: dict[str, str] = {}


def env_file(usual: Path) -> Path:
    if not (named := setting("CLUEDO_ENV_FILE")):
        return usual
    if not (path := Path(named).expanduser()).is_file():
        raise ImproperlyConfigured("CLUEDO_ENV_FILE must name a file that exists.")
    return path


def read_env_file(path: Path) -> None:
    """Load a `.env` file as any editor may have saved it. The real environment wins.

    django-environ's reader would skip, with only a warning, a line that it cannot parse.
    """
    if not path.is_file():
        return
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be read: {error.strerror}.") from None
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


def refuse_misspelt_names() -> None:
    """A slip would leave a default in force. Names that are not close belong to other programs."""
    for name in (*_from_file, *(name for name in os.environ if name.startswith("CLUEDO"))):
        close = get_close_matches(name, _NAMES, 1, 0.85)
        if close and close[0] != name and not setting(close[0]):
            raise ImproperlyConfigured(f"{name} is not a setting. Did you mean {close[0]}?")


def setting(name: str) -> str:
    return os.environ.get(name, _from_file.get(name, "")).strip()


def switch(name: str, default: str) -> bool:
    value = setting(name).lower() or default
    if value not in ("on", "off"):
        raise ImproperlyConfigured(f"{name} must be 'on' or 'off'.")
    return value == "on"


def log_level() -> str:
    level = setting("CLUEDO_LOG_LEVEL").upper() or "WARNING"
    if level not in ("INFO", "WARNING"):
        raise ImproperlyConfigured("CLUEDO_LOG_LEVEL must be 'warning' or 'info'.")
    return level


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


def given_secret_key() -> str:
    """For servers that share no folder."""
    key = setting("CLUEDO_SECRET_KEY")
    if key and (len(key) < _SHORTEST_KEY or len(set(key)) < _FEWEST_CHARACTERS):
        raise ImproperlyConfigured("CLUEDO_SECRET_KEY must be at least 50 random characters.")
    return key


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
        # Each thread keeps its connection. Opening one costs more than a move's queries.
        config["CONN_MAX_AGE"] = None
    else:
        # Room for every thread of a process, so a wait means an outage, and is kept short. The
        # pool's own attempts to reconnect would otherwise grow minutes apart.
        options["pool"] = {"min_size": 2, "max_size": 24, "timeout": 4, "reconnect_timeout": 3}
        options.setdefault("connect_timeout", 5)
        # For `accounts.prepared`. Django's own statements are never prepared.
        options["prepare_threshold"] = 1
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
