"""Fixing the random numbers that other people's code gets, and then freeing them."""

import random
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


def reseed(seed: int) -> None:
    """Seed the `random` module, and NumPy's if it is in use."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy.random"):
        numpy.seed(seed % 2**32)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """`reseed` for a while, and then leave each source of luck as it was."""
    with ExitStack() as put_back:
        put_back.callback(random.setstate, random.getstate())
        if numpy := sys.modules.get("numpy.random"):
            put_back.callback(numpy.set_state, numpy.get_state())
        reseed(seed)
        yield
