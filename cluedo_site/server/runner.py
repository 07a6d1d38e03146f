"""Daphne, with the limits that it would otherwise leave to a proxy."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from django.conf import settings

from core.error_responses import plain_error_response
from core.refusals import RequestError

from . import connection_limit, garbage_collection
from .flow_control import FlowControlledServer, StreamingRequest

# Daphne applies this to outgoing messages too, so consumers have a lower limit for incoming ones.
_MAX_SOCKET_MESSAGE = 128 * 1024
# Every page reconnects after a restart.
_BACKLOG = 1024
# Longer than a socket may wait in the work queue, so that it is never admitted and then dropped.
_HANDSHAKE_SECONDS = 30
# Closing at once, with a body still arriving, would keep the sender from reading the refusal.
_LINGER_SECONDS = 2


class _BoundedRequest(StreamingRequest):
    """Daphne would spool a body of any size before Django could refuse it."""

    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(0)
        if (length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()
        if not self._refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self._refused:
            self.transport.loseConnection()
        else:
            super().process()

    def _refuse(self) -> None:
        if self._refused:
            return
        self._refused = True
        self.requestHeaders.removeHeader(b"expect")
        response = plain_error_response(RequestError("too_large"), self.getHeader(b"accept") or b"")
        response["Connection"], response["Content-Length"] = "close", len(response.content)
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())
        self.channel.callLater(_LINGER_SECONDS, self.transport.abortConnection)


def run(application: Any, host: str, port: int, when_listening: Callable[[], None]) -> bool:
    """Serve until the process is told to stop. False if the address could not be listened on."""

    def ready() -> None:
        if server.listening_addresses:
            _bound_requests(server.http_factory)
            connection_limit.apply(server.http_factory)
            # So that too large a message is told 1009, and not just cut off. Origins are
            # `hosts`'s to check, as Daphne had it: this call would reset that option.
            server.ws_factory.setProtocolOptions(failByDrop=False, allowNullOrigin=True)
            when_listening()
            garbage_collection.tune()

    _allow_many_sockets()
    addresses = build_endpoint_description_strings(host=host, port=port)
    server = FlowControlledServer(
        application,
        endpoints=[f"{address}:backlog={_BACKLOG}" for address in addresses],
        websocket_max_message_size=_MAX_SOCKET_MESSAGE,
        websocket_max_frame_size=_MAX_SOCKET_MESSAGE,
        websocket_handshake_timeout=_HANDSHAKE_SECONDS,
        websocket_connect_timeout=_HANDSHAKE_SECONDS,
        ready_callable=ready,
    )
    server.run()
    return bool(server.listening_addresses)


def _bound_requests(factory: Any) -> None:
    build = factory.buildProtocol

    def build_bounded(address: Any) -> Any:
        channel = build(address)
        channel.requestFactory = _BoundedRequest
        return channel

    factory.buildProtocol = build_bounded


def _allow_many_sockets() -> None:
    """Many systems start a process with room for only 1,024 open files."""
    if sys.platform != "win32":
        import resource

        _now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
