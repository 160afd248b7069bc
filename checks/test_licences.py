import json
import re
from pathlib import Path

PERMISSIVE = {
    "MIT",
    "MIT-0",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "0BSD",
    "BSL-1.0",
    "ISC",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
}


def is_permissive(expression):
    """Whether every part of an SPDX expression offers a permissive choice."""
    parts = re.sub(r" WITH [\w-]+", "", expression or "").split(" AND ")
    return all(PERMISSIVE & set(re.split(r"[\s()/]+", part)) for part in parts)


def test_copyleft_and_unknown_licences_are_caught():
    assert not any(map(is_permissive, ["GPL-3.0", "MIT AND LGPL-2.1", None]))


def test_every_dependency_is_permissive(run):
    manifest = Path(__file__).parents[1] / "Cargo.toml"
    packages = json.loads(
        run("cargo", "metadata", "--locked", "--format-version=1", "--manifest-path", manifest).stdout
    )
    assert [package["name"] for package in packages["packages"] if not is_permissive(package["license"])] == []
