"""No text is read or written in the machine's own encoding, which on Windows is not UTF-8.

ruff's rule for this sees only a path whose type it can work out, which is few of them.
"""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = ("src", "scripts", "benchmarks", "examples", "tests")
# These have an `open` that has nothing to do with text files.
NOT_PATHS = {"os", "webbrowser", "zipfile", "archive", "Image"}


def lacks_an_encoding(call):
    keywords = {keyword.arg: keyword.value for keyword in call.keywords}
    if "encoding" in keywords:
        return False
    match call.func:
        case ast.Attribute(attr="read_text"):
            return not call.args
        case ast.Attribute(attr="write_text"):
            return len(call.args) < 2
        case ast.Name(id="open"):
            return is_text_mode(keywords.get("mode"), *call.args[1:2])
        case ast.Attribute(attr="open", value=owner) if ast.unparse(owner) not in NOT_PATHS:
            return is_text_mode(keywords.get("mode"), *call.args[:1])
    return any(is_true(keywords.get(name)) for name in ("text", "universal_newlines"))


def is_text_mode(named, positional=None):
    match named or positional:
        case None:
            return True
        case ast.Constant(value=str(mode)):
            return set(mode) <= set("rwxat+")
    return False


def is_true(node):
    return isinstance(node, ast.Constant) and node.value is True


def faulty_lines(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call.lineno for call in calls if lacks_an_encoding(call)]


def test_every_text_file_and_pipe_has_its_encoding():
    files = [ROOT / "run.py", *(file for name in FOLDERS for file in ROOT.glob(f"{name}/**/*.py"))]
    places = [
        f"{file.relative_to(ROOT)}:{line}"
        for file in files
        for line in faulty_lines(file.read_bytes())
    ]
    assert places == []


@pytest.mark.parametrize(
    ("faulty", "sound"),
    [
        ("path.read_text()", "path.read_text('utf-8')"),
        ("path.write_text(words)", "path.write_text(words, encoding='utf-8')"),
        ("open(name)", "open(name, 'rb')"),
        ("path.open('a')", "page.open('/club')"),
        ("run(command, text=True)", "run(command, encoding='utf-8')"),
    ],
)
def test_the_check_finds_each_kind(faulty, sound):
    assert (faulty_lines(faulty), faulty_lines(sound)) == ([1], [])
