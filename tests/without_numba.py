"""Processes in which Numba cannot be imported, as on a machine for which it has no build."""

import os
from pathlib import Path


def environment_without_numba(folder: Path) -> dict[str, str]:
    """Variables for a new Python process. Its children inherit them."""
    blocking = "import sys\nsys.modules.update(numba=None, llvmlite=None)\n"
    (folder / "sitecustomize.py").write_text(blocking, encoding="utf-8")
    return os.environ | {"PYTHONPATH": str(folder)}
