"""The package beneath a notebook course on min-max game search.

Import everything from `oandx` itself: the paths of its submodules are private.
"""

import lazy_loader as _lazy

# __init__.pyi lists the names. Each loads on first use, so that a search never waits
# for a plotting library.
__getattr__, __dir__, __all__ = _lazy.attach_stub(__name__, __file__)
