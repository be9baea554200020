"""Ta Gou Ta Doi's bots. `master` plays deals out in `search.py`, from `opponents.py`'s guesses."""
