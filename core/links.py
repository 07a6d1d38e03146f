"""Whole addresses, for pages to show to other people."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from . import network


def shareable_link(request: HttpRequest, path: str) -> str:
    """A whole address to show on a page. Never for mail: the Host header is the asker's choice."""
    if settings.CLUEDO_URL:
        return settings.CLUEDO_URL + path
    link = request.build_absolute_uri(path)
    # A peer that is not on loopback came through a container's port, and then the addresses that
    # this process sees are the container's.
    opened_here = is_local(link) and network.is_loopback(request.META.get("REMOTE_ADDR", ""))
    if opened_here and settings.SERVE_ADDRESS:
        # Looked up each time, since a laptop moves from one network to another.
        shared = [url for url in network.urls(*settings.SERVE_ADDRESS) if not is_local(url)]
        return shared[0] + path if shared else link
    return link


def is_local(link: str) -> bool:
    """True if it leads whoever opens it to their own machine."""
    host = urlsplit(link).hostname or ""
    return network.is_loopback(host) or host in network.EVERY_ADDRESS
