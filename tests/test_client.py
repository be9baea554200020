"""The browser client's logic, by Node's own test runner. The tests are in `tests/client`."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

FOLDER = Path(__file__).with_name("client")


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.test.js")), ids=lambda file: file.name)
def test_client(file):
    node = shutil.which("node")
    if node is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("These tests need Node 20 or later.")
    command = [node, "--import", (FOLDER / "browser.js").as_uri(), "--test", "--test-reporter=tap"]
    finished = subprocess.run([*command, file], capture_output=True, encoding="utf-8", timeout=120)
    counts = dict(re.findall(r"^# (\w+) (\d+)$", finished.stdout, re.MULTILINE))
    assert finished.returncode == 0, finished.stdout + finished.stderr
    assert counts["pass"] == counts["tests"], finished.stdout
