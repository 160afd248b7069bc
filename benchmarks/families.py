"""Questions that grow step by step, on graphs whose vertices are shuffled and on heaps."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from timing import SCRATCH

Command = list[object]


@dataclass(frozen=True)
class Family:
    name: str
    command: Callable[[int, int], Command]
    """Takes the step and a seed."""


def _graph(shape: str, size: int, players: int, rng: random.Random) -> tuple[list[int], list[tuple[int, int]]]:
    owners = [vertex % players + 1 for vertex in range(size)]
    if shape in ("path", "cycle"):
        return owners, [(vertex, (vertex + 1) % size) for vertex in range(size - (shape == "path"))]
    if shape == "grid":
        across, down = [(v - 5, v) for v in range(5, size)], [(v - 1, v) for v in range(size) if v % 5]
        return [sum(divmod(vertex, 5)) % players + 1 for vertex in range(size)], across + down
    if shape == "stars":
        return rng.sample(owners, size), [(vertex - vertex % 4, vertex) for vertex in range(size) if vertex % 4]
    edges = {(rng.randrange(vertex), vertex) for vertex in range(1, size)}
    while len(edges) < size * {"tree": 0, "sparse": 3, "dense": 5}[shape] // 2:
        low, high = sorted(rng.sample(range(size), 2))
        edges.add((low, high))
    return rng.sample(owners, size), sorted(edges)


def on_graph(shape: str, players: int, question: str = "", game: str = "cutthroat", verb: str = "solve") -> Family:
    """Step s has 2s vertices."""

    def command(step: int, seed: int) -> Command:
        size, rng = 2 * step, random.Random(f"{shape} {step} {seed}")
        owners, edges = _graph(shape, size, players, rng)
        labels = ["."] * size if game in ("col", "snort") else list(map(str, owners))
        lines = [f'v{vertex} [players="{labels[vertex]}"]' for vertex in rng.sample(range(size), size)]
        lines += [f"v{a} -- v{b}" for a, b in rng.sample(edges, len(edges))]
        file = SCRATCH / f"{game}-{shape}-{size}-{players}-{seed}.dot"
        file.write_text("\n".join(["graph {", *lines, "}"]))
        return [verb, game, file, "-n", players, *question.split()]

    return Family(f"{verb} {game}, {shape}, {players} players {question}", command)


def _on_heaps(name: str, command: Callable[[int], Command]) -> Family:
    return Family(name, lambda step, _: command(round(1.2**step)))


def _table(name: str, diagonal: str) -> Family:
    rules = SCRATCH / f"{name}.rules"
    rules.write_text(f"heaps x, y\nmove x - a, y\nmove x, y - a\nmove {diagonal}\n")
    return _on_heaps(
        f"table with {name}", lambda size: ["table", rules, "--to", f"{10 * size},{10 * size}", "--summary"]
    )


def _multiples(size: int, count: int) -> str:
    return ",".join(str(size * factor) for factor in range(1, count + 1))


TEAMS, ALONE = "--coalition 1,3", "--coalition 1"
GROUPS = {
    "alliances": [
        *(on_graph(shape, 3) for shape in ("path", "grid", "tree", "stars", "sparse")),
        *(on_graph(shape, 4) for shape in ("cycle", "grid", "tree", "sparse")),
        on_graph("sparse", 3, "--alliances reversed"),
        on_graph("tree", 3, game="cherries"),
        on_graph("grid", 3, game="col"),
    ],
    "coalitions": [
        *(on_graph(shape, 4, TEAMS) for shape in ("cycle", "grid", "tree", "sparse")),
        on_graph("sparse", 2, ALONE),
        on_graph("grid", 4, verb="classify"),
        on_graph("sparse", 3, verb="classify"),
        on_graph("grid", 2, ALONE, game="snort"),
        on_graph("sparse", 2, ALONE, game="col"),
    ],
    "heaps": [
        _on_heaps("Nim, five heaps", lambda size: ["solve", "nim", _multiples(size, 5)]),
        _on_heaps("Moore's Nim, four heaps", lambda size: ["solve", "moore-nim", _multiples(size, 4)]),
        _on_heaps("Chomp, five rows", lambda size: ["solve", "chomp", ",".join([str(size)] * 5)]),
        _on_heaps("Wythoff, a random player", lambda size: ["solve", "wythoff", f"{size},{size + 7}", "--random", 2]),
        _on_heaps("wythoff-ratio", lambda size: ["table", "wythoff-ratio", "--to", f"{size},{size}", "--summary"]),
        _table("a band", "x - a, y - b if abs(a - b) < 3"),
        _table("a growing window", "x - a, y - a if 2 * a <= x"),
    ],
}
