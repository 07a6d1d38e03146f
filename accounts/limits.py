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

    def count(self, who: int | str) -> int:
        key = self._key(who)
        while True:
            try:
                return int(cache.incr(key))
            except ValueError:
                if cache.add(key, 1, self.seconds * 2):
                    return 1

    def allows(self, who: int | str) -> bool:
        """Count one more, and say whether that is within the limit."""
        return self.count(who) <= self.times or not settings.RATE_LIMITS

    def seconds_left(self) -> int:
        return self.seconds - int(time()) % self.seconds

    def _key(self, who: int | str) -> str:
        return f"limit:{self.name}:{who}:{int(time()) // self.seconds}"
