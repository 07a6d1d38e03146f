"""The channel layer. Each process has its own, and `relay` passes messages between them."""

import asyncio
import pickle
from collections.abc import Mapping
from contextlib import suppress
from time import monotonic
from typing import Any, cast

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer, get_channel_layer

# From a group's name to its pickled message.
Packed = Mapping[str, bytes]


class LocalChannelLayer(InMemoryChannelLayer):
    """The stock layer, made cheap with many idle sockets.

    The stock `group_send` and `receive` scan every channel for expired messages at each call.
    This one scans once in each `expiry` period. Messages wait as bytes, since the stock layer's
    `deepcopy` of six views takes a millisecond.
    """

    # The event loop of its receivers, once there are any.
    loop: asyncio.AbstractEventLoop | None = None
    _next_scan = 0.0

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        await super().send(channel, {"pickled": pickle.dumps(message)})

    async def receive(self, channel: str) -> dict[str, Any]:
        queue = self.channels.setdefault(channel, asyncio.Queue(self.get_capacity(channel)))
        try:
            _expires_at, wrapped = await queue.get()
        finally:
            if queue.empty():
                self.channels.pop(channel, None)
        return cast(dict[str, Any], pickle.loads(wrapped["pickled"]))  # noqa: S301

    async def group_add(self, group: str, channel: str) -> None:
        self.loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        await self.send_packed({group: pickle.dumps(message)})

    async def send_packed(self, packed: Packed) -> None:
        for group, pickled in packed.items():
            for channel in self.groups.get(group, ()):
                with suppress(ChannelFull):
                    await super().send(channel, {"pickled": pickled})
        if monotonic() >= self._next_scan:
            self._next_scan = monotonic() + self.expiry
            await super().group_send("nobody", {})


def deliver(packed: Packed) -> None:
    """Hand messages to this process's sockets, from any thread."""
    layer = cast(LocalChannelLayer, get_channel_layer())
    if layer.loop and layer.loop.is_running() and any(group in layer.groups for group in packed):
        # An asyncio queue does not wake its reader when another thread writes to it.
        asyncio.run_coroutine_threadsafe(layer.send_packed(packed), layer.loop)
