"""Static addresses that change with their file, so that browsers may keep them for good."""

import hashlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

from . import bundles


class FingerprintedStorage(StaticFilesStorage):
    # There is one storage, which lives as long as the process.
    @cache  # noqa: B019
    def url(self, name: str | None) -> str:
        return super().url(name) + _fingerprint(name or "")


def _fingerprint(name: str) -> str:
    if name in bundles.BUNDLES:
        content = bundles.content(name)
    elif name and isinstance(path := finders.find(name), str):
        content = Path(path).read_bytes()
    else:
        return ""
    return "?v=" + hashlib.sha256(content).hexdigest()[:8]
