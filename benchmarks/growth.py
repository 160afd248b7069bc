"""Time and peak memory of each reader, of tables and of pictures, at one size and ten times it. Needs GNU time."""

import json
from collections.abc import Callable

from timing import SCRATCH, TRUEL, timed

Edges = list[tuple[int, int]]


def graph6(size: int, edges: Edges) -> str:
    sextets = [0] * -(-size * (size - 1) // 12)
    for place in (b * (b - 1) // 2 + a for a, b in edges):
        sextets[place // 6] |= 32 >> place % 6
    return "".join(chr(63 + sextet) for sextet in [63, size >> 12, size >> 6 & 63, size & 63, *sextets])


def graphml(size: int, edges: Edges) -> str:
    parts = [f'<node id="{v}"/>' for v in range(size)] + [f'<edge source="{a}" target="{b}"/>' for a, b in edges]
    return f"<graphml><graph>{''.join(parts)}</graph></graphml>"


WRITERS: dict[str, Callable[[int, Edges], str]] = {
    "dot": lambda _, edges: "graph {" + "".join(f"{a} -- {b}\n" for a, b in edges) + "}",
    "graphml": graphml,
    "json": lambda size, edges: json.dumps(
        {"nodes": [{"id": v} for v in range(size)], "edges": [{"source": a, "target": b} for a, b in edges]}
    ),
    "csv": lambda _, edges: "".join(f"{a},{b}\n" for a, b in edges),
    "g6": graph6,
}


def graph_job(extension: str, scale: int) -> list[object]:
    size = 1000 * scale
    edges = [(a, b) for b in range(size) for a in range(max(0, b - 20), b)]
    (path := SCRATCH / f"g.{extension}").write_text(WRITERS[extension](size, edges))
    return ["solve", "cutthroat", path, "--labels", "1,..."]


def other_job(name: str, scale: int) -> list[object]:
    path, players = SCRATCH / f"input.{name}", round(300 * scale**0.5)
    jobs: dict[str, tuple[str, list[object]]] = {
        "qdimacs": ("1 -2 3 0\n" * 400 * scale, ["qbf", "reduce", path]),
        "rules": ("heaps x\n" + "move x - a if a % 3 == 1 and x > 2\n" * 900 * scale, ["solve", path, 5]),
        "matrix": ((" ".join(map(str, range(players))) + "\n") * players, ["solve", "nim", 1, "--alliances", path]),
        "inline": ("-".join("1" * 1000 * scale), ["solve", "cutthroat", path]),
        "form": ("", ["value", "nim", 1, "--versus", f"{{{','.join(map(str, range(1500 * scale)))}|}}"]),
        "octal": ("", ["table", "octal:0." + "37" * 50 * scale, "--grundy", "--to", 2000, "--summary"]),
        "count": ("", ["solve", "cutthroat", f"1{'0' * 1000 * scale}*1-2 + 2-3"]),
        "family": ("", ["table", "cutthroat", "1(a*2, b*3)", "--summary", "--to", f"{2 * players},{2 * players}"]),
        "figure": ("", ["table", "wythoff-odd", "--to", f"{3 * players},{3 * players}", "-o", SCRATCH / "t.pdf"]),
        "drawing": ("", ["draw", "hackenbush", "BW" * 200 * scale, "--plain", "-o", SCRATCH / "d.svg"]),
        "table": ("", ["table", "wythoff", "--summary", "--to", f"{100 * players},{100 * players}"]),
    }
    path.write_text(jobs[name][0])
    return jobs[name][1]


def stored_job(name: str, scale: int) -> list[object]:
    path = SCRATCH / f"{name}.{scale}.json"
    making: dict[str, list[object]] = {
        "certificate": ["solve", "subtraction", 20_000 * scale, "--set", "take=1,2", "--certificate", path],
        "theorem": ["prove", "subtraction", "--set", f"take=1,{30 * scale}", "-n", 2, "--certificate", path],
        "sheet": ["survey", "cutthroat", "--graphs", SCRATCH / "g.g6", "-o", path],
    }
    (SCRATCH / "g.g6").write_text("EhEG\n" * 10 * scale)
    timed([TRUEL, *making[name]])
    return ["merge", path, "-o", f"{path}.csv"] if name == "sheet" else ["verify", path]


JOBS = {
    **dict.fromkeys(WRITERS, graph_job),
    **dict.fromkeys(["qdimacs", "rules", "matrix", "inline", "form", "octal", "count"], other_job),
    **dict.fromkeys(["table", "family", "figure", "drawing"], other_job),
    **dict.fromkeys(["certificate", "theorem", "sheet"], stored_job),
}
for name, make_job in JOBS.items():
    figures = []
    for scale in (1, 10):
        job = make_job(name, scale)
        seconds = timed(["time", "-f", "%M", "-o", SCRATCH / "peak", TRUEL, *job], runs=3).seconds
        figures.append((seconds, int((SCRATCH / "peak").read_text()) / 1024))
    (small, small_peak), (large, large_peak) = figures
    print(f"{name}: time x{large / small:.1f} (to {large:.3f} s)", end=", ")
    print(f"memory x{large_peak / small_peak:.1f} (to {large_peak:.0f} MB)")
