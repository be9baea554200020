"""Users' own bots: find their source files, import them in a worker, and seed their randomness."""

import ast
import hashlib
import importlib
import random
import sys
import sysconfig
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import reduce
from importlib.util import resolve_name
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from chaguan.arena.errors import cause_of
from chaguan.core.errors import InvalidInput
from chaguan.core.text import printable, quote

# The sources go to the workers with every batch.
MAX_SOURCES_MB = 16
_INSTALL_FOLDERS = ("site-packages", "dist-packages")
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))

# A Dask worker or a notebook outlives a run, so the next run must not get its stale modules.
_imported_for: dict[str, str] = {}
"""The modules that the arena itself imported, each with the id of the run that wanted it."""
_copies: dict[str, TemporaryDirectory[str]] = {}
"""The folders that hold sources from another machine, by their digest."""

_NUMPY_SEEDS = 2**32
_generators_lock = threading.RLock()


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
        stems = (path.removesuffix(".py").removesuffix("/__init__") for path in self.files)
        return {name for stem in stems for name in _with_parents(stem.replace("/", "."))}

    def are_in_place(self) -> bool:
        """Tell whether this machine has the same files in the same folder."""
        try:
            return all(Path(self.root, p).read_bytes() == text for p, text in self.files.items())
        except OSError:
            return False


def find_sources(module: str) -> Sources:
    """Collect a module's files without running them. The current folder is searched first."""
    for root in (Path(entry).absolute() for entry in ("", *sys.path)):
        if file_of(module, root):
            is_installed = root.name in _INSTALL_FOLDERS or root == _STANDARD_LIBRARY
            return Sources() if is_installed else _gather(module, root)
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


def _gather(module: str, root: Path) -> Sources:
    """Read a module's file, and every file in the same folder that it imports."""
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
    """Yield every name that could be a module which the source imports, even within a function."""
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


def import_bot(name: str, sources: Sources, run_id: str) -> object:
    """Return the object that `module:attribute` names. Each run imports it afresh."""
    module_name, _, attribute = name.partition(":")
    is_ready = _imported_for.get(module_name) == run_id and module_name in sys.modules
    module = sys.modules[module_name] if is_ready else _import(name, sources, run_id)
    try:
        return reduce(getattr, attribute.split("."), module)
    except AttributeError:
        names = {"module": quote(module_name), "name": quote(attribute)}
        raise InvalidInput("arena.no-callable", **names) from None


def _import(name: str, sources: Sources, run_id: str) -> ModuleType:
    """Import a bot's module, first forgetting any modules that an earlier run imported."""
    module_name = name.partition(":")[0]
    folder = _put_on_path(sources)
    for each in sources.modules:
        if _imported_for.get(each, run_id) != run_id:
            sys.modules.pop(each, None)
        if each not in sys.modules:
            _imported_for[each] = run_id
    importlib.invalidate_caches()
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        _imported_for.pop(module_name, None)
        raise InvalidInput("arena.cannot-import", bot=quote(name), cause=cause_of(error)) from error
    if folder and not _is_from(module, folder, Path(sources.root)):
        _imported_for.pop(module_name, None)
        raise InvalidInput("arena.name-taken", bot=quote(name), other=printable(repr(module)))
    return module


def _put_on_path(sources: Sources) -> Path | None:
    """Make the sources importable. Their own folder is preferred, as weights may lie there."""
    if not sources.files:
        return None
    folder = sources.root if sources.are_in_place() else _copy_of(sources)
    if folder in sys.path:
        sys.path.remove(folder)
    sys.path.insert(0, folder)
    return Path(folder)


def _copy_of(sources: Sources) -> str:
    if sources.digest not in _copies:
        copy = TemporaryDirectory(prefix="chaguan-bot-")
        for path, content in sources.files.items():
            Path(copy.name, path).parent.mkdir(parents=True, exist_ok=True)
            Path(copy.name, path).write_bytes(content)
        _copies[sources.digest] = copy
    return _copies[sources.digest].name


def _is_from(module: ModuleType, *folders: Path) -> bool:
    """Tell whether the module came from these folders, and not from an earlier one of its name."""
    files = filter(None, (file_of(module.__name__, folder) for folder in folders))
    loaded = getattr(module, "__file__", None)
    return loaded is not None and Path(loaded).resolve() in map(Path.resolve, files)


@contextmanager
def global_generators() -> Iterator[None]:
    """Lock the global generators of `random` and NumPy for a block, and restore them after it."""
    # Always imported, or a bot that imports it in mid-deal would find it unseeded.
    import numpy as np

    with _generators_lock:
        pythons, numpys = random.getstate(), np.random.get_state()
        try:
            yield
        finally:
            random.setstate(pythons)
            np.random.set_state(numpys)


def seed_generators(seed: int) -> None:
    """Seed the global generators, which users' bots are likely to draw from."""
    import numpy as np

    random.seed(seed)
    np.random.seed(seed % _NUMPY_SEEDS)
