"""There is nothing to count: every piece that has been seen stays in sight."""

HELPS: dict[str, object] = {}
