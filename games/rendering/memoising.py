"""Memoise small fragments, because the screens of one game mostly show the same things.

A fragment is rendered from its cache key and nothing else, so it cannot carry one viewer's secret
to another.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _gettext

from games.presentation import casts

from .updates import render_fragment

_P = ParamSpec("_P")
_T = TypeVar("_T")

_language = ContextVar("language", default="")


def lru_cache_per_reader(maxsize: int) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """`lru_cache`, for a function whose words depend on the language or the table's cast."""

    def decorate(function: Callable[_P, _T]) -> Callable[_P, _T]:
        # Typed, because a safe string equals the plain one that would be escaped.
        @lru_cache(maxsize, typed=True)
        def cached(language: str, cast: str, /, *args: Any, **kwargs: Any) -> _T:
            return function(*args, **kwargs)

        @wraps(function)
        def for_this_reader(*args: Any, **kwargs: Any) -> _T:
            return cached(_language.get() or get_language(), casts.cache_key(), *args, **kwargs)

        return for_this_reader

    return decorate


@contextmanager
def in_one_language() -> Iterator[None]:
    """Call `get_language`, which is slow, once and not for each fragment."""
    token = _language.set(get_language())
    try:
        yield
    finally:
        _language.reset(token)


gettext = lru_cache_per_reader(1024)(_gettext)


# Room for what a hundred tables draw in a round of turns, after which their seats recur.
@lru_cache_per_reader(32_768)
def cached_fragment(template: str, /, **values: Hashable) -> SafeString:
    return render_fragment(f"games/{template}.html", values)


def joined(parts: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(parts))
