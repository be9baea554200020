"""Which keys the code asks for and lacks, and which entries it never asks for."""

import re
from itertools import product

from chaguan.core.words import PLACEHOLDER

# A refusal or an event is named by its code, which is its key without the first part.
_PREFIXES = {"say": "", "paragraph": "", "event": "event.", "announce": "event."}
_PREFIXES |= dict.fromkeys(("Refusal", "InvalidInput", "IllegalAction"), "error.")
_DOTTED = re.compile(r"[a-z][\w-]*(\.[\w-]+)+")
_FILE_NAME = re.compile(r".*\.(js|json|css|html|svg|db|toml|py)")
_ANY_WORD = r"[\w-]+"


def missing_keys(entries, sources, declared):
    missing = {key for key in declared if key not in entries}
    tables = {key.rpartition(".")[0] for key in entries}
    missing |= _tables_named_in(entries.values()) - tables
    keys = {*entries, *map(_code, entries)}
    known = keys | tables
    first_parts = {key.partition(".")[0] for key in keys if "." in key}
    for source in sources:
        missing |= _keys_in_calls(source) - entries.keys()
        for string in source.strings:
            is_a_key = _DOTTED.fullmatch(string) and not _FILE_NAME.fullmatch(string)
            if is_a_key and string.partition(".")[0] in first_parts and string not in known:
                missing.add(string)
        for template in _key_templates(source):
            if template.fixed[0].partition(".")[0] in first_parts or _is_said(source, template):
                missing |= _unanswered(template, keys)
    return missing


def unused_keys(entries, sources, declared, translations=()):
    """Where a hole's value comes from the server, any word that Python knows may fill it."""
    from_python = {part for key in declared for part in key.split(".")}
    for source in sources:
        if source.name.endswith(".py"):
            from_python |= source.strings

    strings = {string for source in sources for string in source.strings}
    unused = {key for key in entries if key not in strings and _code(key) not in strings}
    for source in sources:
        for template in _key_templates(source):
            can_make = _maker(source, template, from_python)
            unused -= {key for key in unused if can_make(key) or can_make(_code(key))}
    # Code may also go through a whole table, as `key.startswith("terminal.cause.")` does.
    unused -= {key for key in unused if "." in key and key.rpartition(".")[0] + "." in strings}
    # Or it may name a table for a page, as a sheet's field does for its choices.
    unused -= {key for key in unused & declared if key.rpartition(".")[0] in strings}

    texts = [each[key] for each in (entries, *translations) for key in each.keys() - unused]
    unused -= {f"{table}.{word}" for table in _tables_named_in(texts) for word in from_python}
    return unused - {f"{key}-one" for key in entries.keys() - unused}


def _code(key):
    return re.sub(r"^(error|event)\.", "", key)


def _tables_named_in(texts):
    return {table for text in texts for _, table in PLACEHOLDER.findall(text)} - {"", "seat"}


def _keys_in_calls(source):
    calls = re.findall(rf'\b({"|".join(_PREFIXES)})\(\s*"([\w.-]+)"', source.text)
    return {_PREFIXES[function] + name for function, name in calls}


def _key_templates(source):
    for template in source.templates:
        shape = str(template)
        # `error.${code}` and `${table}.${name}` would fit anything, and ask for nothing themselves.
        names_a_part = re.search(r"\w", _code(shape)) or any(hole.seen for hole in template.holes)
        if names_a_part and re.fullmatch(r"[\w*-]+(\.[\w*-]+)+", shape):
            yield template


def _is_said(source, template):
    """For a template such as `${game}.deal`, which does not start as only a key would."""
    said = re.findall(r'say\(\s*(?:`([^`]*)`|f"([^"]*)")', source.text)
    return str(template) in {re.sub(r"\$?\{[^}]*\}", "*", "".join(each)) for each in said}


def _pattern(template, holes):
    pieces = zip(map(re.escape, template.fixed), [*holes, ""], strict=True)
    return re.compile("".join(fixed + hole for fixed, hole in pieces))


def _unanswered(template, keys):
    """The template, with each value that it is seen to get, wherever that matches no key."""
    choices = [hole.seen or {"*"} for hole in template.holes]
    unanswered = set()
    for words in product(*choices):
        pieces = zip(template.fixed, [*words, ""], strict=True)
        shape = "".join(fixed + word for fixed, word in pieces)
        pattern = re.compile(re.escape(shape).replace(r"\*", r"[\w.-]+"))
        if not any(map(pattern.fullmatch, keys)):
            unanswered.add(shape)
    return unanswered


def _maker(source, template, from_python):
    """A test of whether the template can come to a given key."""
    pattern = _pattern(template, [r"([\w.-]+?)"] * len(template.holes))
    # A hole may hold another template of the file, such as `confirm-${action}`.
    inner = [
        _pattern(other, [_ANY_WORD] * len(other.holes))
        for other in source.templates
        if other.fixed[0][:1].isalpha()
    ]

    def can_fill(hole, word):
        if word in hole.seen or word in source.words:
            return True
        if any(other.fullmatch(word) for other in inner):
            return True
        return not hole.is_local and "." not in word and word in from_python

    def can_make(key):
        match = pattern.fullmatch(key)
        return match and all(map(can_fill, template.holes, match.groups()))

    return can_make
