"""Gather all that goes wrong, so that one run shows every fault and not only the first."""

import logging
import reprlib
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb

_SOURCES = tuple(
    str(Path(__file__).parents[2] / app)
    for app in ("accounts", "cluedo_site", "core", "games", "moderation", "tournaments")
)
_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 90
_BRIEF.maxdict = _BRIEF.maxlist = _BRIEF.maxtuple = 12


class Faults(logging.Handler):
    """Whatever is raised or logged as an error, each with the first input that led to it."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self._found, self._sent = {}, None

    @contextmanager
    def sending(self, *sent):
        self._sent = sent
        try:
            yield
        except (Exception, BaseExceptionGroup) as error:
            self._add(_described(error))

    def emit(self, record):
        # Django logs some requests that it has rightly refused.
        if not record.name.startswith("django.security."):
            self._add(_described(record.exc_info[1]) if record.exc_info else record.getMessage())

    def _add(self, fault):
        self._found.setdefault(fault, _BRIEF.repr(self._sent))

    def must_be_none(self):
        report = "\n".join(f"{fault}\n    after {sent}" for fault, sent in self._found.items())
        assert not self._found, report.encode(errors="backslashreplace").decode()


def _described(error):
    if isinstance(error, BaseExceptionGroup):
        return "; ".join(str(each)[:300] for each in error.exceptions)
    frames = extract_tb(error.__traceback__)
    ours = [f for f in frames if f.filename.startswith(_SOURCES)]
    places = ", ".join(f"{Path(f.filename).name}:{f.lineno}" for f in [*ours[-2:], frames[-1]])
    return f"{type(error).__name__} at {places}: {str(error)[:100]}"
