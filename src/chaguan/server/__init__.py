"""The service over HTTP and WebSocket, with SQL storage and worker processes.

`listen.serve` starts it, and `app.create_app` puts its parts together.
"""

__all__: list[str] = []
