"""One deal of mahjong under any rule set. `state.py` plays it, and `view.py` is one seat's part.

A move goes to `State.play`. Unless it is exactly a legal action, `parsing.py` works out from the
seat's view what was meant, or raises `IllegalAction` with a code such as `mahjong.not-held`. The
code's words are under `[error.mahjong]` in `../locales/`.
"""
