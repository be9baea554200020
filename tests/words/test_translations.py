import pytest

from chaguan.core.words import ENGLISH, LANGUAGES, SIMPLIFIED, TRADITIONAL, written_entries
from tests.words import translating

# Each check, with a fault that it must find. None takes the entry away.
FAULTS = [
    (translating.other_keys, "page.close", None),
    (translating.other_keys, "page.shut", "關閉"),
    (translating.other_placeholders, "page.winner", "贏了"),
    (translating.other_placeholders, "page.winner", "{seat}贏了"),
    (translating.other_placeholders, "page.close", "{關閉}"),
    (translating.other_stresses, "shuanglu.help.triple", "**渾花得一籌。"),
    (translating.left_in_english, "page.close", "Close"),
    (translating.left_in_english, "page.close", ""),
    (translating.left_in_english, "mahjong.faan", "{faan} faan 番"),
    (translating.left_in_english, "error.deal-over", "這一局 is over。"),
    (translating.narrow_punctuation, "error.deal-over", "這一局已經結束."),
    (translating.other_carvings, "mahjong.character.1z", "东"),
    (translating.long_corners, "heaven-nine.corner.64", "紅頭十"),
]
CHECKS = list(dict.fromkeys(check for check, _, _ in FAULTS))


@pytest.mark.parametrize("language", [TRADITIONAL, SIMPLIFIED])
@pytest.mark.parametrize("check", CHECKS)
def test_a_translation_is_whole(language, check):
    assert check(written_entries(ENGLISH), written_entries(language)) == set()


@pytest.mark.parametrize(("check", "key", "text"), FAULTS)
def test_each_check_finds_its_fault(check, key, text):
    spoiled = {**written_entries(TRADITIONAL), key: text}
    if text is None:
        del spoiled[key]
    assert key in check(written_entries(ENGLISH), spoiled)


@pytest.mark.parametrize(
    ("language", "encoding", "stranger"),
    [(TRADITIONAL, "big5hkscs", "关闭"), (SIMPLIFIED, "gb2312", "關閉")],
)
def test_each_script_keeps_to_its_own_characters(language, encoding, stranger):
    spoiled = {**written_entries(language), "page.close": stranger}
    assert translating.in_the_other_script(spoiled, encoding) == {"page.close"}


def test_the_server_has_each_catalogue_and_no_other(server):
    for language in LANGUAGES:
        served = server.http.get(f"/static/locales/{language}.json").json()
        assert written_entries(language).items() <= served.items()
    assert "match.deals-left-one" not in served
    for name in ("fr", "zh", "__pycache__"):
        refused = server.http.get(f"/static/locales/{name}.json")
        assert (refused.status_code, refused.json()["code"]) == (404, "server.no-route")
