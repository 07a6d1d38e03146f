"""Our layer is held to what the stock one does, and to the two things that it adds."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest
from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer, channel_layers, get_channel_layer

from core import realtime
from core.realtime.local_layer import LocalChannelLayer

either = pytest.mark.parametrize("layer_class", [InMemoryChannelLayer, LocalChannelLayer])


def run(coroutine):
    # In a thread, since Playwright leaves a loop running in this one.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(coroutine, 30)).result()


@either
def test_a_channel_keeps_its_order_and_its_capacity(layer_class):
    async def use(layer):
        for n in range(2):
            await layer.send("one", {"type": "t", "n": n})
        with pytest.raises(ChannelFull):
            await layer.send("one", {"type": "t"})
        return [(await layer.receive("one"))["n"] for _ in range(2)], layer.channels

    assert run(use(layer_class(capacity=2))) == ([0, 1], {})


@either
def test_a_group_gives_each_member_a_copy_until_it_leaves_or_is_full(layer_class):
    async def use(layer):
        for channel in ("stays", "leaves"):
            await layer.group_add("group", channel)
        for n in range(4):
            await layer.group_send("group", message := {"type": "t", "n": [n]})
            message["n"].clear()
            if n == 1:
                await layer.group_discard("group", "leaves")
        counts = {"stays": 3, "leaves": 2}
        heard = [(await layer.receive(c))["n"] for c in counts for _ in range(counts[c])]
        await layer.flush()
        return heard, layer.channels, layer.groups

    assert run(use(layer_class(capacity=3))) == ([[0], [1], [2], [0], [1]], {}, {})


@either
def test_what_a_closed_socket_left_unread_is_dropped(layer_class):
    async def use(layer):
        await layer.send("gone", {"type": "t"})
        await asyncio.sleep(0.02)
        await layer.group_send("any", {"type": "t"})
        return layer.channels

    assert run(use(layer_class(expiry=0.01))) == {}


def test_a_message_from_another_thread_wakes_its_receiver():
    async def use(layer):
        await layer.group_add("group", "one")
        receiving = asyncio.create_task(layer.receive("one"))
        await asyncio.sleep(0)
        # A debugging loop refuses to be touched from another thread in any unsafe way.
        asyncio.get_running_loop().set_debug(True)
        await asyncio.to_thread(realtime.publish, {"group": {"type": "t"}})
        return await receiving

    with patch.dict(channel_layers.backends, clear=True):
        assert run(use(get_channel_layer())) == {"type": "t"}
