import pytest

import chaguan
from chaguan.core.chance import seed_hash
from chaguan.core.match import follows_from_its_seed
from tests.cli.running import chaguan_here
from tests.playing import GOLDEN, every_rule_set, golden_record, label


def test_a_seeds_hash_is_what_sha256sum_gives_for_its_hex():
    assert seed_hash(0xABC) == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


@pytest.mark.parametrize("game", list(every_rule_set()), ids=label)
def test_luck_follows_from_its_own_seed_and_from_no_other(game):
    record = golden_record(game)
    match = chaguan.replay(record)
    assert all(follows_from_its_seed(match, place) for place in range(len(record["deals"])))

    record["deals"] = [record["deals"][0] | {"seed": "5eed"}]
    # Where every throw is called, there is nothing for another seed to change.
    if record["deals"][0]["tiles"] or len(set(record["deals"][0]["throws"].split())) > 1:
        assert not follows_from_its_seed(chaguan.replay(record), 0)


def test_replay_shows_each_hash_and_says_when_the_luck_is_not_the_seeds(tmp_path):
    file = GOLDEN / "heaven-nine.wong.json"
    seed = golden_record(chaguan.load("heaven-nine"))["deals"][0]["seed"]
    fair = chaguan_here(tmp_path, "replay", file).stdout
    assert seed_hash(int(seed, 16)) in fair
    assert "do not follow" not in fair

    (tmp_path / "other.json").write_text(
        file.read_text(encoding="utf-8").replace(seed, "5eed"), encoding="utf-8"
    )
    assert "do not follow" in chaguan_here(tmp_path, "replay", "other.json").stdout
