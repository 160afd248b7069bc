"""Tables beside the scalar baseline, their growth with size, and their cost under other questions."""

import json

from timing import SCRATCH, Run, baseline, timed, truel

SIDE = 30_000
RESTRICTIONS = [
    "larger",
    "smaller",
    "floor",
    "bounded",
    "short-diagonal",
    "emptying",
    "multiples",
    "odd",
    "even",
    "odd-even",
]


def summary(game: str, side: int, *more: object) -> Run:
    return truel("table", game, "--to", f"{side - 1},{side - 1}", "--summary", *more)


scalar = baseline("wythoff")
for players in (8, 3):
    theirs, ours = timed([scalar, "scalar", players, SIDE]), summary("wythoff", SIDE, "-n", players)
    assert ours.field("counts") == json.loads(theirs.output or "")
    print(f"wythoff, {players} players: {ours.seconds:.3f} s, {theirs.seconds / ours.seconds:.1f} times the baseline")
for name in RESTRICTIONS:
    large, small = (summary(f"wythoff-{name}", side).seconds for side in (SIDE, round(SIDE / 10**0.5)))
    print(
        f"wythoff-{name}: {theirs.seconds / large:.1f} times the baseline; 10 times the cells cost {large / small:.1f}"
    )
for question in (["--coalition", "1,2"], ["--alliances", "0 1 2; 0 2 1; 0 1 2"], ["--ending", "normal"]):
    print(f"{' '.join(question)}: {summary('wythoff', SIDE, *question).seconds / ours.seconds:.1f} times the cost")
disk = timed(["dd", "if=/dev/zero", f"of={SCRATCH / 'zeros'}", f"bs={SIDE * 30}", f"count={SIDE // 30}"], runs=3)
(SCRATCH / "zeros").unlink()
written = truel("table", "wythoff", "--to", f"{SIDE - 1},{SIDE - 1}", "-o", SCRATCH / "table.npy")
print(f".npy: {disk.seconds / written.seconds:.2f} times the speed of dd")
print(f"subtraction 10^8: {truel('solve', 'subtraction', 10**8, '--set', 'take=2,3,7').seconds:.3f} s")
