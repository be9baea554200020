"""Finished deals: replaying one, having the coach review it, and trying it again."""
