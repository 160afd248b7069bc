"""How often Lean accepts the theorem about a random variant of Wythoff's game, and how long it takes. Needs `lean`."""

import random
import shlex
import statistics
import subprocess

from timing import HERE, SCRATCH, TRUEL, timed

SMALL_NIM = shlex.quote(str(HERE.parent / "examples/small-nim.rules"))
THEOREMS = [
    'wythoff --for-all players --where "players >= 3"',
    f"{SMALL_NIM} -n 3",
    f"{SMALL_NIM} --for-all players",
    'nim --for-all players --where "count <= players"',
]
VARIANTS = 16
SEED = 1
LEAN_SECONDS = 120
# Conditions on the amount `a` of a move, with a small constant `k`. The first restricts nothing.
RESTRICTIONS = ["a >= 1", "a <= {k}", "a >= {k}", "a != {k}", "a % {k} == 0", "a % {k} == 1", "min(x, y) >= {k}"]
CONSTANTS = [2, 3, 4]
PLAYERS = [2, 3, 4]
FILE = SCRATCH / "theorem.lean"


def random_variant(draws: random.Random) -> list[str]:
    """The arguments for a game with one restriction on the moves in one heap, and another on those in both."""
    single, diagonal = (draws.choice(RESTRICTIONS).format(k=draws.choice(CONSTANTS)) for _ in range(2))
    moves = [f"x - a, y if {single}", f"x, y - a if {single}", f"x - a, y - a if {diagonal}"]
    rules = SCRATCH / "variant.rules"
    rules.write_text("heaps x, y\n" + "".join(f"move {move}\n" for move in moves))
    return [str(rules), "-n", str(draws.choice(PLAYERS)), "--ending", draws.choice(["normal", "misere"])]


def checking_seconds(arguments: list[str]) -> float | None:
    """How long Lean takes to accept the theorem, or None if there is no file or Lean does not finish."""
    FILE.unlink(missing_ok=True)
    subprocess.run([TRUEL, "prove", *arguments, "--lean", FILE], capture_output=True)
    if not FILE.exists():
        return None
    run = timed(["lean", FILE], cap=LEAN_SECONDS)
    if run.output is None:
        return None
    # Lean prints nothing about a file that it accepts.
    assert run.output == "", run.output
    return run.seconds


def main() -> None:
    for question in THEOREMS:
        seconds = checking_seconds(shlex.split(question))
        assert seconds is not None, question
        print(f"{question}: {seconds:.0f} s", flush=True)
    draws = random.Random(SEED)
    results = [checking_seconds(random_variant(draws)) for _ in range(VARIANTS)]
    times = [seconds for seconds in results if seconds is not None]
    print(f"of {VARIANTS} variants, Lean accepts the theorems of {len(times)} within {LEAN_SECONDS} s")
    print(f"its median time is {statistics.median(times):.0f} s, and its longest {max(times):.0f} s")


if __name__ == "__main__":
    main()
