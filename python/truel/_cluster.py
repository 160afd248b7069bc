"""A survey as shards on a Dask cluster."""

from __future__ import annotations

import hashlib
import json
import pathlib
import pickle
import shutil
import tempfile
import time
import uuid
import zlib
from typing import Any

from ._errors import UnknownError
from ._request import Json, Request

# Seconds between a task's questions whether to stop, and that stopped tasks have to hand in their work.
_POLL = 0.25
_GRACE = 10


def _run_shard(survey: bytes, shard: tuple[int, int], begun: bytes, stop: Any) -> tuple[bool, bytes]:
    """Whether the shard is finished, and its results file. It depends on its arguments alone, so it can run again."""
    if stop.is_set():
        return False, begun
    request, graphs = pickle.loads(zlib.decompress(survey))
    asked = time.monotonic()

    def should_stop() -> bool:
        nonlocal asked
        if time.monotonic() - asked < _POLL:
            return False
        asked = time.monotonic()
        return bool(stop.is_set())

    with tempfile.TemporaryDirectory() as folder:
        results, copy = pathlib.Path(folder, "results.jsonl"), pathlib.Path(folder, "graphs")
        results.write_bytes(zlib.decompress(begun))
        copy.mkdir()
        for name, content in graphs.items():
            (copy / name).write_bytes(content)
        # Dask runs one task on each of a worker's threads, and the time limit is the caller's to keep.
        own = Request({**request.fields, "shard": shard}, (request.limits[0] or 1, request.limits[1], None))
        try:
            own.ask(
                "survey",
                should_stop,
                graphs=copy / min(graphs) if len(graphs) == 1 else copy if graphs else None,
                output=results,
            )
        except UnknownError:
            return False, zlib.compress(results.read_bytes(), 1)
        return True, zlib.compress(results.read_bytes(), 1)


def _contents(path: pathlib.Path) -> dict[str, bytes]:
    """A file, or the files in a folder, by name."""
    files = sorted(filter(pathlib.Path.is_file, path.iterdir())) if path.is_dir() else [path]
    return {file.name: file.read_bytes() for file in files}


def run_on_cluster(client: Any, request: Request, file: str | None, count: int, output: pathlib.Path) -> Json:
    """Runs the shards and merges them. Their work waits in a folder beside `output`, so that the same call resumes."""
    from distributed import Event

    deadline = time.monotonic() + (request.limits[2] or float("inf"))
    graphs = {} if file is None else _contents(pathlib.Path(file))
    asked = {name: request.fields[name] for name in ("game", "options")}
    # Switches that are off are left out, so that work begun by an earlier release is found.
    asked["options"] = {name: own for name, own in asked["options"].items() if own is not False}
    unset = [name for name in ("distinct", "values") if not request.fields[name]]
    plan = {name: value for name, value in request.fields.items() if name not in [*asked, *unset]}
    identity = json.dumps([asked, plan, count]).encode() + b"".join(map(zlib.compress, graphs.values()))
    folder = output.with_name(f"{output.name}.shards-{hashlib.sha256(identity).hexdigest()[:24]}")
    folder.mkdir(exist_ok=True)
    paths = [folder / f"{own}.jsonl" for own in range(1, count + 1)]
    # As a task's result the survey travels once, and is made again if its worker dies.
    survey = client.submit(bytes, zlib.compress(pickle.dumps((request, graphs)), 1), pure=False)
    stop = Event(f"truel-{uuid.uuid4()}", client)  # type: ignore[no-untyped-call]
    waiting: dict[Any, pathlib.Path] = {}
    try:
        for own, path in enumerate(paths, 1):
            if not path.exists():
                begun = path.with_suffix(".part").read_bytes() if path.with_suffix(".part").exists() else b""
                waiting[client.submit(_run_shard, survey, (own, count), zlib.compress(begun), stop, pure=False)] = path
        _collect(waiting, deadline)
    finally:
        if waiting:
            stop.set()  # type: ignore[no-untyped-call]
            try:
                _collect(waiting, time.monotonic() + _GRACE * any(client.ncores()))
            finally:
                client.cancel(list(waiting))
    if not all(path.exists() for path in paths):
        raise UnknownError("the time limit ran out; with `output`, the same call goes on from here")
    summary = Request.of({}).answer("merge", shards=list(paths), output=output)
    shutil.rmtree(folder)
    return summary


def _collect(waiting: dict[Any, pathlib.Path], deadline: float) -> None:
    """Saves the shards' files as they arrive, until all have or the deadline has passed."""
    while waiting and time.monotonic() < deadline:
        time.sleep(0.02)
        for future in [future for future in waiting if future.done()]:
            finished, results = future.result()
            draft = waiting[future].with_name("arriving")
            draft.write_bytes(zlib.decompress(results))
            draft.replace(waiting.pop(future).with_suffix(".jsonl" if finished else ".part"))
