"""The largest position of each family, in its steps, that each solver finishes in time.

Usage: reach.py [SECONDS] [FAMILY ...]. It goes up until the first failure. The family `shuffled` sets alliances
beside teams, for Truel alone.
"""

import itertools
import sys
from collections.abc import Callable

from families import TEAMS, on_graph
from positions import Position, formula, grid, path, sparse, stars
from timing import Run, baseline, truel

FAMILIES: dict[str, Callable[[int], Position]] = {
    "path": lambda step: path(32 + 8 * step, 4),
    "cycle": lambda step: path(32 + 8 * step, 4, closed=True),
    "grid": lambda step: grid(5, 6 + step, 4),
    "tree": lambda step: sparse(40 + 10 * step, 4, 0, 1),
    "stars": lambda step: stars(12 + 6 * step, 2, 1),
    "formula": lambda step: formula(4 + 4 * step, 1),
}
seconds, program = float((sys.argv[1:] or ["60"])[0]), baseline("cutthroat")
SOLVERS: dict[str, Callable[[Position], Run]] = {
    "baseline": lambda position: position.by_baseline(program, seconds),
    "truel": lambda position: position.by_truel(runs=1, cap=seconds),
}
wanted = sys.argv[2:] or [*FAMILIES, "shuffled"]
for family, solver in itertools.product([name for name in wanted if name != "shuffled"], SOLVERS):
    largest = "none"
    for position in map(FAMILIES[family], itertools.count()):
        if (run := SOLVERS[solver](position)).output is None:
            break
        largest = f"{position.name} ({run.seconds:.1f} s)"
    print(f"{family}, {solver}: {largest}", flush=True)
for shape, question in itertools.product(["path", "grid", "tree", "sparse"] * ("shuffled" in wanted), ["", TEAMS]):
    shuffled = on_graph(shape, 4, question)
    for size in itertools.count(32, 8):
        if truel(*shuffled.command(size // 2, 1), runs=1, cap=seconds).output is None:
            break
    print(f"{shuffled.name}: {size - 8} vertices", flush=True)
