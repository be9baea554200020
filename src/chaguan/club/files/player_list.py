"""The preview of a list of players: its names, once the rows and columns have been chosen."""

import re
import unicodedata
from copy import deepcopy
from itertools import count

from chaguan.club.files import tags
from chaguan.club.files.delimited import cut_list
from chaguan.club.files.grid import Row, has_letters, is_wording
from chaguan.club.files.list_layout import lay_out
from chaguan.club.files.preview import Choices, Outcome, Preview
from chaguan.club.files.reading import read_rows
from chaguan.club.files.writing import unguarded
from chaguan.club.typed import name_key
from chaguan.core.errors import InvalidInput
from chaguan.core.text import MAX_NAME_LENGTH, quote, read_player_name, tidied
from chaguan.locales import say

_CHINESE = re.compile(r"[\u3400-\u9fff\U00020000-\U0003ffff]+")
# As in the "To" line of an e-mail. It must not end up on the projector.
_ADDRESS = re.compile(r"(?<=\S) ?<[^<>@\s]+@[^<>\s]+>$")
_CHAT_MARKS = "~*_@ \u200d\ufe0f"


def preview_players(content: bytes, choices: Choices) -> Preview:
    preview = read_rows(content, choices, cut_list)
    if tags.is_export(preview.rows):
        raise InvalidInput("files.score-sheet")
    if not preview.rows:
        return preview
    preview.transpose(choices, len(preview.rows) == 1 and len(preview.rows[0].cells) > 1)
    is_typed = not tags.are_standings(preview.rows)
    shorter_lists = lay_out(preview, choices)
    for row in preview.rows:
        for column in preview.columns("name") + preview.columns("surname"):
            _tidy(row, column, is_typed)
    preview.apply_edits(choices)
    _mark_doubtful(preview, is_typed)

    previews = {"longest": preview, "all": deepcopy(preview) if shorter_lists else preview}
    for row in shorter_lists:
        row.leave_out(say("files.doubt.other-list"))
    names = {each: _ticked_names(each, choices) for each in set(previews.values())}
    shown = previews.get(choices.reading or "", preview)
    shown.offer({key: Outcome(names[each]) for key, each in previews.items()}, choices, "longest")
    return shown


def _tidy(row: Row, column: int, is_typed: bool) -> None:
    """Take off what a chat or an e-mail puts round a name, and say what was typed."""
    typed, has_lines = tidied(row.cells[column]), "\n" in row.cells[column]
    row.cells[column] = unguarded(typed)
    if is_typed and row.is_ticked and row.cells[column] == typed:
        symbols = "".join(char for char in typed if unicodedata.category(char) in ("So", "Sk"))
        row.cells[column] = _ADDRESS.sub("", typed).strip(_CHAT_MARKS + symbols) or typed
        if re.match("~.+~", typed):
            row.leave_out(say("files.doubt.struck-out", {"text": quote(typed)}))
        elif has_lines or row.cells[column] != typed:
            row.doubt = say("files.doubt.tidied", {"text": quote(typed)})


def _mark_doubtful(preview: Preview, is_typed: bool) -> None:
    names = {row: _name_in(preview, row) for row in preview.rows if row.is_ticked}
    are_words = is_typed and sum(map(is_wording, names.values())) * 2 > len(names)
    for row, name in names.items():
        if not name:
            row.leave_out(say("files.doubt.no-name") if any(map(has_letters, row.cells)) else "")
        elif len(name) > MAX_NAME_LENGTH:
            row.leave_out(say("files.doubt.too-long", {"limit": MAX_NAME_LENGTH}))
        # A spreadsheet saves a question mark for each character that its encoding lacks.
        elif re.search("[?\ufffd]", name):
            row.doubt = say("files.doubt.lost")
        elif are_words and (not is_wording(name) or re.search("[(（:：]", name)):
            row.doubt = row.doubt or say("files.doubt.unusual")
            # A bare number among a table's names is a count of them.
            row.is_ticked = has_letters(name) or len(row.cells) == 1


def _name_in(preview: Preview, row: Row) -> str:
    """Join the row's names and surname. A Chinese surname comes first, with no space."""
    given = [row.cells[column] for column in preview.columns("name")]
    family = [row.cells[column] for column in preview.columns("surname")]
    whole = "".join([*family, *given])
    return whole if _CHINESE.fullmatch(whole) else tidied(" ".join([*given, *family]))


def _ticked_names(preview: Preview, choices: Choices) -> list[str]:
    """A name that comes again is left out. If the user ticks it, it gets a number."""
    seen = dict.fromkeys(map(name_key, choices.taken), say("files.doubt.taken"))
    names = []
    for row in preview.rows:
        name = unique = _name_in(preview, row)
        if row.is_ticked and name_key(name) in seen:
            row.leave_out(seen[name_key(name)])
        if row.tick(choices.ticks):
            numbers = count(2)
            while name_key(unique) in seen:
                unique = f"{name} ({next(numbers)})"
            seen[name_key(unique)] = say("files.doubt.twice", {"row": row.number})
            with preview.checking(row):
                names.append(read_player_name(unique))
    return names
