"""Make the README's picture: `python -m scripts.screenshot`.

It plays the first moves of a real table in each game, and Chromium photographs it at the size
of a phone. The deals are fresh each time.
"""

import base64
import json
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, ViewportSize, sync_playwright

from scripts import chromium
from scripts.local_server import LocalServer

PICTURE = Path(__file__).parents[1] / "docs" / "tables.png"
PHONE = ViewportSize(width=390, height=690)
GAP = 16
MOVES_TO_PLAY = {"mahjong": 9, "heaven-nine": 2, "shuanglu": 5, "ta-gou-ta-doi": 2}


def table_in_play(server: LocalServer, game: str) -> dict[str, Any]:
    """A table at which it is our turn, some moves into the first deal."""
    while True:
        opened = server.open_table(game)
        path = f"/api/tables/{opened['id']}"
        headers = {"Authorization": f"Bearer {opened['token']}"}
        moves = 0
        while not (table := server.http.get(path, headers=headers).json())["view"]["is_over"]:
            prompt = table["prompt"]
            if prompt is None:
                time.sleep(0.02)
            elif moves == MOVES_TO_PLAY[game]:
                return opened
            else:
                answer = {"prompt": prompt["id"], "action": prompt["actions"][-1]}
                server.http.post(f"{path}/actions", json=answer, headers=headers)
                moves += 1


def photograph(browser: Browser, server: LocalServer, game: str) -> bytes:
    opened = table_in_play(server, game)
    page = browser.new_page(viewport=PHONE)
    key, seat = json.dumps(f"chaguan.seat.{opened['id']}"), json.dumps(json.dumps(opened))
    page.add_init_script(f"localStorage.setItem({key}, {seat})")
    page.goto(f"{server.address}/t/{opened['id']}")
    page.wait_for_selector(".bar[data-prompt]")
    page.evaluate("document.fonts.ready")
    return page.screenshot()


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        LocalServer(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright) or sys.exit(chromium.HOW_TO_GET_IT)
        shots = [base64.b64encode(photograph(browser, server, game)) for game in MOVES_TO_PLAY]
        images = "".join(
            f'<img style="border-radius: 14px" src="data:image/png;base64,{shot.decode()}">'
            for shot in shots
        )
        width = len(shots) * (PHONE["width"] + GAP) - GAP
        sheet = browser.new_page(viewport={"width": width, "height": PHONE["height"]})
        sheet.set_content(f'<body style="margin: 0; display: flex; gap: {GAP}px">{images}')
        sheet.screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    main()
