"""Checks against other programs. They run the `truel` on PATH."""

import subprocess

import pytest


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*arguments, status=0, stdin=None):
        done = subprocess.run(list(map(str, arguments)), capture_output=True, text=True, input=stdin, timeout=300)
        assert status is None or done.returncode == status, done.stdout[-2000:] + done.stderr
        return done

    return command
