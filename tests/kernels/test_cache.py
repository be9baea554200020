import os
import subprocess
import sys

import pytest

PART = """
from chaguan.core.kernels import inner

@inner
def part():
    return {}
"""
WHOLE = """
from chaguan.core.kernels import kernel
from part import part

@kernel
def whole():
    return part()

print(whole(), len(whole.stats.cache_hits))
"""


def run(folder, **variables):
    command = [sys.executable, "-B", "whole.py"]
    done = subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode().split()


@pytest.mark.thorough
def test_a_kernel_is_kept_until_a_part_of_it_in_another_file_changes(tmp_path):
    (tmp_path / "whole.py").write_text(WHOLE, encoding="utf-8")
    (tmp_path / "part.py").write_text(PART.format(1), encoding="utf-8")
    assert run(tmp_path) == ["1", "0"]
    assert run(tmp_path) == ["1", "1"]
    (tmp_path / "part.py").write_text(PART.format(2), encoding="utf-8")
    assert run(tmp_path) == ["2", "0"]


def test_a_kernel_runs_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "whole.py").write_text(WHOLE, encoding="utf-8")
    (tmp_path / "part.py").write_text(PART.format(1), encoding="utf-8")
    blocked = tmp_path / "__pycache__"
    blocked.write_text("a file, where a folder is wanted", encoding="utf-8")
    nowhere = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(blocked))
    assert run(tmp_path, **nowhere) == ["1", "0"]
    assert not list(tmp_path.rglob("*.nbi"))
