"""What every game is made from, and the typed interfaces of a game's parts.

Nothing here knows which games exist. Start with `game.py` and `spec.py`.
"""

__all__: list[str] = []
