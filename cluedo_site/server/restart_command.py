"""The command that starts this server again, written the way that it was started."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from django.conf import settings

from core import network

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8000


def restart_command(*, host: str = "", url: str = "") -> str:
    host_now, port = settings.SERVE_ADDRESS or (DEFAULT_HOST, DEFAULT_PORT)
    words = [
        *_program(),
        "serve",
        *(flag for flag in ("--open", "--no-worker") if flag in sys.argv),
    ]
    if (host := host or host_now) != DEFAULT_HOST:
        words += ["--host", host]
    if port != DEFAULT_PORT:
        words += ["--port", str(port)]
    if url:
        words += ["--url", url]
    return shlex.join(words) if os.name == "posix" else " ".join(map(_quoted_for_windows, words))


def command_for_the_network() -> str | None:
    """The one that lets other devices in, if listening on loopback is all that keeps them out."""
    if settings.CLUEDO_URL or not settings.SERVE_ADDRESS:
        return None
    shut_in = network.is_loopback(settings.SERVE_ADDRESS[0])
    return restart_command(host=network.EVERY_ADDRESS[0]) if shut_in else None


def _program() -> list[str]:
    script = sys.argv[0]
    if Path(script).name == "manage.py":
        # uv tells the programs that it runs where it is.
        return ["uv", "run", script] if "UV" in os.environ else [sys.orig_argv[0], script]
    return [script if Path(script).stem == "cluedo" and not shutil.which("cluedo") else "cluedo"]


def _quoted_for_windows(word: str) -> str:
    return f'"{word}"' if " " in word else word
