"""Room for connections. Each is an open file, and a process often starts with 256 or 1,024."""

import sys
from contextlib import suppress

# The database, the pages being sent, and connections that are about to be refused.
_OTHER_FILES = 100


def make_room_for(connections: int) -> int:
    """Raise this process's limit as far as is needed and allowed, and say how many now fit."""
    if sys.platform == "win32":
        return connections
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = connections + _OTHER_FILES
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    # macOS may call its hard limit infinite, and still refuse a number.
    while soft != resource.RLIM_INFINITY and wanted > soft:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            break
        wanted = max(wanted // 2, soft)
    return min(connections, max(wanted - _OTHER_FILES, wanted // 2))
