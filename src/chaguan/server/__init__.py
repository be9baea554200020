"""The teahouse's server: tables, their storage, HTTP and WebSocket."""

__all__: list[str] = []
