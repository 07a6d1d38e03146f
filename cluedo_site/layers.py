"""The channel layers: one for a single process, and one on Redis."""

from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer


class LocalLayer(InMemoryChannelLayer):
    def _clean_expired(self) -> None:
        """Channels would visit every socket for every message. Ours leave their groups instead."""


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """The other Redis layer drops idle sockets when redis-py's read timeout fires."""

    def __init__(self, address: str) -> None:
        super().__init__(hosts=[{"address": address, "socket_connect_timeout": 2}])
