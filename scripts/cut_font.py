"""Cut the font for the pieces: `python scripts/cut_font.py LXGWWenKai-Bold.ttf`.

It keeps the Chinese characters that English pages show, and those on pieces and in the games' names
in any language. Chinese prose is left to the reader's own fonts. The source is LXGW WenKai
(Debian's fonts-lxgw-wenkai), whose licence reserves its name, so the cut is renamed.
"""

import argparse
import re
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from chaguan.core.words import LANGUAGES, written_entries

PACKAGE = Path(__file__).parents[1] / "src" / "chaguan"
TARGET = PACKAGE / "web" / "fonts" / "brush.woff2"

_NEW_NAMES = {1: "Chaguan Brush", 4: "Chaguan Brush", 6: "ChaguanBrush"}
_COPYRIGHT_AND_LICENCE = [0, 13, 14]
_BRUSHED = re.compile(r"\.(character|corner)\.|\.chinese$|^home\.name$")


def characters_in_use() -> set[str]:
    sources = [
        *PACKAGE.glob("**/*.js"),
        *PACKAGE.glob("locales/en/*.toml"),
        *PACKAGE.glob("games/*/locales/en.toml"),
    ]
    sources = [source for source in sources if source.name != "terminal.toml"]
    text = "".join(source.read_text(encoding="utf-8") for source in sources)
    for entries in map(written_entries, LANGUAGES):
        text += "".join(entry for key, entry in entries.items() if _BRUSHED.search(key))
    return set(re.findall(r"[\u3400-\u9fff]", text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    font = TTFont(parser.parse_args().source, recalcTimestamp=False)
    options = subset.Options(
        hinting=False, layout_features=[], name_IDs=[*_COPYRIGHT_AND_LICENCE, *_NEW_NAMES]
    )
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(characters_in_use()))
    subsetter.subset(font)
    for name in font["name"].names:
        name.string = _NEW_NAMES.get(name.nameID, name.string)
    font.flavor = "woff2"
    font.save(TARGET)
    print(f"{len(font.getBestCmap())} characters, {TARGET.stat().st_size} bytes")


if __name__ == "__main__":
    main()
