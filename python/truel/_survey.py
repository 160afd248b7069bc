"""Surveys, on this machine or as shards on a Dask cluster."""

from __future__ import annotations

import hashlib
import json
import os
import pathlib
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from . import _native, _request
from ._errors import InputError
from ._request import Heaps, Json, Options, Path, Position, Request, listed, source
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

    `graphs` is a graph6 file, or NetworkX graphs, or graph6 strings. With a Dask `client`, the survey runs
    as `shards` tasks, and the workers need no shared disk.
    """
    if any(values.step != 1 for values in (sweep or {}).values()):
        raise InputError("a swept range must have the step 1")
    request = Request.of(options, game=source(game, "rules"))
    plan = {
        "positions": [_request.position(position, options) for position in positions],
        "to": None if to is None else listed(to),
        "compare": None if compare is None else source(compare, "other rules"),
        "sweep": [f"{name}={values.start}..{values.stop - 1}" for name, values in (sweep or {}).items()],
        "all_alliances": all_alliances,
        "keep": keep,
        "shard": shard,
        "position_time_limit": position_time_limit,
    }
    with tempfile.TemporaryDirectory() as folder:
        if graphs is not None:
            plan["graphs"] = _graph_file(graphs, pathlib.Path(folder, "graphs.g6"))
        if client is None:
            return typed(
                SurveySummary, json.loads(_native.survey(request.text(), json.dumps(plan), output, request.limits))
            )
        if shard is not None:
            raise InputError("a survey on Dask makes its own shards; leave `shard` out")
        return _on_cluster(client, request, plan, shards, pathlib.Path(output or pathlib.Path(folder, "all.jsonl")))


def merge(shards: Iterable[Path], output: Path) -> SurveySummary:
    """Joins the finished shards of one survey."""
    return typed(SurveySummary, json.loads(_native.merge(list(shards), output)))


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


def _run_shard(request: Request, plan: Json, graphs: bytes | None) -> bytes:
    """The whole results file of one shard. It depends on its arguments alone, so it can be run again."""
    with tempfile.TemporaryDirectory() as folder:
        results, copy = pathlib.Path(folder, "results.jsonl"), pathlib.Path(folder, "graphs.g6")
        if graphs is not None:
            copy.write_bytes(zlib.decompress(graphs))
            plan = {**plan, "graphs": str(copy)}
        # Dask runs one task on each of a worker's threads.
        _native.survey(request.text(), json.dumps(plan), results, (request.limits[0] or 1, *request.limits[1:]))
        return zlib.compress(results.read_bytes(), 1)


def _on_cluster(client: Any, request: Request, plan: Json, count: int, output: pathlib.Path) -> SurveySummary:
    from distributed import as_completed

    graphs = zlib.compress(pathlib.Path(plan.pop("graphs")).read_bytes()) if "graphs" in plan else None
    # Finished shards wait in a folder named after the survey, so that the same call resumes.
    digest = hashlib.sha256(json.dumps([request.fields, plan, count]).encode() + (graphs or b"")).hexdigest()
    folder = output.with_name(f"{output.name}.shards-{digest[:24]}")
    folder.mkdir(exist_ok=True)
    paths = [folder / f"{own}.jsonl" for own in range(1, count + 1)]
    waiting = {
        client.submit(_run_shard, request, {**plan, "shard": (own, count)}, graphs, pure=False): path
        for own, path in enumerate(paths, 1)
        if not path.exists()
    }
    try:
        for future in as_completed(list(waiting)):  # type: ignore[no-untyped-call]
            draft = folder / "arriving"
            draft.write_bytes(zlib.decompress(future.result()))
            draft.replace(waiting.pop(future))
    finally:
        client.cancel(list(waiting))
    summary = merge(paths, output)
    shutil.rmtree(folder)
    return summary
