"""Whether Numba is installed. It has no build for some machines, where the rest must still work."""

from functools import cache
from importlib.util import find_spec

from chaguan.core.errors import InvalidInput


@cache
def has_numba() -> bool:
    """Whether kernels can run. Asking does not load Numba."""
    return find_spec("numba") is not None


def require_numba() -> None:
    """Refuse, in plain words, work that needs a kernel on a machine that cannot run one."""
    if not has_numba():
        raise InvalidInput("needs-numba")
