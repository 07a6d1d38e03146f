"""Counters for things that one user or address may do only so often."""

from dataclasses import dataclass
from time import time

from django.conf import settings
from django.core.cache import cache


@dataclass(frozen=True)
class RateLimit:
    name: str
    times: int
    seconds: int

    def reached(self, who: int | str) -> bool:
        return settings.RATE_LIMITS and int(cache.get(self._key(who), 0)) >= self.times

    def count(self, who: int | str) -> None:
        key = self._key(who)
        # The key outlives its window, so it cannot expire between these two lines.
        cache.add(key, 0, self.seconds * 2)
        cache.incr(key)

    def allows(self, who: int | str) -> bool:
        """Count one more, unless the limit is reached."""
        if self.reached(who):
            return False
        self.count(who)
        return True

    def _key(self, who: int | str) -> str:
        return f"limit:{self.name}:{who}:{int(time()) // self.seconds}"
