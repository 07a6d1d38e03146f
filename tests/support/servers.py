"""Real servers on spare loopback ports, each stopped by the test that started it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
import weakref
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support import programs
from tests.support.empty_database import empty_database
from tests.support.programs import Program, eventually, listening, spare_port

ROOT = Path(__file__).parents[2]
SETTINGS = (
    "CLUEDO_URL",
    "CLUEDO_BEHIND_PROXY",
    "CLUEDO_MAIL_FROM",
    "DATABASE_URL",
    "REDIS_URL",
    "EMAIL_URL",
    "CLUEDO_PUSH_HOSTS",
    "CLUEDO_SECRET_KEY",
    "CLUEDO_LOG_LEVEL",
    "CLUEDO_ENV_FILE",
)
# Proxy settings in the environment must not take a test off this machine.
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Site:
    """`manage.py serve`, as an operator would run it."""

    program, cwd = (sys.executable, "manage.py"), ROOT

    def __init__(self, folder, *flags, **settings):
        self.folder, self.flags, self.port = Path(folder), flags, spare_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / f"serve-{self.port}.log"
        self.env = {
            **os.environ,
            **dict.fromkeys(SETTINGS, ""),
            "DJANGO_SETTINGS_MODULE": "cluedo_site.settings",
            "CLUEDO_DATA_DIR": str(self.folder / "data"),
            "CLUEDO_RATE_LIMITS": "off",
            **settings,
        }

    @classmethod
    def migrated(cls, folder, *flags, **settings):
        """An empty site on SQLite, spared the seconds that a first start spends on migrating."""
        (Path(folder) / "data").mkdir()
        (Path(folder) / "data/cluedo.sqlite3").write_bytes(empty_database())
        return cls(folder, *flags, **settings)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        command = [*self.program, "serve", "--port", str(self.port), *self.flags]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=self.cwd, env=self.env, stdout=log, stderr=log
            )
        eventually(lambda: self.process.poll() is not None or listening(self.port), "the site")
        assert self.process.poll() is None, self.log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def manage(self, *arguments):
        command = [*self.program, *arguments]
        return subprocess.run(
            command, cwd=self.cwd, env=self.env, capture_output=True, text=True, timeout=300
        )

    def shell(self, code):
        result = self.manage("shell", "--no-imports", "-c", code)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def worker_program(self, name):
        log = self.folder / f"worker-{name}.log"
        log.touch()
        command, out = [*self.program, "worker"], log.open("a")
        weakref.finalize(self, out.close)
        return Program(command, log.read_text, stdout=out, stderr=out, cwd=self.cwd, env=self.env)

    @contextmanager
    def worker(self, name):
        """Give the file that it logs to."""
        with self.worker_program(name):
            yield self.folder / f"worker-{name}.log"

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
from accounts.services import tokens, users
from accounts.models import User
people = []
for name in {names!r}:
    user = User.objects.named(name).first() or users.create_user(name=name)
    client = Client()
    users.update_profile(user=user, **{role!r})
    client.force_login(user)
    token, session = tokens.issue(user=user), client.cookies["cluedo_session"].value
    people.append(dict(name=name, id=user.pk, token=token, session=session))
print(json.dumps(people))
"""


@contextmanager
def installed(service):
    """Run one of `programs`, or skip the test."""
    try:
        with service() as server:
            yield server
    except programs.NotInstalledError as error:
        pytest.skip(str(error))


@contextmanager
def redis_server():
    with installed(programs.redis) as server:
        yield server.url, server.process


@contextmanager
def postgresql_server():
    with installed(programs.postgresql) as server:
        yield server.url, server.process


@contextmanager
def pgbouncer(database):
    """Give the address of a pooler in transaction mode, in front of this PostgreSQL."""
    program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
    if program is None:
        pytest.skip("PgBouncer is not installed")
    port, behind = spare_port(), urlsplit(database).port
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (settings := Path(folder, "pgbouncer.ini")).write_text(_POOLER.format(port, behind))
        # It refuses to run as root.
        user = ["--user", "nobody"] if os.geteuid() == 0 else []
        with Program([program, *user, settings], lambda: listening(port)):
            yield database.replace(f":{behind}/", f":{port}/")


# Taking its sessions in turn, it shows at once whatever counts on keeping one.
_POOLER = """
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
[databases]
postgres = host=127.0.0.1 port={} user=cluedo
"""
