"""On Windows the event loop uses select(), which ends it with an error at the 513th socket."""

import logging
import sys
from typing import Any

from twisted.protocols.policies import WrappingFactory

APPLIES = sys.platform == "win32"
# The rest of the 512 are for the listener, the loop's own pair, and Redis.
_MAX_CONNECTIONS = 480

_log = logging.getLogger(__name__)


def apply(factory: Any) -> None:
    """Have it close each new connection at once, while the most that it can hold are open."""
    if not APPLIES:
        return
    tracker = WrappingFactory(factory)  # type: ignore[no-untyped-call]
    build, warned = factory.buildProtocol, False

    def build_if_room(address: Any) -> Any:
        nonlocal warned
        if len(tracker.protocols) < _MAX_CONNECTIONS:
            # The wrapper stays when a connection becomes a WebSocket, so that is counted too.
            return tracker.protocol(tracker, build(address))
        if not warned:
            _log.warning(
                "Connections past %d are refused: Windows allows no more.", _MAX_CONNECTIONS
            )
            warned = True
        return None

    factory.buildProtocol = build_if_room
