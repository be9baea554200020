"""The Python files that a user's bot is made of, found without running any of them."""

import ast
import hashlib
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.util import resolve_name
from pathlib import Path

from chaguan.core.errors import InvalidInput
from chaguan.core.text import quote

# They go to the workers with every batch.
MAX_SOURCES_MB = 16
_INSTALL_FOLDERS = ("site-packages", "dist-packages")


@dataclass(frozen=True)
class Sources:
    """A module, and all that it imports from the same folder. An installed module has none."""

    root: str = ""
    files: dict[str, bytes] = field(default_factory=dict)
    """Each file's content, by its path from `root`."""

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(sorted(self.files.items())).encode()).hexdigest()

    @property
    def modules(self) -> set[str]:
        """The names of the files' modules, and of the packages that hold them."""
        return {name for path in self.files for name in _with_parents(_module_at(path))}

    def are_in_place(self) -> bool:
        """Whether this machine has the same files in the same folder."""
        try:
            return all(Path(self.root, p).read_bytes() == text for p, text in self.files.items())
        except OSError:
            return False

    def copy_to(self, folder: Path) -> None:
        for path, content in self.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)


def find_sources(module: str) -> Sources:
    """The current folder is searched first, and then Python's path."""
    for root in (Path(entry).absolute() for entry in ("", *sys.path)):
        if file_of(module, root):
            return Sources() if _holds_installed_code(root) else _gather(module, root)
    return Sources()


def file_of(module: str, root: Path) -> Path | None:
    stem = root.joinpath(*module.split("."))
    for file in (stem / "__init__.py", stem.with_name(f"{stem.name}.py")):
        try:
            if file.is_file():
                return file
        except OSError:
            # The name is too long for a file, or the folder is closed to us.
            return None
    return None


def _holds_installed_code(root: Path) -> bool:
    return root.name in _INSTALL_FOLDERS or root == Path(sysconfig.get_path("stdlib"))


def _gather(module: str, root: Path) -> Sources:
    files: dict[str, bytes] = {}
    wanted = _with_parents(module)
    while wanted:
        name = wanted.pop()
        file = file_of(name, root)
        # Chaguan is never a part of a bot, even one that is kept beside its source.
        if file is None or name.partition(".")[0] == "chaguan":
            continue
        path = file.relative_to(root).as_posix()
        if path not in files:
            if sum(map(len, files.values())) + file.stat().st_size > MAX_SOURCES_MB * 2**20:
                raise InvalidInput("arena.too-much-code", bot=quote(module), limit=MAX_SOURCES_MB)
            files[path] = file.read_bytes()
            package = ".".join(Path(path).parent.parts)
            for imported in _imports(files[path], package):
                wanted += _with_parents(imported)
    return Sources(str(root), files)


def _imports(source: bytes, package: str) -> Iterator[str]:
    """Every name that could be a module which the source imports, even within a function."""
    try:
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                origin = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{origin}.{alias.name}" for alias in node.names)
    except (SyntaxError, ValueError, ImportError):
        # Importing the file will say what is wrong with it.
        return


def _with_parents(module: str) -> list[str]:
    parts = module.split(".")
    return [".".join(parts[: count + 1]) for count in range(len(parts))]


def _module_at(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
