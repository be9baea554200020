"""Chaguan, built and installed away from the checkout. Its dependencies are this environment's."""

import re
import subprocess
import sys

from chaguan.games import GAMES
from scripts.local_server import LocalServer
from tests.cli.running import ALWAYS_THE_FIRST, SHORTEST, chaguan
from tests.server.client import sit


def files_under(package):
    found = (file for file in package.rglob("*") if file.is_file())
    return {file.relative_to(package) for file in found if "__pycache__" not in file.parts}


def test_a_wheel_has_every_file_and_plays_every_game(tmp_path, pytestconfig, monkeypatch):
    root, site = pytestconfig.rootpath, tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "wheel", *offline, "--wheel-dir", tmp_path, root], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", *offline, "--target", site, wheel], check=True)
    assert files_under(site / "chaguan") == files_under(root / "src" / "chaguan")
    assert (site / "chaguan" / "py.typed").exists()

    monkeypatch.setenv("PYTHONPATH", str(site))
    where = "import chaguan; print(chaguan.__file__)"
    assert str(site) in subprocess.check_output([sys.executable, "-c", where], encoding="utf-8")
    command = [next(site.glob("[bS]*/chaguan*"))]
    with LocalServer(tmp_path, command=command) as server:
        files = re.search(r'"(/static/[^/]+)/', server.http.get("/").text)[1]
        for game in GAMES:
            assert sit(server, game).prompt()
            script = server.http.get(
                f"{files}/games/{game.replace('-', '_')}/web/index.js"
            ).raise_for_status()
            assert "immutable" in script.headers["Cache-Control"]
            arguments = ("play", game, "-o", SHORTEST[game])
            played = chaguan(tmp_path, *arguments, typed=ALWAYS_THE_FIRST, command=command)
            assert "Totals" in played.stdout
