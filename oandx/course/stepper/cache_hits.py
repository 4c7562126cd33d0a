"""Making `functools.cache` visible: it answers in C, where no tracer can see it."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import lru_cache, wraps
from typing import Any

OnHit = Callable[[Any, tuple[Any, ...], Any], None]
_CACHED = type(lru_cache(lambda: None))


def is_cached(thing: Any) -> bool:
    return isinstance(thing, _CACHED)


class CacheSpies(ExitStack):
    """Until closed, swaps each real cache for an empty one that reports its hits."""

    def __init__(self, on_hit: OnHit) -> None:
        super().__init__()
        self._on_hit = on_hit
        self._spies: dict[Any, Any] = {}

    def spy_on(self, cached: Any) -> Any:
        """The stand-in, which the function's calls to itself now reach too."""
        if cached in self._spies:
            return self._spies[cached]
        function = cached.__wrapped__
        fresh = lru_cache(**cached.cache_parameters())(function)

        @wraps(function)
        def spy(*args: Any, **keywords: Any) -> Any:
            misses = fresh.cache_info().misses
            result = fresh(*args, **keywords)
            if fresh.cache_info().misses == misses:
                self._on_hit(function, args, result)
            return result

        spy.cache_clear, spy.cache_info = fresh.cache_clear, fresh.cache_info  # type: ignore[attr-defined]
        self._spies[cached] = spy
        for cell in getattr(function, "__closure__", None) or ():
            with suppress(ValueError):  # A cell that is still empty.
                if cell.cell_contents is cached:
                    cell.cell_contents = spy
                    self.callback(setattr, cell, "cell_contents", cached)
        return spy

    def spy_on_names(self, namespace: dict[str, Any], names: tuple[str, ...]) -> None:
        for name in names:
            if is_cached(cached := namespace.get(name)):
                namespace[name] = self.spy_on(cached)
                self.callback(namespace.__setitem__, name, cached)
