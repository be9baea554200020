"""Rooms: a lasting link for a family or a club, with its members and rules."""
