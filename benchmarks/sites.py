"""The site and the bare loop, each as a real server with storage of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import psutil

from tests.support import programs
from tests.support.browsing import Person

STACKS = {"sqlite": "SQLite", "postgresql": "PostgreSQL and Redis"}

_ROOT = Path(__file__).parents[1]
_QUIET_SHARE = 0.1


class Server:
    def __init__(self, folder: Path, settings: dict[str, str], *flags: str, bare: bool) -> None:
        port, self.log = programs.spare_port(), folder / "log"
        self._again = partial(Server, folder, settings, *flags, bare=bare)
        self.url = f"http://127.0.0.1:{port}"
        ours = ("CLUEDO_URL", "CLUEDO_SECRET_KEY", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
        self._env = {
            **os.environ,
            **dict.fromkeys(ours, ""),
            "DJANGO_SETTINGS_MODULE": f"{'benchmarks.bare' if bare else 'cluedo_site'}.settings",
            "CLUEDO_DATA_DIR": str(folder),
            "CLUEDO_RATE_LIMITS": "off",
            **settings,
        }
        command = ["manage.py", "serve", "--port", str(port), *flags]
        if bare:
            self.run("django", "migrate", "--run-syncdb")
            command = [
                "-m",
                "daphne",
                "-v",
                "0",
                "-p",
                str(port),
                "benchmarks.bare.asgi:application",
            ]
        self.program = programs.Program(
            [sys.executable, *command],
            lambda: programs.listening(port),
            cwd=_ROOT,
            env=self._env,
            stderr=self.log.open("a"),
        )

    @property
    def process(self) -> psutil.Process:
        return psutil.Process(self.program.process.pid)

    @contextmanager
    def another(self) -> Iterator["Server"]:
        """A second server of the same site."""
        server = self._again()
        with server.program:
            yield server

    def worker(self) -> programs.Program:
        command = [sys.executable, "manage.py", "worker"]
        log = self.log.open("a")
        return programs.Program(command, lambda: True, cwd=_ROOT, env=self._env, stderr=log)

    def run(self, module: str, *arguments: str) -> str:
        command = [sys.executable, "-m", module, *arguments]
        return subprocess.check_output(command, cwd=_ROOT, env=self._env, text=True, timeout=1800)

    def people(self, count: int) -> list[Person]:
        return self.named(*(f"Player{n}" for n in range(1, count + 1)))

    def named(self, *names: str) -> list[Person]:
        """Those players, and then a moderator."""
        return [Person(**each) for each in json.loads(self.run("benchmarks.people", *names))]

    def seconds_worked(self) -> float:
        """With the processes that it starts for reviews."""
        seconds = sum(self.process.cpu_times()[:4])
        for child in self.process.children():
            with suppress(psutil.NoSuchProcess):
                seconds += sum(child.cpu_times()[:2])
        return seconds

    def settle(self) -> None:
        """Wait until its background work is done, which would slow whatever is measured next."""

        def quiet() -> bool:
            before = self.seconds_worked()
            time.sleep(1.2)
            return self.seconds_worked() - before < 1.2 * _QUIET_SHARE

        programs.eventually(quiet, "the server to fall quiet", 600)


@contextmanager
def running(stack: str, *flags: str, bare: bool = False, limits: bool = False) -> Iterator[Server]:
    with ExitStack() as started:
        folder = Path(started.enter_context(tempfile.TemporaryDirectory()))
        settings = {"CLUEDO_RATE_LIMITS": "on"} if limits else {}
        if stack == "postgresql":
            settings["DATABASE_URL"] = started.enter_context(programs.postgresql()).url
            settings["REDIS_URL"] = started.enter_context(programs.redis()).url
        server = Server(folder, settings, *flags, bare=bare)
        with server.program:
            yield server
            complaints = [line for line in server.log.read_text().splitlines() if "ERROR" in line]
        if complaints:
            raise RuntimeError("The server logged errors:\n" + "\n".join(complaints[:10]))
