import io
import os
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout

import pytest

from chaguan.cli import main
from scripts.local_server import CHAGUAN

ALWAYS_THE_FIRST = "1\n" * 3000
SHORTEST = {
    "mahjong": "deals=1",
    "heaven-nine": "deals=1",
    "shuanglu": "tokens=1",
    "ta-gou-ta-doi": "deals=1",
}


def homes_in(folder):
    return dict.fromkeys(("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(folder))


def chaguan(folder, *arguments, typed="", command=CHAGUAN, **environment):
    """Run the command with `folder` as its working and data folder. It never shows a traceback."""
    finished = subprocess.run(
        [*command, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env=os.environ | homes_in(folder) | {"PYTHONIOENCODING": "utf-8"} | environment,
        timeout=120,
    )
    assert "Traceback" not in finished.stderr
    return finished


def chaguan_here(folder, *arguments, typed=""):
    """The same, in this process, which is many times quicker."""
    command = ["chaguan", *map(str, arguments)]
    out, err = io.StringIO(), io.StringIO()
    with pytest.MonkeyPatch.context() as patch, chdir(folder):
        for name, value in homes_in(folder).items():
            patch.setenv(name, value)
        patch.setattr(sys, "argv", command)
        patch.setattr(sys, "stdin", io.StringIO(typed))
        with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ended:
            main()
    return subprocess.CompletedProcess(command, ended.value.code, out.getvalue(), err.getvalue())


def complaint(folder, *arguments, run=chaguan):
    finished = run(folder, *arguments)
    assert finished.returncode != 0
    return finished.stderr
