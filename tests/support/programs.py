"""Chromium, and PostgreSQL and Redis on spare loopback ports, for benchmarks and tests."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

_T = TypeVar("_T")

QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# The shell has the same engine as the full browser, and is much faster.
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


class NotInstalledError(Exception):
    pass


def spare_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(condition: Callable[[], _T], what: str, seconds: float = 60) -> _T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return result


class Program:
    """Runs while it is entered, and can be stopped and started again in between."""

    url = ""

    def __init__(
        self,
        command: Sequence[str | Path],
        ready: Callable[[], object],
        stop_with: signal.Signals = signal.SIGTERM,
        **options: Any,
    ) -> None:
        self._command, self._ready, self._stop_with = command, ready, stop_with
        self._options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options}

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def start(self) -> None:
        self.process = process = subprocess.Popen(self._command, **self._options)
        try:
            eventually(lambda: process.poll() is not None or self._ready(), str(self._command[0]))
        except TimeoutError:
            self.stop()
            raise
        if process.poll() is not None:
            raise RuntimeError(f"{self._command} did not start")

    def stop(self, how: signal.Signals | None = None) -> None:
        self.process.send_signal(how or self._stop_with)
        self.process.wait(120)


def chromium() -> str:
    names = (os.environ.get("CHROMIUM", ""), *_CHROMIUMS)
    if (program := next(filter(None, map(shutil.which, names)), None)) is None:
        raise NotInstalledError("Chromium is not installed")
    return program


@contextmanager
def redis() -> Iterator[Program]:
    if (program := shutil.which("redis-server")) is None:
        raise NotInstalledError("Redis is not installed")
    port = spare_port()
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with Program(command, lambda: listening(port), cwd=tempfile.gettempdir()) as server:
        server.url = f"redis://127.0.0.1:{port}/0"
        yield server


@contextmanager
def postgresql() -> Iterator[Program]:
    # Debian keeps the server's programs off the PATH.
    initdb = next(Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb"))
    if initdb is None:
        raise NotInstalledError("PostgreSQL is not installed")
    programs, port = Path(initdb).resolve().parent, spare_port()
    with tempfile.TemporaryDirectory() as folder:
        options: dict[str, Any] = {"cwd": folder}
        # PostgreSQL refuses to run as root.
        if os.geteuid() == 0:
            options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        create = [
            "-D",
            "db",
            "-U",
            "cluedo",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-sync",
            "--no-locale",
        ]
        subprocess.run([programs / "initdb", *create], check=True, capture_output=True, **options)
        address = ["-h", "127.0.0.1", "-p", str(port)]

        def ready() -> bool:
            return subprocess.run([programs / "pg_isready", "-q", *address]).returncode == 0

        command: list[str | Path] = [programs / "postgres", "-D", "db", "-k", folder, *address]
        with Program(command, ready, signal.SIGINT, **options) as server:
            server.url = f"postgres://cluedo@127.0.0.1:{port}/postgres"
            yield server
