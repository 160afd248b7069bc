"""Seeded families of Cutthroat positions, and both solvers' runs on them."""

import random
from dataclasses import dataclass
from pathlib import Path

from timing import SCRATCH, Run, timed, truel


@dataclass(frozen=True)
class Position:
    name: str
    players: int
    coalition: list[int]
    labels: list[list[int]]
    edges: list[tuple[int, int]]

    def by_truel(self, *more: object, runs: int = 2, cap: float = 600) -> Run:
        vertices = [f'v{vertex} [players="{",".join(map(str, label))}"]' for vertex, label in enumerate(self.labels)]
        lines = ["graph {", *vertices, *(f"v{a} -- v{b}" for a, b in self.edges), "}"]
        (SCRATCH / "position.dot").write_text("\n".join(lines))
        question = ["-n", self.players, "--coalition", ",".join(map(str, self.coalition))]
        return truel("solve", "cutthroat", SCRATCH / "position.dot", *question, *more, runs=runs, cap=cap)

    def by_baseline(self, program: Path, cap: float) -> Run:
        if max(len(self.labels), self.players) > 128:
            return Run(cap, None)
        numbers = [self.players, len(self.labels), len(self.edges), len(self.coalition), *self.coalition]
        numbers += [number for label in self.labels for number in (len(label), *label)]
        return timed([program], " ".join(map(str, numbers + [end for edge in self.edges for end in edge])), cap=cap)


def _teams(name: str, players: int, owners: list[int], edges: list[tuple[int, int]]) -> Position:
    """The odd players against the even; with three, player 1 against the rest."""
    coalition = [1] if players == 3 else list(range(1, players + 1, 2))
    return Position(name, players, coalition, [[owner % players + 1] for owner in owners], edges)


def path(size: int, players: int, closed: bool = False) -> Position:
    edges = [(vertex, (vertex + 1) % size) for vertex in range(size - (not closed))]
    return _teams(f"{'cycle' if closed else 'path'} of {size}", players, list(range(size)), edges)


def grid(rows: int, columns: int, players: int) -> Position:
    cells = range(rows * columns)
    edges = [(cell - 1, cell) for cell in cells if cell % columns] + [
        (cell - columns, cell) for cell in cells[columns:]
    ]
    return _teams(f"grid {rows}x{columns}", players, [sum(divmod(cell, columns)) for cell in cells], edges)


def sparse(size: int, players: int, extra_edges: int, seed: int) -> Position:
    rng = random.Random(seed)
    edges = {(rng.randrange(vertex), vertex) for vertex in range(1, size)}
    while len(edges) < size - 1 + extra_edges:
        a, b = sorted(rng.sample(range(size), 2))
        edges.add((a, b))
    name = f"{'sparse graph' if extra_edges else 'tree'} of {size}"
    return _teams(name, players, rng.sample(range(size), size), sorted(edges))


def stars(count: int, players: int, seed: int) -> Position:
    rng = random.Random(seed)
    owners: list[int] = []
    edges = []
    for centre in range(count):
        leaves = [rng.randrange(players) for _ in range(rng.randint(2, 4))]
        edges += [(len(owners), len(owners) + 1 + leaf) for leaf in range(len(leaves))]
        owners += [centre, *leaves]
    return _teams(f"{count} stars", players, owners, edges)


def formula(variables: int, seed: int) -> Position:
    """The stars of a random formula with alternating quantifiers and 1.5 three-literal clauses per variable."""
    rng, count = random.Random(seed), variables * 3 // 2
    prefix = [f"{'ae'[variable % 2]} {variable} 0" for variable in range(1, variables + 1)]
    clauses = [[rng.choice((1, -1)) * v for v in rng.sample(range(1, variables + 1), 3)] for _ in range(count)]
    (SCRATCH / "f.qdimacs").write_text("\n".join(prefix + [f"{a} {b} {c} 0" for a, b, c in clauses]))
    reduction = truel("qbf", "reduce", SCRATCH / "f.qdimacs", "-o", SCRATCH / "stars.json", runs=1)
    graph = Run(0, (SCRATCH / "stars.json").read_text())
    names = [node["id"] for node in graph.field("nodes")]
    labels = [list(map(int, node["players"].strip("{}").split(","))) for node in graph.field("nodes")]
    edges = [(names.index(edge["source"]), names.index(edge["target"])) for edge in graph.field("edges")]
    return Position(f"{variables} variables", reduction.field("players"), reduction.field("coalition"), labels, edges)
