"""`manage.py`, which an installed package calls `cluedo`."""

import gc
import os
import signal
import sys
from argparse import ArgumentParser

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cluedo_site.settings")
    # NumPy's arrays here are small, so more threads would only take cores from moves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing makes little garbage, and looking for it takes a tenth of the time to start.
    gc.set_threshold(50_000)
    if (url := _url_option(sys.argv[1:])) is not None:
        os.environ["CLUEDO_URL"] = url
    try:
        # Left to itself, Django hides a wrong setting behind "Unknown command".
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(str(error).replace("CLUEDO_URL must", "--url must") if url else str(error))
    # So that a command which is stopped removes its drafts. Servers and workers set their own.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    execute_from_command_line(sys.argv)


def _url_option(arguments: list[str]) -> str | None:
    """`serve --url`. Settings follow from it, and they are read before a command's options."""
    if arguments[:1] != ["serve"]:
        return None
    parser = ArgumentParser(add_help=False)
    parser.add_argument("--url")
    url: str | None = parser.parse_known_args(arguments)[0].url
    return url
