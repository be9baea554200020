import os
import subprocess

from scripts.local_server import CHAGUAN

ALWAYS_THE_FIRST = "1\n" * 3000
SHORTEST = {
    "mahjong": "deals=1",
    "heaven-nine": "deals=1",
    "shuanglu": "tokens=1",
    "ta-gou-ta-doi": "deals=1",
}


def chaguan(folder, *arguments, typed="", command=CHAGUAN, **environment):
    """Run the command with `folder` as its working and data folder. It never shows a traceback."""
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(folder))
    finished = subprocess.run(
        [*command, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env=os.environ | homes | {"PYTHONIOENCODING": "utf-8"} | environment,
        timeout=120,
    )
    assert "Traceback" not in finished.stderr
    return finished


def complaint(folder, *arguments):
    finished = chaguan(folder, *arguments)
    assert finished.returncode != 0
    return finished.stderr
