"""deploy/Dockerfile, built and run by buildah in a chroot. It needs root, and no Docker engine.

BASE_IMAGE names a base to pull. Without it, a stand-in is made from Debian's packages.
"""

import json
import os
import platform
import shutil
import ssl

import pytest

from tests.support.programs import eventually, listening
from tests.support.servers import ROOT, Site

from .installing import play_a_game, program, run, serving

pytestmark = pytest.mark.release

PACKAGES = "python3,python3-venv,python-is-python3,ca-certificates"


@pytest.fixture
def buildah(tmp_path):
    if os.geteuid() != 0:
        pytest.skip("building the image needs root")
    storage = tmp_path / "storage"
    folders = ("--root", storage / "images", "--runroot", storage / "state")
    yield (program("buildah"), "--storage-driver", "vfs", *folders)
    # This driver copies every layer whole, which comes to gigabytes.
    shutil.rmtree(storage, ignore_errors=True)


def stand_in_base(buildah, folder):
    suite, files = platform.freedesktop_os_release()["VERSION_CODENAME"], folder / "base.tar"
    run(program("mmdebstrap"), "--variant=minbase", f"--include={PACKAGES}", suite, files)
    base = run(*buildah, "from", "scratch")
    run(*buildah, "add", base, files, "/")
    files.unlink()
    # Its pip trusts what this machine does, which matters behind a proxy.
    run(*buildah, "copy", base, ssl.get_default_verify_paths().cafile, "/etc/ssl/host.pem")
    run(*buildah, "config", "--env", "PIP_CERT=/etc/ssl/host.pem", base)
    run(*buildah, "config", "--env", "PATH=/usr/sbin:/usr/bin:/sbin:/bin", base)
    run(*buildah, "commit", "--rm", base, "localhost/stand-in")
    return "localhost/stand-in"


def test_the_image_builds_and_serves_a_game_as_its_own_user(buildah, tmp_path):
    base = os.environ.get("BASE_IMAGE") or stand_in_base(buildah, tmp_path)
    recipe = ("--file", "deploy/Dockerfile", "--build-arg", f"BASE_IMAGE={base}")
    run(*buildah, "build", "--isolation=chroot", *recipe, "--tag=localhost/cluedo", ".", cwd=ROOT)
    container = run(*buildah, "from", "--pull-never", "localhost/cluedo")
    config = json.loads(run(*buildah, "inspect", container))["OCIv1"]["config"]
    assert config["Cmd"] == ["serve", "--host", "0.0.0.0"]

    # As an engine does, buildah gives the container a volume that starts as the image's /data.
    inside = (*buildah, "run", "--isolation=chroot", container, "--")
    site = Site(tmp_path)
    site.program, site.env = (*inside, *config["Entrypoint"]), {"PATH": os.environ["PATH"]}
    run(*site.program, "migrate", env=site.env)
    with serving(site):
        play_a_game(site)
        assert json.loads(site.fetch("/healthz")[1])["ok"]
    eventually(lambda: not listening(site.port), "the container to stop")

    files = run(*inside, "stat", "--format=%u:%g %a", "/data/secret-key", "/data/cluedo.sqlite3")
    assert files.splitlines() == ["999:999 600"] * 2
    assert "Traceback" not in site.log.read_text()
