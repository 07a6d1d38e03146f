"""Django's Redis cache, with its local-memory cache as a fallback.

While Redis is down, rate limits still hold in each process, and nobody is kept from signing in.
"""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from .circuit_breaker import redis_breaker

# Django makes a cache object for each request, and each RedisCache would connect afresh.
_backends: dict[str, tuple[BaseCache, BaseCache]] = {}


def _delegate(name: str) -> Callable[..., Any]:
    def method(self: "FallbackCache", *args: Any, **kwargs: Any) -> Any:
        return redis_breaker.call(
            lambda: getattr(self.primary, name)(*args, **kwargs),
            lambda: getattr(self.fallback, name)(*args, **kwargs),
        )

    return method


class FallbackCache(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        if location not in _backends:
            local = LocMemCache(location, {**params, "OPTIONS": {"MAX_ENTRIES": 50_000}})
            _backends[location] = RedisCache(location, params), local
        self.primary, self.fallback = _backends[location]

    # BaseCache builds its other methods from these.
    add = _delegate("add")
    get = _delegate("get")
    get_many = _delegate("get_many")
    set = _delegate("set")
    set_many = _delegate("set_many")
    touch = _delegate("touch")
    incr = _delegate("incr")
    delete = _delegate("delete")
    clear = _delegate("clear")
