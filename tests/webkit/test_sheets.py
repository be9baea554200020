"""A score sheet, kept on both hosts. Its arithmetic is tested in tests/club."""

from tests.rooms.staged_room import StagedRoom

PLAYERS = ["Mei", "Wen", "婆婆", "<b>Kit</b>"]
TOTALS = ".totals strong"


def choose(me, field, answer):
    me.tap(f"[data-field={field}] label", answer)


def save(me):
    me.press("Save")
    me.wait_until_gone("dialog.entry")


def start_a_sheet(me):
    me.tap("a[href$='/club']")
    me.fill_in({"Rule set": "hong-kong"})
    for seat, name in enumerate(PLAYERS, start=1):
        me.fill(f".names input[placeholder='Player {seat}']", name)
    me.look("new-sheet")
    me.press("Start the sheet")
    me.expect_texts(TOTALS, ["0"] * 4)


def enter_a_win(me):
    """Enter a first deal, and return the totals."""
    me.press("Wen won")
    choose(me, "fed_by", "婆婆")
    choose(me, "faan", "6")
    me.look("entry")
    save(me)
    totals = ["0", "128", "−128", "0"]
    me.expect_texts(TOTALS, totals)
    return totals


def test_a_sheet_is_kept_corrected_and_settled(me):
    start_a_sheet(me)
    enter_a_win(me)
    me.press("False win")
    choose(me, "seat", "Wen")
    save(me)
    me.expect_texts(TOTALS, ["256", "−640", "128", "256"])

    me.tap("[data-line='1']")
    me.look("line")
    me.press("Correct")
    choose(me, "fed_by", "<b>Kit</b>")
    save(me)
    corrected = ["256", "−640", "256", "128"]
    me.expect_texts(TOTALS, corrected)
    me.look("sheet")

    me.press("More")
    me.look("menu")
    me.press("Finish here, and settle up")
    debts = ["Wen pays Mei256", "Wen pays 婆婆256", "Wen pays <b>Kit</b>128"]
    me.expect_texts(".settlement li", debts)

    me.reload()
    me.expect_texts(".settlement li", debts)
    me.expect_texts(TOTALS, corrected)
    me.look("settled")


def test_a_room_is_joined_and_its_sheet_counts_in_the_season(visit, probed_server, server_home):
    rules = {"game": "mahjong", "options": {"rules": "hong-kong", "stake": "0.5"}}
    room = StagedRoom(probed_server, PLAYERS[1:], rules=rules)
    me = visit(server_home)
    me.session.go(probed_server.address + room.link("join"))
    me.fill("main input", PLAYERS[0])
    me.look("join")
    me.press("Join the room")
    me.press("Later")
    me.wait_until_gone("dialog")
    me.look("room")

    me.tap("a[href*='rules=']")
    for name in PLAYERS:
        me.tap(".member-picker label", name)
    me.look("new-sheet")
    me.press("Start the sheet")
    enter_a_win(me)
    me.press("More")
    me.press("Finish here, and settle up")
    me.expect_texts(".settlement li strong", ["64"])
    me.go_up()

    me.tap(".room-tabs a[href$='/season']")
    me.expect_texts(".league strong", ["+128", "0", "0", "−128"])
    me.look("season")
