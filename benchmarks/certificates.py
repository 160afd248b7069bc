"""The time to write and to verify certificates of positions that are quick to solve."""

from timing import SCRATCH, truel

FILE = SCRATCH / "certificate.json"
for question in ("path:32 --labels 1,2,... --coalition 1", "path:36 --labels 1,2,3,..."):
    written = truel("solve", "cutthroat", *question.split(), "--certificate", FILE, runs=1)
    checked = truel("verify", FILE, runs=1)
    assert checked.field("valid")
    steps = FILE.read_bytes().count(b"\n") - 1
    print(f"{question}: {steps:,} steps, written in {written.seconds:.1f} s, verified in {checked.seconds:.1f} s")
