"""Run calculations in another process, at a low priority.

On a thread they would hold the GIL, for which a move would wait again at every query.
The child ends when its input closes, so a server that is killed leaves nothing running for long.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, TypeVar, cast

_T = TypeVar("_T")

_NICENESS = 10


class ChildProcess:
    """For one thread at a time. It starts with its first work, and stays up until `close`."""

    def __init__(self, *, timeout: float) -> None:
        self._timeout = timeout
        self._child: subprocess.Popen[bytes] | None = None

    @classmethod
    def run_once(cls, work: Callable[[], _T], *, timeout: float) -> _T:
        """For rare work, between which a child would only take up memory."""
        child = cls(timeout=timeout)
        try:
            return child.run(work)
        finally:
            child.close()

    def run(self, work: Callable[[], _T]) -> _T:
        """`work` must be picklable, and its module must not need Django.

        Raises ChildProcessError if it raises, and TimeoutError if the child ends with no answer.
        """
        child = self._started()
        requests, answers = cast(IO[bytes], child.stdin), cast(IO[bytes], child.stdout)
        alarm = threading.Timer(self._timeout, child.kill)
        alarm.daemon = True
        alarm.start()
        try:
            requests.write(pickle.dumps(work))
            requests.flush()
            failure, answer = pickle.load(answers)  # noqa: S301
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            raise TimeoutError(f"A calculation ended with status {child.returncode}.") from None
        finally:
            alarm.cancel()
        if failure:
            raise ChildProcessError(f"A calculation failed:\n{failure}")
        return cast(_T, answer)

    def close(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            with suppress(OSError, ValueError):
                child.communicate()

    def _started(self) -> "subprocess.Popen[bytes]":
        if self._child is None or self._child.poll() is not None:
            self.close()
            self._child = subprocess.Popen(  # noqa: S603
                [sys.executable, "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parents[1],
                # NumPy would start a thread for each core.
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            )
        return self._child


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            work = pickle.load(sys.stdin.buffer)  # noqa: S301
            try:
                reply = "", work()
            except Exception as error:
                # Its text may name a card.
                trace = "".join(traceback.format_tb(error.__traceback__))
                reply = trace + type(error).__name__, None
            sys.stdout.buffer.write(pickle.dumps(reply))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
