"""Import lists of players and score sheets from spreadsheets' files, and export sheets as CSV.

`readers.py` turns a file into rows. `player_list.py` and `sheet_import.py` interpret the rows, and
return a `Preview` for the user to correct and confirm.
"""

__all__: list[str] = []
