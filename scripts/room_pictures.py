"""Make the docs' pictures of a room: `python -m scripts.room_pictures`."""

import random
from typing import Any

from scripts.club_pictures import any_win, enter
from scripts.local_server import LocalServer
from scripts.screenshot import new_page, save
from scripts.studio import studio

FAMILY = ("Mei", "Wen", "婆婆", "Kit")
RULES = {"game": "mahjong", "options": {"rules": "hong-kong", "deals": 4, "stake": "0.5"}}
SUNDAYS = 6
PICTURES = (
    ("room-phone", "", "See the whole season"),
    ("season-phone", "/season", "Who owes whom"),
)


def post(server: LocalServer, path: str, token: str = "", **body: Any) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    answer = server.http.post(f"/club/rooms{path}", json=body, headers=headers)
    return answer.raise_for_status().json()


def stage_a_room(server: LocalServer) -> tuple[str, str]:
    """Make a room with some Sundays behind it. Return its id, and a member's token."""
    opened = post(server, "", title="The Chan family", name=FAMILY[0])
    room, keeper = f"/{opened['id']}", opened["token"]
    invite = post(server, f"{room}/links", keeper, link="join")["secret"]
    tokens = [
        post(server, f"{room}/join", invite=invite, name=name)["token"] for name in FAMILY[1:]
    ]
    table = {**RULES, "seats": ["human"] * len(FAMILY)}
    post(server, f"{room}/changes", keeper, do="save-rules", title="Sunday mahjong", table=table)
    luck = random.Random(1)
    for _ in range(SUNDAYS):
        sheet = post(server, f"{room}/sheets", keeper, **RULES, players=FAMILY)
        enter(server, sheet["id"], keeper, [any_win(luck) for _ in range(4)])
    return opened["id"], tokens[0]


def main() -> None:
    with studio() as (browser, server):
        room_id, token = stage_a_room(server)
        for name, path, last_drawn in PICTURES:
            page = new_page(browser, server, "phone")
            page.goto(f"/room/{room_id}#me={token}")
            page.get_by_text("See the whole season").wait_for()
            page.goto(f"/room/{room_id}{path}")
            page.get_by_text(last_drawn).first.wait_for()
            save(page, name)


if __name__ == "__main__":
    main()
