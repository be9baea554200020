"""A QR code in characters."""

import segno
from rich.text import Text

_QUIET_ZONE = 2
# By whether the upper and the lower half of a character are dark.
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
# A camera needs dark on light, whatever the terminal's own colours are.
_INK = "#000000 on #ffffff"


def qr_code(text: str) -> Text:
    matrix = segno.make_qr(text).matrix_iter(border=_QUIET_ZONE)
    rows = [[bool(module) for module in row] for row in matrix]
    rows.append([False] * len(rows))
    lines = (
        "".join(_HALVES[halves] for halves in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )
    return Text("\n").join(Text(line, _INK) for line in lines)
