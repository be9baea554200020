"""The HTTP and WebSocket routes. Each reads a request, calls the service, and answers."""
