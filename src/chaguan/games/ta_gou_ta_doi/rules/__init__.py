"""The rules in plain Python. `state.py` plays a deal, and `view.py` is one seat's part of it.

A move goes to `State.play`. Unless it is exactly a legal action, `parsing.py` works out what was
meant, or raises `IllegalAction` with a code, whose words are in `../locales/`.
"""
