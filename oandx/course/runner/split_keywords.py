"""Telling a tool's own keyword arguments from those of the function that it runs."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from inspect import Parameter, signature
from typing import Any

_BY_KEYWORD = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)


def split_keywords(
    function: Callable[..., Any],
    args: Sequence[Any],
    keywords: Mapping[str, Any],
    options: Collection[str],
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The tool's keywords, and the function's.

    One that is among the tool's `options` goes to the function only if the function
    needs it. If the function could do with it or without it, the error asks.
    """
    waiting: dict[str, Parameter] = {}
    with suppress(TypeError, ValueError):  # The call itself will say what is wrong.
        form = signature(function)
        given = {*form.bind_partial(*args).arguments}
        given |= {*function.keywords} if isinstance(function, partial) else set()
        parameters = (p for p in form.parameters.values() if p.kind in _BY_KEYWORD)
        waiting = {p.name: p for p in parameters if p.name not in given}
    ours, theirs = {}, dict(keywords)
    for name in keywords:
        if name in options and name not in waiting:
            ours[name] = theirs.pop(name)
        elif name in options and waiting[name].default is not Parameter.empty:
            raise TypeError(
                f"Is {name}= meant for your function? It has a parameter of that name, "
                f"and so has this tool. Give your function's {name} without its name, "
                f"or as functools.partial(function, {name}=...). Then {name}= is the "
                "tool's."
            )
    return ours, theirs
