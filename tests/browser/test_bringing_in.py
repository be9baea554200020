"""A member brings a phone's files into a room."""

import gzip
import json

from playwright.sync_api import expect

import chaguan
from tests.playing import golden_record
from tests.rooms.staged_room import StagedRoom

SHEET = b"Deal,Mum,Dad,<b>Mei</b>,Kit\n1,24,-8,-8,-8\n2,-4,0,4,0\n"


def pick(visitor, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    visitor.page.set_input_files("dialog.bring-in [type=file]", file)


def bring_in_the_sheet(visitor, day, kit):
    visitor.press("Bring in a file")
    pick(visitor, "sunday.csv", SHEET)
    visitor.page.get_by_label("Who is <b>Mei</b>?").select_option(label="Mei")
    visitor.page.get_by_label("Who is Kit?").select_option(label=kit)
    visitor.page.get_by_label("Played on").fill(day)


def test_a_sheet_and_a_record_come_in_once_and_a_second_evening_after_a_question(relative, server):
    room = StagedRoom(server, ["Mum", "Dad", "Mei"])
    dad = relative("phone")
    page, dialog = dad.page, dad.page.locator("dialog.bring-in")
    page.goto(room.link("Dad"))

    bring_in_the_sheet(dad, "2999-01-01", "A new guest")
    expect(dialog).to_contain_text("cannot be in the future")
    page.get_by_label("Played on").fill("2025-03-02")
    expect(dialog).to_contain_text("It goes into Season 1.")
    assert dad.serious_faults() == []
    dad.press("Bring it in")
    expect(dialog).to_have_count(0)

    bring_in_the_sheet(dad, "2025-03-02", "Kit")
    expect(dialog.get_by_role("link")).to_have_text("Score sheet · Mar 2, 2025")
    dad.tap(page.get_by_label("This is another match"))
    dad.press("Bring it in")
    expect(dialog).to_contain_text("the same people, scores and day")
    page.get_by_label("Played on").fill("2025-03-09")
    dad.press("Bring it in")
    dad.tap(page.get_by_label("This is another match"))
    dad.press("Bring it in")
    expect(dialog).to_have_count(0)

    record = golden_record(chaguan.load("heaven-nine"))
    record["players"] = ["Mum", "Dad", "Jasmine", "Pu'er"]
    dad.press("Bring in a file")
    pick(dad, "phone.chaguan", gzip.compress(b'{"format":"chaguan-backup"}'))
    expect(dialog).to_contain_text("This is a backup")
    pick(dad, "short.json", json.dumps(record | {"deals": record["deals"][:1]}).encode())
    expect(dialog.get_by_text("A bot")).to_have_count(2)
    dad.press("Bring it in")
    expect(dialog).to_have_count(0)

    dad.press("Bring in a file")
    pick(dad, "whole.json", json.dumps(record).encode())
    expect(dialog).to_contain_text("the room has only 1 of them")
    expect(dialog.get_by_role("button", name="Bring it in")).to_be_hidden()
    page.goto(dialog.get_by_role("link").get_attribute("href"))
    expect(page.get_by_role("combobox").last).to_contain_text("Dad")
    page.goto(f"{room.path}/season")
    expect(page.locator("[data-match]")).to_have_count(3)
