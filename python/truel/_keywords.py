"""The keywords that the functions share."""

from __future__ import annotations

import functools
import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from typing import Any, Literal, ParamSpec, TypedDict, TypeVar

Ending = Literal["misere", "normal", "elimination", "last-loses"]
Alliances = str | os.PathLike[str] | Iterable[Iterable[int]]
Parameters = Mapping[str, int | Iterable[int]]
Label = float | str | Iterable[int | str]
Labels = str | Iterable[Label] | Mapping[Any, Label]
Method = Literal["auto", "check", "reference"]
Layout = Literal["auto", "circle", "tree", "grid", "spring"]
Places = Mapping[Any, Iterable[float]]


class Options(TypedDict, total=False):
    """The keywords that the functions share, named as the command's flags."""

    players: int
    first: int
    ending: Ending
    alliances: Alliances
    coalition: Iterable[int]
    random: int | Iterable[int]
    random_over: Literal["moves", "shapes"]
    set: Parameters
    labels: Labels
    label_attr: str
    method: Method
    without: Iterable[str]
    after: Iterable[str]
    all_moves: bool
    heaps: int
    classify: bool
    grundy: bool
    every_first: bool
    value: int | Literal["N", "P"]
    plain: bool
    layout: Layout
    pos: Places
    threads: int
    memory: int | str
    time_limit: float


P = ParamSpec("P")
T = TypeVar("T")
_unlisted: ContextVar[Mapping[str, Any]] = ContextVar("unlisted")


def keeping_released_keywords(function: Callable[P, T]) -> Callable[P, T]:
    """Truel 0.1 took every option everywhere. Those that a signature leaves out still reach the verb, which warns."""
    unlisted = Options.__annotations__.keys() - inspect.signature(function).parameters.keys()

    @functools.wraps(function)
    def call(*arguments: P.args, **keywords: P.kwargs) -> T:
        token = _unlisted.set({name: keywords.pop(name) for name in unlisted & keywords.keys()})
        try:
            return function(*arguments, **keywords)
        finally:
            _unlisted.reset(token)

    return call


def options_in(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The options that a call gives, from its function's `locals()`."""
    given = {**arguments, **_unlisted.get()}
    return {name: own for name, own in given.items() if name in Options.__annotations__ and own is not None}
