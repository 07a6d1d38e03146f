"""Real servers on spare loopback ports, each stopped by the test that started it."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SETTINGS = (
    "CLUEDO_URL",
    "CLUEDO_MAIL_FROM",
    "DATABASE_URL",
    "REDIS_URL",
    "EMAIL_URL",
    "CLUEDO_PUSH_HOSTS",
)
# Proxy settings in the environment must not take a test off this machine.
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def spare_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Site:
    """`manage.py serve`, as an operator would run it."""

    def __init__(self, folder, **settings):
        self.folder, self.port = Path(folder), spare_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / f"serve-{self.port}.log"
        self.env = {
            **os.environ,
            **dict.fromkeys(SETTINGS, ""),
            "DJANGO_SETTINGS_MODULE": "cluedo_site.settings",
            "CLUEDO_DATA_DIR": str(self.folder / "data"),
            "CLUEDO_RATE_LIMITS": "off",
            "CLUEDO_BEHIND_PROXY": "off",
            **settings,
        }

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        command = [sys.executable, "manage.py", "serve", "--port", str(self.port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, cwd=ROOT, env=self.env, stdout=log, stderr=log)
        eventually(lambda: self.process.poll() is not None or listening(self.port), "the site")
        assert self.process.poll() is None, self.log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def manage(self, *arguments):
        command = [sys.executable, "manage.py", *arguments]
        return subprocess.run(
            command, cwd=ROOT, env=self.env, capture_output=True, text=True, timeout=300
        )

    def shell(self, code):
        result = self.manage("shell", "--no-imports", "-c", code)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    @contextmanager
    def worker(self, name):
        """Give the file that it logs to."""
        log = self.folder / f"worker-{name}.log"
        command, options = [sys.executable, "manage.py", "worker"], {"cwd": ROOT, "env": self.env}
        with (
            log.open("w") as out,
            _running(command, log.read_text, stdout=out, stderr=out, **options),
        ):
            yield log

    def token(self, name):
        result = self.manage("token", name, "--create")
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def fetch(self, path, data=None, headers=None):
        request = urllib.request.Request(self.url + path, data, headers or {})
        try:
            response = DIRECT.open(request, timeout=30)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, response.read().decode(errors="replace")

    def api(self, token, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        status, text = self.fetch(f"/api/v1/{path}", data, headers)
        return status, json.loads(text)

    def people(self, *names):
        """Accounts, made if need be, each with an API token and a signed-in session."""
        return json.loads(self.shell(_SIGN_IN.format(names=names, role={})))

    def staff(self, *names, owner=False):
        role = {"is_staff": True, "is_superuser": owner}
        return json.loads(self.shell(_SIGN_IN.format(names=names, role=role)))

    def start_game(self, tokens, edition, **settings):
        _, lobby = self.api(tokens[0], "lobbies", {"edition": edition, **settings})
        for token in tokens[1:]:
            self.api(token, f"lobbies/{lobby['id']}/join", {"code": lobby["code"]})
        return self.api(tokens[0], f"lobbies/{lobby['id']}/start", {"first": "scarlett"})[1]["game"]


_SIGN_IN = """
import json
from django.test import Client
from accounts import services
from accounts.models import User
people = []
for name in {names!r}:
    user = User.objects.named(name).first() or services.create_user(name=name)
    client = Client()
    services.update_profile(user=user, **{role!r})
    client.force_login(user)
    token, session = services.issue_token(user=user), client.cookies["sessionid"].value
    people.append(dict(name=name, id=user.pk, token=token, session=session))
print(json.dumps(people))
"""


@contextmanager
def _running(command, ready, stop=signal.SIGTERM, **options):
    quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, **{**quietly, **options})
    try:
        eventually(lambda: process.poll() is not None or ready(), command[0])
        assert process.poll() is None, f"{command[0]} did not start"
        yield process
    finally:
        process.send_signal(stop)
        process.wait()


@contextmanager
def redis_server():
    program = shutil.which("redis-server") or pytest.skip("Redis is not installed")
    port = spare_port()
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with _running(command, lambda: listening(port), cwd=tempfile.gettempdir()) as process:
        yield f"redis://127.0.0.1:{port}/0", process


@contextmanager
def postgresql_server():
    # Debian keeps the server's programs off the PATH.
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    programs = Path(found[0] or pytest.skip("PostgreSQL is not installed")).resolve().parent
    port = spare_port()
    with tempfile.TemporaryDirectory() as folder:
        # PostgreSQL refuses to run as root.
        options = {"cwd": folder, **({"user": "nobody"} if os.geteuid() == 0 else {})}
        if "user" in options:
            shutil.chown(folder, "nobody")
        create = [programs / "initdb", "-D", "db", "-U", "cluedo", "-A", "trust", "-E", "UTF8"]
        subprocess.run(
            [*create, "--no-sync", "--no-locale"], check=True, capture_output=True, **options
        )
        address = ["-h", "127.0.0.1", "-p", str(port)]

        def ready():
            return subprocess.run([programs / "pg_isready", "-q", *address]).returncode == 0

        command = [programs / "postgres", "-D", "db", "-k", folder, *address]
        with _running(command, ready, stop=signal.SIGINT, **options) as process:
            yield f"postgres://cluedo@127.0.0.1:{port}/postgres", process
