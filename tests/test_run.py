"""run.py, with the programs that it would start replaced by a list of their commands."""

import os
import subprocess
import sys

import pytest

import run
from scripts import chromium


@pytest.fixture
def machine(tmp_path, monkeypatch):
    class Machine:
        def __init__(self):
            self.commands = []
            self.fails = lambda command: False

        def succeeds(self, *command, quietly=False):
            self.commands.append(" ".join(map(str, command)))
            return not self.fails(self.commands[-1])

        def ran(self, part):
            return sum(part in command for command in self.commands)

    machine = Machine()
    monkeypatch.setattr(run, "succeeds", machine.succeeds)
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    return machine


def test_it_installs_once_and_again_after_a_failure(machine):
    machine.fails = lambda command: "pins.txt" in command
    with pytest.raises(SystemExit, match="install failed"):
        run.install(for_development=False)
    machine.fails = lambda command: False
    for for_development in (False, False, True, True, False):
        run.install(for_development=for_development)
    assert (machine.ran("pins.txt"), machine.ran(".[dev]")) == (3, 1)


def test_a_python_without_ensurepip_borrows_its_own_pip_or_says_what_to_install(machine):
    machine.fails = lambda command: "-m venv" in command and "--without-pip" not in command
    run.create_environment()
    assert machine.ran("pip --python") == 1
    machine.fails = lambda command: "--without-pip" not in command
    with pytest.raises(SystemExit, match="python3-venv"):
        run.create_environment()


def test_a_missing_browser_fails_only_in_ci(machine, monkeypatch):
    machine.fails = lambda command: "scripts.chromium" in command
    monkeypatch.delenv("CI", raising=False)
    assert run.main(["test"]) == 0
    monkeypatch.setenv("CI", "true")
    assert run.main(["test"]) == 1


def test_a_missing_browser_is_explained():
    finished = subprocess.run(
        [sys.executable, chromium.__file__],
        env=os.environ | {chromium.SETTING: "no-such-browser"},
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 1
    assert "apt-get install chromium" in finished.stderr
