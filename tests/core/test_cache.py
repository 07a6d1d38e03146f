"""The cache, on a real Redis that goes down and comes back."""

from time import monotonic

import pytest
from redis import Redis

from core import circuit_breaker
from core.cache import FallbackCache
from tests.support import programs
from tests.support.servers import installed


@pytest.fixture
def redis(monkeypatch):
    monkeypatch.setattr("core.cache.redis_breaker", circuit_breaker.CircuitBreaker())
    with installed(programs.redis) as server:
        yield server


@pytest.mark.slow
@pytest.mark.parametrize("up", [True, False])
def test_it_keeps_djangos_contract_with_redis_up_or_down(redis, up):
    cache = FallbackCache(redis.url, {})
    if not up:
        redis.stop()
    assert [cache.add("a", 1), cache.add("a", 5), cache.incr("a", 2), cache.decr("a")] == [
        True,
        False,
        3,
        2,
    ]
    cache.set_many({"b": {"x"}, "c": None})
    assert cache.get_many(["a", "b", "missing"]) == {"a": 2, "b": {"x"}}
    assert ["c" in cache, cache.touch("b", 60), cache.touch("missing")] == [True, True, False]
    assert [cache.delete("a"), cache.delete("a"), cache.get("a", "gone")] == [True, False, "gone"]
    cache.clear()
    assert cache.get("b") is None


@pytest.mark.slow
@pytest.mark.parametrize("first", ["get", "incr"])
def test_redis_is_used_again_whatever_is_first_asked_of_it(redis, first, monkeypatch):
    cache = FallbackCache(redis.url, {})
    redis.stop()
    cache.set("meanwhile", 1)
    assert cache.incr("meanwhile") == 2
    redis.start()
    monkeypatch.setattr(circuit_breaker, "monotonic", lambda: monotonic() + 2)
    if first == "incr":
        with pytest.raises(ValueError, match="not found"):
            cache.incr("meanwhile")
    else:
        assert cache.get("meanwhile") is None
    cache.set("afterwards", 1)
    with Redis.from_url(redis.url) as client:
        assert client.exists(cache.make_key("afterwards"))
