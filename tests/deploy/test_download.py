"""The README's command needs no compiler: it is run here, and resolved for other platforms."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from uv import find_uv_bin

from tests.support.servers import ROOT, Site

from .installing import play_a_game, run, serving

pytestmark = pytest.mark.release

# The oldest, the newest that `uv run` takes, and the newest there is.
PYTHONS = ["3.11", "3.14", "3.15"]
PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]
# These lack a wheel somewhere. The last test builds them where there is no compiler.
BUILT_FROM_SOURCE = ["autobahn", "http-ece"]


def resolve(platform, python):
    # The pins hold the dependencies of every platform, so none has to be followed.
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = "\n".join(line for line in lines if line.partition("==")[0] not in BUILT_FROM_SOURCE)
    command = [find_uv_bin(), "pip", "compile", "-", "--no-deps", "--only-binary=:all:"]
    command += [f"--python-platform={platform}", f"--python-version={python}"]
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"}
    return subprocess.run(command, input=pins, env=env, capture_output=True, text=True, timeout=600)


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_all_that_is_compiled_has_a_wheel(platform, python):
    resolved = resolve(platform, python)
    assert resolved.returncode == 0, resolved.stderr
    assert ("psycopg-binary==" in resolved.stdout) == (platform != "aarch64-pc-windows-msvc")


def test_intel_macs_are_unsupported_for_want_of_a_security_librarys_wheel():
    refused = resolve("x86_64-apple-darwin", PYTHONS[0]).stderr
    assert re.search(r"(argon2-cffi-bindings|cryptography)\S* has no", refused)


def test_a_download_serves_a_game_with_only_uv_and_without_postgresqls_driver(tmp_path):
    download = tmp_path / "cluedo (1) café"
    for name in run("git", "ls-files", cwd=ROOT).splitlines():
        (download / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, download / name)
    # As on Windows for ARM.
    script = download / "manage.py"
    script.write_text(re.sub(r'#   "psycopg-binary=.*\n', "", script.read_text()))
    (programs := tmp_path / "bin").mkdir()
    (programs / "uv").symlink_to(find_uv_bin())

    command = re.search(r"^(uv run .*) serve --open", (ROOT / "README.md").read_text(), re.M)[1]
    site = Site(
        tmp_path,
        CLUEDO_DATA_DIR="",
        PATH=str(programs),
        UV_CACHE_DIR=str(tmp_path / "cache"),
        UV_NO_BINARY_PACKAGE=" ".join(BUILT_FROM_SOURCE),
        UV_PYTHON=os.environ.get("UV_PYTHON", os.path.realpath(sys.executable)),
    )
    site.program, site.cwd = command.split(), download
    installed = site.manage("migrate")
    assert installed.returncode == 0, installed.stderr
    assert "Built autobahn" in installed.stderr

    with serving(site):
        play_a_game(site)
    assert (download / "data/cluedo.sqlite3").exists()
    assert "Traceback" not in site.log.read_text()
