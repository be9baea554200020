"""Amounts of money, which are exact decimals. Chaguan only counts them, and moves none."""

import re
import unicodedata
from decimal import Decimal

from chaguan.core.errors import InvalidInput
from chaguan.core.text import quote

PLACES = 4
"""The most digits after the point."""

_MAX_LENGTH = 40
_AMOUNT = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")
# A Chinese keyboard types a full stop for the point, and many others a comma.
_POINTS = str.maketrans("。,", "..")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")


def read_amount(value: object, name: str, high: int) -> Decimal:
    """Read an amount above 0 and up to `high`, as it was typed or given as a number."""
    typed = unicodedata.normalize("NFKC", _as_text(value)).strip()
    if _THOUSANDS_OR_DECIMALS.fullmatch(typed):
        raise InvalidInput("amount-unclear", name=name, value=quote(value))
    digits = typed.translate(_POINTS)
    is_number = len(digits) <= _MAX_LENGTH and _AMOUNT.fullmatch(digits)
    too_exact = len(digits.partition(".")[2].rstrip("0")) > PLACES
    if not is_number or too_exact or not 0 < Decimal(digits) <= high:
        raise InvalidInput("bad-amount", name=name, value=quote(value), high=high, places=PLACES)
    return Decimal(digits)


def write_amount(amount: Decimal) -> str:
    """Write an amount exactly, with no exponent and no zeros at the end of its decimals."""
    digits = f"{amount:f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def _as_text(value: object) -> str:
    if isinstance(value, Decimal):
        return str(value)
    # A float is quoted in the fewest digits that give it, which are those that were typed.
    return value[: _MAX_LENGTH + 1] if isinstance(value, str) else quote(value)
