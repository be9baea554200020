"""The stake in the terminal."""

import json
from decimal import Decimal

import chaguan
from tests.cli.running import ALWAYS_THE_FIRST, chaguan_here, complaint
from tests.playing import play_match


def test_a_match_against_bots_ends_with_its_worth_and_no_debt(tmp_path):
    options = ("-o", "deals=1", "-o", "stake=0.25", "--seed", 1, "--save", "match.json")
    said = chaguan_here(tmp_path, "play", "heaven-nine", *options, typed=ALWAYS_THE_FIRST).stdout
    [deal] = json.loads((tmp_path / "match.json").read_text("utf-8"))["deals"]
    amount = (deal["scores"][0] * Decimal("0.25")).normalize()
    assert f"At 0.25 a point, your result comes to {amount:+f}." in said
    assert "nobody pays" in said


def test_a_replay_ends_with_who_owes_whom(tmp_path):
    match = play_match(chaguan.Match(chaguan.load("ta-gou-ta-doi"), seed=1, deals=1, stake="1.5"))
    names = ["Mei", "Wen", "Bo"]
    (tmp_path / "match.json").write_text(json.dumps(match.to_record(names)), "utf-8")
    winner = names.pop(match.state.winner)
    said = chaguan_here(tmp_path, "replay", "match.json").stdout
    assert "".join(f"{name} pays {winner}: 1.5\n" for name in names) in said


def test_the_stake_is_listed_and_a_wrong_one_is_refused(tmp_path):
    assert "stake  an amount up to 1000000" in chaguan_here(tmp_path, "options", "shuanglu").stdout
    assert "“$5”" in complaint(tmp_path, "play", "mahjong", "-o", "stake=$5", run=chaguan_here)
