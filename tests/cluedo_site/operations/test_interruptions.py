"""Commands that are stopped half way."""

import signal
import sys
from pathlib import Path

import pytest

from tests.support.servers import Site

STORED = next((Path(__file__).parent / "sites").glob("*.backup"))
_SIGNALLED = """
import os
from cluedo_site import command_line
from cluedo_site.operations.backups import rows
step = rows.{step}
def signalled(model, *rest):
    if model._meta.db_table == "games_seat":
        os.kill(os.getpid(), {number})
    return step(model, *rest)
rows.{step} = signalled
command_line.main()
"""


def stopped(folder, how, step, *arguments):
    site = Site(folder)
    site.program = (sys.executable, "-c", _SIGNALLED.format(step=step, number=int(how)))
    return site.manage(*map(str, arguments)).returncode


@pytest.mark.release
def test_a_killed_restore_can_be_run_again_and_a_stopped_backup_leaves_nothing(tmp_path):
    assert stopped(tmp_path, signal.SIGKILL, "insert", "restore", STORED) == -signal.SIGKILL
    again = Site(tmp_path).manage("restore", str(STORED))
    assert (again.returncode, again.stderr) == (0, "")
    assert stopped(tmp_path, signal.SIGTERM, "select", "backup", tmp_path / "copy") == 143
    assert [path.name for path in tmp_path.iterdir()] == ["data"]
