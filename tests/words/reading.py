"""The strings in a Python or JavaScript file, and what may fill the holes of its templates."""

import ast
import re
from dataclasses import dataclass
from functools import cached_property

from scripts.cut_font import PACKAGE

_WORD = re.compile(r"""["']([\w.-]+)["']""")
_COMMENT = re.compile(r"/\*.*?\*/|^\s*//[^\n]*", re.DOTALL | re.MULTILINE)
_TEMPLATE = re.compile(r"`((?:[\w.-]|\$\{[^{}`]*\})+)`")
_HOLE = re.compile(r"\$\{([^{}]*)\}")
_OBJECT_KEY = re.compile(r"(?:^|[{,])\s*(\w+):", re.MULTILINE)
# A string that is compared, passed or used as an index is not what the expression comes to.
_NOT_A_RESULT = re.compile(r"""[=!]==? ?["'][^"']*["']|(?<=\w)(\([^()]*\)|\[[^\[\]]*\])""")


@dataclass(frozen=True)
class Hole:
    seen: frozenset[str]
    """The strings that the file itself is seen to put here. There may be others."""
    is_local: bool = False
    """Whether it is a variable that the file sets."""


@dataclass(frozen=True)
class Template:
    """`a.${x}.b` has the fixed parts `a.` and `.b`, and a hole between them."""

    fixed: tuple[str, ...]
    holes: tuple[Hole, ...]

    def __str__(self):
        return "*".join(self.fixed)


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    strings: frozenset[str]
    templates: tuple[Template, ...]

    @cached_property
    def words(self):
        """What could end up in a hole without coming from another file."""
        keys = _OBJECT_KEY.findall(self.text) if self.name.endswith(".js") else ()
        return self.strings.union(keys)


def javascript(name, text, other_files=""):
    text = _COMMENT.sub("", text)
    templates = []
    for function in text.split("\n}\n"):
        for template in _TEMPLATE.findall(function):
            parts = _HOLE.split(template)
            holes = (_hole(expression, function, text + other_files) for expression in parts[1::2])
            templates.append(Template(tuple(parts[::2]), tuple(holes)))
    return Source(name, text, frozenset(_WORD.findall(text)), tuple(templates))


def _hole(expression, function, files):
    """A variable is followed to its assignments, what is mapped, or a small helper's calls."""
    if not expression.isidentifier():
        return Hole(_results(expression))
    given = re.findall(rf"\b{expression} = ([^;]*);", function)
    for array in re.findall(rf"(\w+)\.map\(\({expression}\)", function):
        given += re.findall(rf"\b{array} = (\[[^;]*\]);", files)[:1]
    for helper in re.findall(rf"const (\w+) = \({expression}\) =>\s+say\(", function):
        given += re.findall(rf"\b{helper}\(([^()]*)\)", function)
    seen = _results(" ".join(given))
    for mapped in re.findall(rf"Object\.keys\((\w+)\)\)?\.map\(\({expression}\)", function):
        for members in re.findall(rf"\b{mapped} = (\{{[^;]*\}});", files)[:1]:
            seen |= set(_OBJECT_KEY.findall(members))
    return Hole(seen, is_local=bool(seen))


def _results(expression):
    while _NOT_A_RESULT.search(expression):
        expression = _NOT_A_RESULT.sub("", expression)
    return frozenset(_WORD.findall(expression))


def python(name, text):
    nodes = list(ast.walk(ast.parse(text)))
    templates = [_template(node) for node in nodes if isinstance(node, ast.JoinedStr)]
    parts = {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    constants = (node for node in nodes if isinstance(node, ast.Constant) and node not in parts)
    strings = frozenset(node.value for node in constants if isinstance(node.value, str))
    return Source(name, text, strings, tuple(templates))


def _template(f_string):
    fixed, holes = [""], []
    for part in f_string.values:
        if isinstance(part, ast.Constant):
            fixed[-1] += part.value
        else:
            holes.append(Hole(_results(ast.unparse(part.value))))
            fixed.append("")
    return Template(tuple(fixed), tuple(holes))


def package_sources():
    scripts = _files("js")
    every_script = "\n".join(scripts.values())
    sources = [python(name, text) for name, text in _files("py").items()]
    return sources + [javascript(name, text, every_script) for name, text in scripts.items()]


def _files(kind):
    return {str(file): file.read_text(encoding="utf-8") for file in PACKAGE.rglob(f"*.{kind}")}
