"""What tables, sheets and tournaments know of the room that they are in.

They import this, and `service/rooms/` imports them.
"""
