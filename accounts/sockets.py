"""Reach open sockets from ordinary code."""

import asyncio
from collections.abc import Mapping
from typing import Any

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.db import transaction

_PATIENCE_SECONDS = 2

_loop: asyncio.AbstractEventLoop | None = None


def send_through(loop: asyncio.AbstractEventLoop) -> None:
    """Name the process's event loop, for the sake of background threads.

    Each of their messages would otherwise get a loop of its own, which wakes no waiting socket
    under the in-process layer, and opens a new connection under Redis.
    """
    global _loop
    _loop = loop


def user_group(user_id: int) -> str:
    """Every socket that this user has open."""
    return f"user.{user_id}"


def send(messages: Mapping[str, dict[str, Any]]) -> None:
    """Send each group its message now."""

    async def send_all() -> None:
        layer = channel_layers[DEFAULT_CHANNEL_LAYER]
        async with asyncio.timeout(_PATIENCE_SECONDS):
            for group, message in messages.items():
                await layer.group_send(group, message)

    if _loop:
        asyncio.run_coroutine_threadsafe(send_all(), _loop).result(2 * _PATIENCE_SECONDS)
    else:
        async_to_sync(send_all)()


def send_on_commit(messages: Mapping[str, dict[str, Any]]) -> None:
    """Send once the change is safely stored. A failure is logged, and pages catch up by asking."""
    transaction.on_commit(lambda: send(messages), robust=True)


def hang_up(user_id: int) -> None:
    """Close a user's sockets. Those whose session is still good reconnect by themselves."""
    send_on_commit({user_group(user_id): {"type": "hang_up"}})
