"""Surveys, on this machine or as shards on a Dask cluster."""

from __future__ import annotations

import os
import pathlib
import tempfile
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from . import _request
from ._cluster import run_on_cluster
from ._errors import InputError
from ._request import Heaps, Options, Path, Position, Request, listed, source
from ._results import SurveySummary, typed

if TYPE_CHECKING:
    from typing_extensions import Unpack


def survey(
    game: Path,
    *,
    graphs: Path | Iterable[Any] | None = None,
    positions: Iterable[Position] = (),
    to: Heaps | None = None,
    compare: Path | None = None,
    sweep: Mapping[str, range] | None = None,
    all_alliances: bool = False,
    keep: Literal["all", "queer", "forced", "same", "different"] = "all",
    shard: tuple[int, int] | None = None,
    position_time_limit: float | None = None,
    output: Path | None = None,
    client: Any = None,
    shards: int = 32,
    **options: Unpack[Options],
) -> SurveySummary:
    """Many solves, written to `output` one to a line; the same call resumes.

    `graphs` is a graph6 file, graph6 strings or NetworkX graphs. Graphs that bring labels keep them.
    With a Dask `client`, the survey runs
    as `shards` tasks, and the workers need no shared disk.
    """
    if any(values.step != 1 for values in (sweep or {}).values()):
        raise InputError("a swept range must have the step 1")
    subjects = list(positions)
    named = [_request.position(position, options) for position in subjects]
    if graphs is not None and not isinstance(graphs, str | os.PathLike):
        graphs = list(graphs)
        if any(isinstance(graph, _request.Graph) and _request.labels_of(graph, options) for graph in graphs):
            if subjects or not all(isinstance(graph, _request.Graph) for graph in graphs):
                raise InputError("graphs that bring labels cannot be surveyed with graph6 strings or `positions`")
            named = [_request.position(graph, options, f"graph {number}") for number, graph in enumerate(graphs, 1)]
            subjects, graphs = graphs, None
    request = Request.of(_request.keywords(options, subjects or [None]), game=source(game, "rules"))
    plan = {
        "positions": named,
        "to": None if to is None else listed(to),
        "compare": None if compare is None else source(compare, "other rules"),
        "sweep": [f"{name}={values.start}..{values.stop - 1}" for name, values in (sweep or {}).items()],
        "all_alliances": all_alliances,
        "keep": keep,
        "shard": shard,
        "position_time_limit": position_time_limit,
    }
    with tempfile.TemporaryDirectory() as folder:
        file = None if graphs is None else _graph_file(graphs, pathlib.Path(folder, "graphs.g6"))
        if client is None:
            return typed(SurveySummary, request.asking(**plan).answer("survey", graphs=file, output=output))
        if shard is not None:
            raise InputError("a survey on Dask makes its own shards; leave `shard` out")
        whole = pathlib.Path(output or pathlib.Path(folder, "all.jsonl"))
        return typed(SurveySummary, run_on_cluster(client, request.asking(**plan), file, shards, whole))


def merge(shards: Iterable[Path], output: Path) -> SurveySummary:
    """Joins the finished shards of one survey."""
    return typed(SurveySummary, Request.of({}).answer("merge", shards=list(shards), output=output))


def _graph_file(graphs: Path | Iterable[Any], spare: pathlib.Path) -> str:
    if isinstance(graphs, str | os.PathLike):
        return os.fspath(graphs)
    with spare.open("wb") as file:
        for graph in graphs:
            if isinstance(graph, _request.Graph):
                import networkx  # type: ignore[import-untyped]

                graph = networkx.to_graph6_bytes(graph, header=False)
            file.write((graph.encode() if isinstance(graph, str) else graph) + b"\n")
    return str(spare)
