"""What the docs have a host put in the checkout must reach neither a commit nor the image."""

import subprocess
from fnmatch import fnmatch
from pathlib import PurePath

import pytest

from tests.support.servers import ROOT

SECRET = [
    "site.backup",
    "deploy/site.backup",
    "deploy/.site.backup.k3j2.part",
    ".env",
    "deploy/.env",
    "deploy/.env.old",
    "deploy/secret-key",
    "elsewhere/secret-key-until-20260101-120000",
    "cluedo.sqlite3",
    "elsewhere/cluedo.sqlite3-wal",
    "before-upgrade-2026-01-01-schema-9.sqlite3",
]


@pytest.mark.parametrize("path", SECRET)
def test_the_image_leaves_it_out(path):
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    anywhere = [line.removeprefix("**/") for line in lines if line.startswith("**/")]
    assert any(fnmatch(PurePath(path).name, pattern) for pattern in anywhere)


def test_git_leaves_them_out_and_keeps_the_examples(tmp_path):
    (tmp_path / ".gitignore").write_text((ROOT / ".gitignore").read_text())
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    asked = ["git", "check-ignore", *SECRET, "deploy/example.env", "deploy/defaults.env"]
    ignored = subprocess.run(asked, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert ignored.stdout.split() == SECRET
