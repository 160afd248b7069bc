"""This build beside another, on the first position of each family for which the other needs a second.

Usage: against.py OTHER_TRUEL alliances|coalitions|heaps [SEED]
"""

import itertools
import sys
from statistics import geometric_mean

from families import GROUPS
from timing import timed, truel

CAP, FLOOR = 30, 0.01
ANSWER = ("winner", "wins", "probabilities", "minimal_winning_coalitions", "counts")

other, group, seed, ratios = sys.argv[1], sys.argv[2], int((sys.argv[3:] or ["1"])[0]), []
for family in GROUPS[group]:
    for step in itertools.count(6):
        command = family.command(step, seed)
        if (theirs := timed([other, *command, "--json"], cap=CAP)).seconds >= 1:
            break
    ours = truel(*command, runs=1, cap=CAP)
    if theirs.output and ours.output:
        assert [ours.field(name) for name in ANSWER] == [theirs.field(name) for name in ANSWER], command
    ratios.append(theirs.seconds / max(ours.seconds, FLOOR))
    print(f"{family.name}, step {step}: {theirs.seconds:.2f} s / {ours.seconds:.2f} s = {ratios[-1]:.1f}", flush=True)
print(f"geometric mean {geometric_mean(ratios):.1f}, least {min(ratios):.1f}")
