"""Serve each request on one thread, from its first middleware to its last.

Under ASGI Django goes back and forth between the event loop and a new thread, which costs more
than most of these pages do.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import (
    FileResponse,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    StreamingHttpResponse,
)
from django.utils import translation

from core.error_responses import plain_error_response
from core.refusals import RequestError
from core.work_queue import BusyError, work_queue

from .lanes import lane_for

# Downloads take turns on one thread, however many there are, and so leave pages theirs.
_DOWNLOADS: dict[str, Any] = {
    "thread_sensitive": False,
    "executor": ThreadPoolExecutor(1, "downloads"),
}


class ThreadedASGIHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            request, refusal = self.create_request(scope, body)
            # All that can follow the body is the client's disconnection.
            gone = asyncio.ensure_future(receive())
            try:
                response = refusal or await self._answer(request, gone)  # type: ignore[arg-type]
                if isinstance(response, StreamingHttpResponse):
                    await self._stream(response, scope, gone, send)
                else:
                    await self.send_response(response, send)
            finally:
                gone.cancel()

    async def _stream(
        self, response: StreamingHttpResponse, scope: Any, gone: asyncio.Future[Any], send: Any
    ) -> None:
        """Make each chunk when the one before has been sent, until the client disconnects."""
        chunks = iter(() if scope["method"] == "HEAD" else response)
        next_chunk = sync_to_async(lambda: _next_chunk(chunks), **_DOWNLOADS)

        async def read() -> AsyncIterator[bytes]:
            while not gone.done() and (chunk := await next_chunk()) is not None:
                yield chunk

        response.streaming_content = read()
        try:
            await self.send_response(response, send)
        finally:
            await sync_to_async(response.close, **_DOWNLOADS)()

    async def _answer(self, request: HttpRequest, gone: asyncio.Future[Any]) -> HttpResponseBase:
        try:
            return await work_queue.run(
                lane_for(request), lambda: self._respond(request), gone=gone
            )
        except BusyError:
            with translation.override(translation.get_language_from_request(request)):
                accept = request.headers.get("Accept", "").encode()
                return plain_error_response(RequestError("busy"), accept)

    def _respond(self, request: Any) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=request.scope)
        response = self.get_response(request)
        if response.streaming and not isinstance(response, FileResponse):
            return response
        try:
            return _buffered(response) if isinstance(response, FileResponse) else response
        finally:
            response.close()


def _next_chunk(chunks: Iterator[bytes]) -> bytes | None:
    try:
        return next(chunks, None)
    finally:
        # A download may be left unread for a minute, and must not keep a connection meanwhile.
        close_old_connections()


def _buffered(streamed: FileResponse) -> HttpResponse:
    """Static files are small. They are read here, since the event loop must not wait for them."""
    whole = HttpResponse(b"".join(streamed), status=streamed.status_code)
    whole.headers, whole.cookies = streamed.headers, streamed.cookies
    return whole
