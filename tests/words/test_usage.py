import pytest

from chaguan.core.words import ENGLISH, LANGUAGES, written_entries
from tests.words.declared import declared_keys
from tests.words.reading import javascript, package_sources, python
from tests.words.usage import missing_keys, unused_keys

ENTRIES = written_entries(ENGLISH)
NEW_FILES = {javascript: "new.js", python: "new.py"}
TRANSLATIONS = [written_entries(language) for language in LANGUAGES]


@pytest.fixture(scope="module")
def sources():
    return package_sources()


@pytest.fixture(scope="module")
def declared():
    return declared_keys()


def test_no_entry_is_missing(sources, declared):
    assert missing_keys(ENTRIES, sources, declared) == set()


@pytest.mark.parametrize("entries", TRANSLATIONS, ids=LANGUAGES)
def test_every_table_that_a_placeholder_names_exists(entries):
    assert missing_keys(entries, [], set()) == set()
    assert missing_keys({**entries, "page.close": "{tile:go.stone}"}, [], set()) == {"go.stone"}


def test_no_entry_is_unused(sources, declared):
    assert unused_keys(ENTRIES, sources, declared, TRANSLATIONS) == set()


def test_an_entry_that_is_taken_away_is_missed(sources, declared):
    taken = {
        "terminal.prompt",
        "error.not-your-turn",
        "mahjong.tile.5m",
        "option-about.min_faan",
        "heaven-nine.help.knights.wong",
        "shuanglu.deal",
        "command.play.seed",
    }
    rest = {key: text for key, text in ENTRIES.items() if key not in taken}
    assert taken <= missing_keys(rest, sources, declared)


@pytest.mark.parametrize(
    ("read", "code", "missed"),
    [
        (javascript, 'say("nowhere");', "nowhere"),
        (javascript, 'say(isOpen ? "page.close" : "page.shut");', "page.shut"),
        (javascript, 'say(`page.${kind === "odd" ? "close" : "shut"}`);', "page.shut"),
        (javascript, 'let step = "close"; step = "shut"; say(`page.${step}`);', "page.shut"),
        (javascript, 'const word = (key) => say(`page.${key}`); word("shut");', "page.shut"),
        (javascript, 'const ALL = ["shut"]; ALL.map((key) => say(`page.${key}`));', "page.shut"),
        (javascript, "A = { shut: 1 }; Object.keys(A).map((k) => say(`page.${k}`));", "page.shut"),
        (javascript, 'const step = "nap"; say(`${game}.table.${step}`);', "*.table.nap"),
        (javascript, "say(`${game}.motto`);", "*.motto"),
        (python, 'raise InvalidInput("no-tea")', "error.no-tea"),
        (python, 'code = "mahjong.no-tea"', "mahjong.no-tea"),
        (python, 'say(f"{game}.motto")', "*.motto"),
        (python, "say(f\"page.{'close' if is_open else 'shut'}\")", "page.shut"),
    ],
)
def test_a_key_that_new_code_asks_for_is_missed(read, code, missed):
    assert missing_keys(ENTRIES, [read(NEW_FILES[read], code)], set()) == {missed}


def test_an_entry_that_nothing_asks_for_is_found(sources, declared):
    spare = {
        "spare",
        "spare-one",
        "page.spare",
        "error.spare",
        "event.mahjong.spare",
        "mahjong.table.spare",
        "mahjong.tile.0m",
        "shuanglu.meaning.spare",
        "option.spare",
        "mahjong.discard",
        "spare-table.novice",
    }
    entries = {**ENTRIES, **dict.fromkeys(spare, "{level:spare-table}")}
    assert spare <= unused_keys(entries, sources, declared, TRANSLATIONS)
