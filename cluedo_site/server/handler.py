"""Serve each request on one thread, from its first middleware to its last.

Under ASGI Django goes back and forth between the event loop and a new thread, which costs more
than most of these pages do.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import FileResponse, HttpResponse, HttpResponseBase, StreamingHttpResponse

from core.error_responses import plain_error_response
from core.refusals import RequestError
from core.thread_pools import BoundedThreadPool, PoolFullError


class ThreadedASGIHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._pool = BoundedThreadPool("pages", threads=12, max_queued=500)
        # Downloads take turns on one thread, however many there are, and so leave pages theirs.
        self._downloads = BoundedThreadPool("downloads", threads=1, max_queued=500)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted):
            response = await self._answer(scope, receive)
            if isinstance(response, StreamingHttpResponse):
                await self._stream(response, scope, receive, send)
            else:
                await self.send_response(response, send)

    async def _stream(
        self, response: StreamingHttpResponse, scope: Any, receive: Any, send: Any
    ) -> None:
        """Make each chunk when the one before has been sent, until the client disconnects."""
        chunks = iter(() if scope["method"] == "HEAD" else response)
        disconnected = asyncio.ensure_future(receive())

        async def read() -> AsyncIterator[bytes]:
            while not disconnected.done():
                if (chunk := await self._downloads.run(lambda: next(chunks, None))) is None:
                    return
                yield chunk

        response.streaming_content = read()
        try:
            await self.send_response(response, send)
        finally:
            disconnected.cancel()
            await self._downloads.run(response.close)

    async def _answer(self, scope: Any, receive: Any) -> HttpResponseBase:
        with await self.read_body(receive) as body:
            try:
                return await self._pool.run(lambda: self._respond(scope, body))
            except PoolFullError:
                accept = dict(scope["headers"]).get(b"accept", b"")
                return plain_error_response(RequestError("busy"), accept)

    def _respond(self, scope: Any, body: "SpooledTemporaryFile[bytes] | Any") -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = refusal or self.get_response(request)  # type: ignore[arg-type]
        if response.streaming and not isinstance(response, FileResponse):
            return response
        try:
            return _buffered(response) if isinstance(response, FileResponse) else response
        finally:
            response.close()


def _buffered(streamed: FileResponse) -> HttpResponse:
    """Static files are small. They are read here, since the event loop must not wait for them."""
    whole = HttpResponse(b"".join(streamed), status=streamed.status_code)
    whole.headers, whole.cookies = streamed.headers, streamed.cookies
    return whole
