"""The format in which a page is kept up to date, by socket or by asking.

A page has several streams, such as the game and the chat, each with its own version.
An update is a header, `<!--update STREAM FROM TO-->`, and out-of-band fragments. FROM is the
version that it builds on, or `*` if it replaces all of the stream.
static/js/live/updates.js applies it.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

# Fragments are rendered without a request. A whole page puts a token here for its plain forms.
CSRF_SLOT = SafeString("<!--csrf-->")
# Tells a page to fetch its updates.
INVALIDATE = SafeString("<!--invalidate-->")
# Tells it to count its unread notices again.
INBOX = SafeString("<!--inbox-->")
# Tells it that the site has its message, and has not answered only for being busy.
WAITING = SafeString("<!--waiting-->")


@dataclass(frozen=True)
class Update:
    stream: str
    version: int | str
    # From an element's id to its new contents, and to what is added after its contents.
    regions: Mapping[str, SafeString]
    additions: Mapping[str, SafeString] = field(default_factory=dict)
    base: int | None = None

    def html(self) -> SafeString:
        base = "*" if self.base is None else self.base
        added = "innerHTML" if self.base is None else "beforeend"
        fragments = [
            *((name, "innerHTML", html) for name, html in self.regions.items()),
            *((name, added, html) for name, html in self.additions.items()),
        ]
        # Every name is the site's own, and all contents are safe already.
        swaps = (f'<div id="{at}" hx-swap-oob="{how}">{html}</div>' for at, how, html in fragments)
        header = f"<!--update {self.stream} {base} {self.version}-->"
        return SafeString("".join((header, *swaps)))


def render_fragment(template: str, context: Mapping[str, Any]) -> SafeString:
    html = render_to_string(template, {**context, "csrf": CSRF_SLOT})
    # Indentation would be a third of every update.
    return SafeString("\n".join(filter(None, map(str.strip, html.split("\n")))))


def digest_update(stream: str, context: Mapping[str, Any], folder: str, *names: str) -> Update:
    """A stream with no counter: a template for each region, and their digest as its version."""
    regions = {name: render_fragment(f"{folder}/{name}.html", context) for name in names}
    digest = hashlib.sha256("".join(regions.values()).encode()).hexdigest()
    return Update(stream, f"h{digest[:12]}", regions)
