"""Tables at which people and bots play.

A move arrives at `SeatHandle.act`. `entries.py` checks it and makes the log's entries, `state.py`
works out the table that follows, `live_table.py` commits it, and `serializers.py` writes what each
seat is sent. For a table in a room, `members.py` says whose each seat is, `room_tables.py` opens it
and seats its members, and `lister.py` tells the room of it.
"""
