"""Read the operator's settings. A wrong one stops start-up with a message that names it.

These messages are not translated: they come before Django, and so gettext, can start.
"""

import logging
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path

from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured
from dotenv import dotenv_values

from core.private_files import atomic_write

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
# Settings of Django and of libraries that a host might expect to work, and ours for each.
_INSTEAD = {
    r"EMAIL_(HOST.*|PORT|USE_.*|BACKEND)|(SMTP|MAIL)_(HOST|SERVER|PORT|USER.*|PASS.*)": "EMAIL_URL",
    r"DEFAULT_FROM_EMAIL|SERVER_EMAIL": "CLUEDO_MAIL_FROM",
    r"ALLOWED_HOSTS|CSRF_TRUSTED_ORIGINS": "CLUEDO_URL",
    r"SECRET_KEY": "CLUEDO_SECRET_KEY",
    r"PG(HOST|PORT|USER|PASS|DATABASE|SSL|SERVICE|OPTIONS).*": "DATABASE_URL",
    r"REDIS_(HOST|PORT|DB)": "REDIS_URL",
}
_LOOPBACK_AND_PRIVATE = "127.0.0.0/8 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 ::1 fc00::/7"
# What Django's own check of a key asks for.
_SHORTEST_KEY, _FEWEST_CHARACTERS = 50, 5
# Kept out of os.environ, which cannot hold accents under an ASCII locale.
_from_file: dict[str, str] = {}
_file_folder = Path()


def env_file(usual: Path) -> Path:
    if not (named := setting("CLUEDO_ENV_FILE")):
        return usual
    if not (path := path_in("CLUEDO_ENV_FILE", named)).is_file():
        raise ImproperlyConfigured("CLUEDO_ENV_FILE must name a file that exists.")
    return path


def read_env_file(path: Path) -> None:
    """Load a `.env` file. The real environment wins."""
    global _file_folder

    def refuse(record: logging.LogRecord) -> bool:
        raise ImproperlyConfigured(f"{path} must have NAME=value lines: {record.getMessage()}.")

    # python-dotenv only warns of a line that it cannot parse, which would leave a default in force.
    (log := logging.getLogger("dotenv.main")).addFilter(refuse)
    try:
        with _reading(path):
            values = dotenv_values(path, encoding="utf-8-sig", interpolate=False)
    finally:
        log.removeFilter(refuse)
    for name, value in values.items():
        if value is None or not name.isidentifier():
            raise ImproperlyConfigured(f"{path} must have NAME=value lines.")
        # In double quotes, the "\t" of a Windows path is read as a tab.
        if re.search(r"[\a-\r]", value.strip()) and name.upper() in _NAMES:
            raise ImproperlyConfigured(f"{name} has a backslash. Write its value with no quotes.")
        _from_file[name.upper()] = value
    _file_folder = path.absolute().parent


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ImproperlyConfigured(f"{path} must be saved as UTF-8.") from None


def refuse_misspelt_names() -> None:
    """A typo would leave a default in force. Names that are not close belong to other programs."""
    for name in (*_from_file, *os.environ):
        # The environment is shared, and DATABASE_URI there is no typo.
        likeness = 0.85 if name in _from_file or name.startswith("CLUEDO") else 0.95
        spellings = (name.upper(), name.upper().removeprefix("CLUEDO_"))
        close = [n for each in spellings for n in get_close_matches(each, _NAMES, 1, likeness)]
        if close and close[0] != name and not setting(close[0]):
            raise ImproperlyConfigured(f"{name} is not a setting. Did you mean {close[0]}?")


def refuse_unread_names() -> None:
    """Django's own settings are not read, and a host who sets one must not think that it holds."""
    # The environment is shared with other programs, but under Compose it holds the file's lines.
    django_mail = [n for n in os.environ if n.startswith("EMAIL_") and hasattr(global_settings, n)]
    for name in filter(setting, (*_from_file, *django_mail)):
        plain = name.removeprefix("DJANGO_")
        for pattern, ours in _INSTEAD.items():
            if re.fullmatch(pattern, plain):
                raise ImproperlyConfigured(f"{name} is not read by this site. Use {ours} instead.")
        if name == "CLUEDO_ENV_FILE":
            raise ImproperlyConfigured(f"{name} must be set in the environment, and not in a file.")
        if hasattr(global_settings, plain) or (name.startswith("CLUEDO_") and name not in _NAMES):
            raise ImproperlyConfigured(f"{name} is not read by this site. Remove it.")


def unknown_names() -> list[str]:
    """Those in the environment that look like ours. Kubernetes, for one, sets such names too."""
    return sorted(n for n in os.environ if n.upper().startswith("CLUEDO_") and n not in _NAMES)


def setting(name: str) -> str:
    return os.environ.get(name, _from_file.get(name, "")).strip()


def path_in(name: str, value: str) -> Path:
    """A path from this setting. One from the file is relative to that, wherever commands run."""
    start = _file_folder if name in _from_file and name not in os.environ else Path()
    try:
        return (start / Path(value).expanduser()).resolve()
    except (RuntimeError, ValueError) as error:
        raise ImproperlyConfigured(f"{name} is not a path that can be used: {error}") from None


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


def trusted_proxies(site: str) -> list[IPv4Network | IPv6Network]:
    """The peers whose X-Forwarded-For is believed. Anyone can send that header."""
    if setting("CLUEDO_BEHIND_PROXY"):
        networks = "0.0.0.0/0 ::/0" if switch("CLUEDO_BEHIND_PROXY", "off") else ""
    else:
        # `serve` speaks no TLS, so an https site has a proxy.
        networks = _LOOPBACK_AND_PRIVATE if site.startswith("https:") else ""
    return [ip_network(network) for network in networks.split()]


def data_dir(default: Path) -> Path:
    path = path_in("CLUEDO_DATA_DIR", setting("CLUEDO_DATA_DIR") or str(default))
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
            # It appears whole or not at all, so processes that start together agree.
            with suppress(FileExistsError), atomic_write(path) as draft:
                draft.write_text(secrets.token_urlsafe(50))
    except OSError as error:
        raise ImproperlyConfigured(f"CLUEDO_DATA_DIR cannot hold the secret key: {error}") from None
    with _reading(path):
        key = path.read_text(encoding="utf-8-sig").strip()
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Restore it, or delete it to make a new key.")
    return key


def push_hosts() -> list[str]:
    """The only hosts that pushes go to. Without the setting, those of the four browser makers."""
    usual = (
        "fcm.googleapis.com jmt17.google.com *.push.services.mozilla.com *.push.apple.com "
        "*.notify.windows.com"
    )
    hosts = (setting("CLUEDO_PUSH_HOSTS") or usual).lower().replace(",", " ").split()
    if not all(re.fullmatch(r"(\*\.)?[a-z0-9][a-z0-9.-]*(:\d+)?", host) for host in hosts):
        raise ImproperlyConfigured("CLUEDO_PUSH_HOSTS must list hosts, like *.push.example.org.")
    return [host.removesuffix(":443") for host in hosts]
