"""Mahjong's coach. `evaluation.py` ranks the actions. The rest explain them, and load no NumPy."""
