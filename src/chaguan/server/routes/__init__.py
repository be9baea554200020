"""The service over HTTP and WebSocket, with one module for each of its parts.

A route only reads the request, calls the service and returns the answer. To add one, give the
service a method, and call it from a route that takes what it needs from `dependencies.py`:

    @router.post("/api/tables/{table_id}/pace", response_model=Table)
    async def set_pace(body: Pace, player: Player) -> Response:
        return json_response(await player.set_pace(body))

The service raises a `Refusal` for what it cannot do, and `http/errors.py` gives that its status.
A new module is listed in `app.py`.

A table's state holds every secret, down to how many seats have passed on a discard. So an answer is
made from it only in `service/tables/serializers.py`, from the seat's view or from `last_public`.
"""
