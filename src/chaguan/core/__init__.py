"""What every game shares. Nothing here knows which games exist."""

__all__: list[str] = []
