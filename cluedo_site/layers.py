from accounts.sharing.local import LocalLayer
from accounts.sharing.relay import RedisLayer

__all__ = ["LocalLayer", "RedisLayer"]
