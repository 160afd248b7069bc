import json
import subprocess
import sys
import threading
import time
from pathlib import Path

import networkx as nx
import pytest
import truel
from distributed import Client


def test_a_survey_survives_the_death_of_a_worker(tmp_path):
    graphs = [graph for graph in nx.graph_atlas_g() if len(graph) == 6 and nx.is_connected(graph)]
    local = truel.survey("cutthroat", graphs=graphs, players=3, output=tmp_path / "local.jsonl")
    dask, address = Path(sys.executable).with_name("dask"), tmp_path / "scheduler.json"
    shared = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        address,
    ]
    worker = [dask, "worker", *shared, "--nthreads", "1", "--no-nanny"]
    processes = [subprocess.Popen(command) for command in ([dask, "scheduler", *shared, "--port", "0"], worker, worker)]
    done_at_kill = []

    def kill_a_worker():
        for _ in range(6000):
            if done := len(list(tmp_path.glob("*.shards-*/*.jsonl"))):
                processes[1].kill()
                return done_at_kill.append(done)
            time.sleep(0.01)

    try:
        with Client(scheduler_file=str(address), timeout=60) as client:
            assert "127.0.0.1" in json.loads(address.read_text())["address"]
            client.wait_for_workers(2, timeout=60)
            threading.Thread(target=kill_a_worker, daemon=True).start()
            spread = truel.survey("cutthroat", graphs=graphs, players=3, output=tmp_path / "dask.jsonl", client=client)
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert done_at_kill[0] < 30
    assert spread == local and local.positions == 112 * 3**6
    assert (tmp_path / "dask.jsonl").read_bytes() == (tmp_path / "local.jsonl").read_bytes()


def test_a_time_limit_covers_the_whole_survey_and_loses_no_work(tmp_path):
    survey = dict(graphs=[nx.path_graph(20)], players=3, output=tmp_path / "all.jsonl", shards=2, time_limit=1.5)
    sizes = []
    local = dict(protocol="tcp://", host="127.0.0.1", dashboard_address=None)
    with Client(processes=False, n_workers=1, threads_per_worker=1, **local) as client:
        for _ in range(2):
            with pytest.raises(truel.UnknownError, match="time limit"):
                truel.survey("cutthroat", client=client, **survey)
            assert client.submit(abs, -1, pure=False).result(timeout=60) == 1
            sizes.append(sum(path.stat().st_size for path in tmp_path.glob("*.shards-*/*.part")))
    assert 0 < sizes[0] < sizes[1]
