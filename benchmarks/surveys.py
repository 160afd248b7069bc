"""All three-player labellings of the connected graphs on 7 vertices. Needs nauty-geng and truel[dask]."""

import time

import truel
from distributed import Client
from timing import SCRATCH, timed


def measure(name: str, client: Client | None = None, threads: int = 1) -> None:
    start, output = time.perf_counter(), SCRATCH / f"{name}.jsonl"
    found = truel.survey("cutthroat", graphs=SCRATCH / "g.g6", players=3, output=output, client=client, threads=threads)
    print(f"{name}: {found.positions / (time.perf_counter() - start):,.0f} positions a second, {found.queer} queer")


if __name__ == "__main__":
    (SCRATCH / "g.g6").write_text(timed(["nauty-geng", "-c", 7]).output or "")
    measure("one thread")
    measure("two threads", threads=2)
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:  # type: ignore[no-untyped-call]
        measure("two Dask workers", cluster)
