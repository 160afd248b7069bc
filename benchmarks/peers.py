"""Two-player values and outcomes beside other tools. Needs: pip install "cgt-py==0.11.*" anywidget open_spiel cvxpy"""

import importlib
import time
from collections.abc import Callable
from typing import Any

from timing import truel

ROWS = ["BBWBWWWWBBWBWWBWWBBW", "BBBBWBWBBWWBWBBWWBWB", "BWBWWBWWWWBWBWWBWWBW"]


def ours(*arguments: str) -> tuple[float, list[int]]:
    """The time for both first movers, and the two winners."""
    runs = [truel("solve", *arguments, "-n", 2, "--ending", "normal", "--first", first) for first in (1, 2)]
    return sum(run.seconds for run in runs), [run.field("winner") for run in runs]


def race(name: str, peer: Callable[[], list[int]], *arguments: str) -> None:
    start = time.perf_counter()
    expected = peer()
    theirs, (seconds, winners) = time.perf_counter() - start, ours(*arguments)
    assert winners == expected, (winners, expected)
    print(f"{name}: {theirs:.2f} s / {seconds:.4f} s = {theirs / seconds:.0f}")


def form_by_cgt(kind: Any) -> Any:
    edges = [(cell - 1, cell) for cell in range(16) if cell % 4] + [(cell - 4, cell) for cell in range(4, 16)]
    return kind(cgt.Graph(16, edges)).canonical_form


def canonical_forms(game: str, kind: Any) -> None:
    start = time.perf_counter()
    expected = form_by_cgt(kind)
    theirs, run = time.perf_counter() - start, truel("value", game, "grid:4x4", "--labels", ".,...")
    assert cgt.CanonicalForm(run.field("form")) == expected, (run.field("form"), expected)
    print(f"form of {game} 4x4, cgt-py: {theirs:.2f} s / {run.seconds:.3f} s = {theirs / run.seconds:.0f}")


def by_open_spiel() -> list[int]:
    game = spiel.load_game("nim", {"pile_sizes": "15;15;15", "is_misere": False})
    values = iteration.value_iteration(game, -1, 0.01, cyclic_game=True)  # Without it, states are walked again.
    return [1, 2] if values[str(game.new_initial_state())] > 0 else [2, 1]


cgt, spiel, iteration = map(
    importlib.import_module, ["cgt_py", "pyspiel", "open_spiel.python.algorithms.value_iteration"]
)
canonical_forms("col", cgt.Col)
canonical_forms("snort", cgt.Snort)
race("Nim 15,15,15, OpenSpiel", by_open_spiel, "nim", "15,15,15")
print(
    "Three rows of 20 dominoes: {:.3f} s, winners {}".format(
        *ours("toppling-dominoes", " + ".join(map("-".join, ROWS)))
    )
)
print(f"Grundy's game to 100,000: {truel('table', 'grundys-game', '--to', 100_000, '--grundy').seconds:.2f} s")
