"""Turns Python values into the requests that the native half reads."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from numbers import Real
from typing import Any, Protocol, runtime_checkable

from . import _native
from ._errors import InputError
from ._game import Numbered

Path = str | os.PathLike[str]
Json = Any


@runtime_checkable
class Graph(Protocol):
    """A NetworkX graph."""

    @property
    def nodes(self) -> Any: ...
    @property
    def edges(self) -> Any: ...
    def is_directed(self) -> bool: ...


Heaps = int | str | Iterable[int]
Position = Heaps | Path | Graph


def integers(value: Any) -> list[int]:
    return [operator.index(item) for item in (value if isinstance(value, Iterable) else [value])]


def listed(value: Any) -> str:
    # Decimal prints integers of any length, where str() stops at a few thousand digits.
    return value if isinstance(value, str) else ",".join(str(Decimal(item)) for item in integers(value))


def label_text(label: Any) -> str:
    """A label as the command writes it. Data frames turn 2 into 2.0."""
    if isinstance(label, str):
        return label
    if isinstance(label, Iterable):
        return "{" + ",".join(map(label_text, label)) + "}"
    if isinstance(label, bool) or not isinstance(label, Real) or not float(label).is_integer():
        raise InputError(f"{label!r} is not a label: give a player's number, or a set of them")
    return str(int(float(label)))


def labels_of(graph: Graph, options: Mapping[str, Any]) -> dict[Any, Any]:
    """The labels that the graph's vertices have, unless the keyword `labels` replaces them."""
    given = options.get("labels")
    if given is None:
        found = graph.nodes(data=options.get("label_attr") or "players")
        return {node: label for node, label in found if label is not None}
    if not isinstance(given, Mapping):
        return {}
    for problem, nodes in [
        ("has no label for the vertex", [node for node in graph.nodes if node not in given]),
        ("names a vertex that the graph lacks:", [node for node in given if node not in graph.nodes]),
    ]:
        if nodes:
            raise InputError(f"`labels` {problem} {nodes[0]!r}")
    return dict(given)


def source(argument: Path, name: str = "text") -> Json:
    """A name, notation, a path, or the text of a file if it has several lines."""
    if isinstance(argument, str) and "\n" in argument:
        return {"name": name, "text": argument}
    return json.loads(_native.resolve(os.fspath(argument), not isinstance(argument, str)))


def keywords(options: Mapping[str, Any], positions: Iterable[Any]) -> Mapping[str, Any]:
    """The keywords that are left once the labels of NetworkX graphs have gone into the graphs."""
    is_mapped = isinstance(options.get("labels"), Mapping) and all(isinstance(own, Graph) for own in positions)
    return {**options, "labels": None} if is_mapped else options


def _ids(graph: Graph) -> dict[Any, Json]:
    if len({str(node) for node in graph.nodes}) == len(graph.nodes):
        return {node: str(node) for node in graph.nodes}
    # The type goes into each id, since 1 and "1" are different vertices.
    return {node: node if type(node) in (int, str) else [str(node)] for node in graph.nodes}


def vertices(value: Any) -> dict[str, Any]:
    """For a NetworkX graph whose vertices print differently, the vertex that each name stands for."""
    ids = _ids(value) if isinstance(value, Graph) else {}
    return {own: node for node, own in ids.items()} if all(isinstance(own, str) for own in ids.values()) else {}


def _points(graph: Graph, given: Mapping[Any, Any] | None) -> dict[Any, Json]:
    """Where the vertices stand, if that is known of all. Attributes that mean something else are passed over."""
    found = given or {node: own.get("pos", (own.get("x"), own.get("y"))) for node, own in graph.nodes(data=True)}
    try:
        return {node: {"pos": [float(part) for part in found[node]]} for node in graph.nodes}
    except (KeyError, TypeError, ValueError):
        if given is not None:
            raise InputError("`pos` must give two numbers for each vertex") from None
        return {}


def position(value: Position, options: Mapping[str, Any], name: str = "graph") -> Json:
    if isinstance(value, str | os.PathLike):
        return source(value)
    if not isinstance(value, Graph):
        return listed(value)
    attribute = options.get("label_attr") or "players"
    ids, points = _ids(value), _points(value, options.get("pos"))
    used = {node: {attribute: label_text(label)} for node, label in labels_of(value, options).items()}
    document = {
        "directed": value.is_directed(),
        "nodes": [{"id": own, **points.get(node, {}), **used.get(node, {})} for node, own in ids.items()],
        "edges": [{"source": ids[a], "target": ids[b]} for a, b in value.edges()],
    }
    return {"name": f"{name}.json", "text": json.dumps(document)}


def _option(name: str, value: Any) -> Json:
    match name:
        case "players" | "first" | "heaps":
            return operator.index(value)
        case "value":
            return str(value)
        case "coalition" | "random":
            return integers(value)
        case "set":
            return [f"{parameter}={listed(values)}" for parameter, values in value.items()]
        case "alliances":
            return source(value) if isinstance(value, str | os.PathLike) else "; ".join(map(listed, value))
        case "labels" if isinstance(value, Mapping):
            return ", ".join(
                f"{json.dumps(str(node), ensure_ascii=False)}: {label_text(own)}" for node, own in value.items()
            )
        case "labels" if not isinstance(value, str):
            return ",".join(
                label if isinstance(label, str) else f"{{{label_text(label).strip('{}')}}}" for label in value
            )
        case "without" | "after":
            return [value] if isinstance(value, str) else list(value)
    return value


@dataclass(frozen=True)
class Request:
    fields: dict[str, Json]
    limits: tuple[int | None, str | None, float | None]
    own_game: Numbered | None = None
    cells: Any = None
    """A table's cells, once they are known."""

    @staticmethod
    def of(options: Mapping[str, Any], **fields: Json) -> Request:
        given = {name: value for name, value in options.items() if value is not None and name != "pos"}
        threads, memory, seconds = (given.pop(name, None) for name in ("threads", "memory", "time_limit"))
        fields["options"] = {name: _option(name, value) for name, value in given.items()}
        return Request(fields, (threads, None if memory is None else str(memory), seconds))

    def asking(self, **fields: Json) -> Request:
        return replace(self, fields={**self.fields, **fields})

    def ask(
        self, verb: str, should_stop: Callable[[], bool] | None = None, **paths: Path | list[Path] | None
    ) -> tuple[Json, Any]:
        """The verb's JSON, and its document or its table's cells. `paths` are the files that it may open."""
        given = {name: own if isinstance(own, list) else [own] for name, own in paths.items() if own is not None}
        answer, content = _native.ask(
            verb, json.dumps(self.fields), given, self.limits, should_stop, self.own_game, self.cells
        )
        return json.loads(answer), content

    def answer(self, verb: str, **paths: Path | list[Path] | None) -> Json:
        return self.ask(verb, None, **paths)[0]
