"""Serve the game page's many small static files as a few.

Sent one by one, their headers and separate compression take that page past 150 KB.
"""

from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

# Templates name a bundle as they would a file. Its parts are in its folder, and have its suffix.
# The scripts of one bundle share `document.currentScript`, and an error in one stops the rest.
BUNDLES = {
    "css/game-bundle.css": "board game ending actions steps notebook staging game-page audience",
    "js/live-bundle.js": (
        "live/page live/updates live/requests live/socket live/catch-up submissions"
    ),
    "js/table-bundle.js": "motion sound staging game touch clock",
    "js/seat-bundle.js": "acting choosing recap",
    "js/notebook-bundle.js": "outbox notebook second-screen",
}
_TYPES = {"css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8"}


@cache
def content(name: str) -> bytes:
    kind = name.partition("/")[0]
    folder = settings.BASE_DIR / "static" / kind
    return b"\n".join((folder / f"{part}.{kind}").read_bytes() for part in BUNDLES[name].split())


class BundleMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        name = request.path.removeprefix(settings.STATIC_URL)
        if name not in BUNDLES or request.method not in ("GET", "HEAD"):
            return self.get_response(request)
        response = HttpResponse(content(name), content_type=_TYPES[name.partition("/")[0]])
        patch_cache_control(response, public=True, max_age=settings.WHITENOISE_MAX_AGE)
        return response
