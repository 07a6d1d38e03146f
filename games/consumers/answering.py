"""A socket whose page asks things. Each message has an `id`, and gets one answer with that id."""

import asyncio
import json
import logging
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

from core.errors import UserFacingError, is_outage
from core.work_queue import BusyError
from games.refusals import RefusalError
from games.rendering.updates import WAITING
from games.services.job_errors import log_failure

from .base import TOO_OFTEN, BaseConsumer

_MAX_PENDING = 5
# A page doubts a socket that has been silent for three seconds.
_REASSURE_SECONDS = 1.5

_log = logging.getLogger(__name__)


class AnsweringConsumer(BaseConsumer):
    # What a failure is logged under.
    game_id = ""

    async def answer(self, fields: Mapping[str, str]) -> dict[str, object]:
        raise NotImplementedError

    async def connect(self) -> None:
        self._pending: list[asyncio.Task[None]] = []
        # Work that has not begun by then is dropped.
        self.gone: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        await super().connect()

    async def websocket_disconnect(self, message: Any) -> None:
        self.gone.set_result(None)
        await super().websocket_disconnect(message)

    async def receive_text(self, text: str) -> None:
        fields = dict(parse_qsl(text))
        if "id" not in fields:
            return
        if len(self._pending) >= _MAX_PENDING:
            await self.force_close(code=TOO_OFTEN)
            return
        # In a task of its own, so that updates do not wait for it, nor messages pile up unread.
        task = asyncio.create_task(self._reply(fields))
        self._pending.append(task)
        task.add_done_callback(self._pending.remove)

    async def _reply(self, fields: Mapping[str, str]) -> None:
        reassuring = asyncio.create_task(self._reassure())
        try:
            answer = {"status": 200, **await self.answer(fields)}
        except Exception as error:
            refusal = self._refusal(error)
            if refusal.code in ("unauthorized", "locked_out"):
                # The page sends its form instead, and is led to sign in, or to read why.
                await self.force_close()
            answer = {"status": refusal.status, "error": refusal.code, "message": refusal.message}
        finally:
            reassuring.cancel()
        await self.send_if_open(json.dumps({"id": fields["id"], **answer}))

    async def _reassure(self) -> None:
        while not self.closed:
            await asyncio.sleep(_REASSURE_SECONDS)
            await self.send_if_open(WAITING)

    def _refusal(self, error: Exception) -> UserFacingError:
        if isinstance(error, UserFacingError):
            return error
        if isinstance(error, BusyError):
            return RefusalError("busy")
        if is_outage(error):
            _log.error("The database is unavailable: %s", error)
            return UserFacingError.unavailable()
        log_failure(self.game_id, error)
        return RefusalError("server_error")
