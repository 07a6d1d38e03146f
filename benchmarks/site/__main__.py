import asyncio
import platform
import resource
from argparse import ArgumentParser

import psutil

from benchmarks import sites
from tests.support import programs

from . import (
    against_bare,
    classroom,
    crowds,
    hundred,
    kinds,
    large_sites,
    lobby_lists,
    long_games,
    long_histories,
    restarts,
    spectators,
    tournament,
)

_LONGEST_PART_SECONDS = 1800
_PARTS = {
    "bare": against_bare.measure,
    "long": long_games.measure,
    "large": large_sites.measure,
    "idle": crowds.idle_sockets,
    "tables": hundred.measure,
    "upgrade": restarts.upgrade,
    "servers": hundred.shared,
    "kinds": kinds.costs,
    "experts": kinds.unattended,
    "lists": lobby_lists.measure,
    "class": classroom.measure,
    "tournament": tournament.measure,
    "export": long_histories.export,
    "void": long_histories.voiding,
    "spectators": spectators.measure,
}


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.site")
    parser.add_argument("--stack", choices=sites.STACKS, action="append")
    parser.add_argument("--part", choices=_PARTS, action="append")
    asked = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    print(f"{psutil.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for stack in asked.stack or sites.STACKS:
        print(sites.STACKS[stack], flush=True)
        try:
            for part in asked.part or _PARTS:
                asyncio.run(asyncio.wait_for(_PARTS[part](stack), _LONGEST_PART_SECONDS))
        except programs.NotInstalledError as error:
            print(f"  Not measured: {error}")


if __name__ == "__main__":
    main()
