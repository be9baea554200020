"""Everything that a client can do, apart from how its requests arrive. Start at `root.py`.

The service is handed a `LogStore`, a `Clock` and a `JobRunner`, and runs on one asyncio event
loop. It imports no web framework, SQL, thread or process, so it can run wherever Python does.
"""
