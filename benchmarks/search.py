"""The Cutthroat search beside the baseline, and on one thread and two. Usage: search.py [SEED]"""

import sys
from statistics import geometric_mean

from positions import grid, path, sparse, stars
from timing import baseline

CAP, FLOOR = 15, 0.01
seed, program, ratios = int((sys.argv[1:] or ["1"])[0]), baseline("cutthroat"), []
fixed = [path(32, 2), path(34, 4), path(32, 4, closed=True), grid(5, 6, 4), grid(8, 8, 3)]
trees = [sparse(38, 2, 0, seed), sparse(40, 4, 0, seed), stars(15, 2, seed), stars(14, 6, seed)]
for position in [*fixed, *trees, sparse(32, 2, 17, seed), sparse(34, 4, 18, seed)]:
    theirs, ours = position.by_baseline(program, CAP), position.by_truel()
    assert theirs.output is None or ours.field("wins") == theirs.output.startswith("true")
    ratios.append(max(theirs.seconds, FLOOR) / max(ours.seconds, FLOOR))
    print(
        f"{position.name}, {position.players} players: {theirs.seconds:.2f} s / {ours.seconds:.3f} s = {ratios[-1]:.1f}"
    )
print(f"geometric mean: {geometric_mean(ratios):.1f}")
for position in (path(64, 4), grid(5, 8, 4), sparse(40, 2, 21, seed), sparse(44, 4, 23, seed)):
    one, two = (position.by_truel("--threads", threads, runs=1).seconds for threads in (1, 2))
    print(f"{position.name}: {one:.2f} s on one thread, {one / two:.2f} times as fast on two")
