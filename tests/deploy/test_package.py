"""The wheel and the repository, each installed by pip and run from another folder.

The wheel has the pinned dependencies. The repository has the lowest that the ranges allow.
"""

import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.servers import ROOT, Site

from .installing import play_a_game, run

pytestmark = pytest.mark.slow


def copy_what_the_image_is_built_from(folder):
    for names in re.findall(r"^COPY ([^-].*) \S+$", (ROOT / "deploy/Dockerfile").read_text(), re.M):
        for name in names.split():
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)


def install_wheel(source, pip):
    run(sys.executable, "-m", "build", cwd=source)
    (wheel,) = source.glob("dist/*.whl")
    run(pip, "install", "--no-compile", "--constraint", "requirements.txt", wheel, cwd=source)


def install_from_git(source, pip):
    who = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=no")
    for step in (["init"], ["add", "."], [*who, "commit", "--message", "Test"]):
        run("git", *step, cwd=source)
    # The lowest of these two that has a wheel for this Python, or they would be compiled.
    lowest = ("--resolution=lowest-direct", "--only-binary=numpy", "--only-binary=psycopg-binary")
    uv = (sys.executable, "-m", "uv", "pip", "install", "--python", pip.with_name("python"))
    run(*uv, *lowest, "--requirements", "pyproject.toml", cwd=source)
    run(pip, "install", f"git+{source.as_uri()}", cwd=source)


def installed_site(home, cluedo):
    site = Site(home, HOME=str(home), XDG_DATA_HOME="", CLUEDO_DATA_DIR="", PYTHONPATH="")
    site.program, site.cwd = (cluedo,), home
    del site.env["DJANGO_SETTINGS_MODULE"], site.env["CLUEDO_LOG_LEVEL"]
    return site


@pytest.mark.release
@pytest.mark.parametrize("install", [install_wheel, install_from_git])
def test_an_installed_site_serves_whole_games_from_any_folder(install, tmp_path):
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    programs, source, home = tmp_path / "venv/bin", tmp_path / "source", tmp_path / "my café"
    source.mkdir()
    home.mkdir()
    copy_what_the_image_is_built_from(source)
    install(source, programs / "pip")
    shutil.rmtree(source)
    (home / ".env").write_text("CLUEDO_LOG_LEVEL=info")
    with installed_site(home, programs / "cluedo") as site:
        play_a_game(site)
        assert site.manage("backup", "site.backup").returncode == 0
    log = site.log.read_text()
    data = Path(re.search("Its data folder is (.*)", log)[1])
    assert (data / "cluedo.sqlite3").exists()
    assert home in data.parents
    assert "GET /rules/ 200" in log
    assert "Traceback" not in log
