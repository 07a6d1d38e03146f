"""Static addresses that change with their file, so that browsers may keep them for good."""

import hashlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class FingerprintedStorage(StaticFilesStorage):
    # There is one storage, which lives as long as the process.
    @cache  # noqa: B019
    def url(self, name: str | None) -> str:
        return super().url(name) + _fingerprint(name or "")


def _fingerprint(name: str) -> str:
    path = finders.find(name) if name else None
    if not isinstance(path, str):
        return ""
    return "?v=" + hashlib.sha256(Path(path).read_bytes()).hexdigest()[:8]
