"""Amounts of money, which are exact decimals. Chaguan only counts them, and moves none."""

import re
from contextlib import AbstractContextManager
from decimal import Context, Decimal, Inexact, InvalidOperation, localcontext
from numbers import Real

from chaguan.core.errors import InvalidInput
from chaguan.core.text import as_integer, quote

PLACES = 4
"""The most digits after the point."""

_MAX_LENGTH = 40
_AMOUNT = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")
# Unicode's own normalising would also turn 2² into 22.
_ORDINARY_WIDTH = str.maketrans("０１２３４５６７８９．，", "0123456789.,")
# A Chinese keyboard types a full stop for the point, and many others a comma.
_POINTS = str.maketrans("。,", "..")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
# The default of 28 digits is too few for the largest season. Rounding would be an error here.
_EXACT = Context(prec=100, traps=[Inexact, InvalidOperation])


def exactly() -> AbstractContextManager[Context]:
    """Return a context in which sums and products of amounts are never rounded."""
    return localcontext(_EXACT)


def worth(points: int, stake: str) -> Decimal:
    """Return what so many points come to, at a match's `stake`."""
    return _EXACT.multiply(points, Decimal(stake))


def read_amount(value: object, name: str, high: int, may_be_zero: bool = False) -> Decimal:
    """Read an amount above 0 and up to `high`, as it was typed or given as a number."""
    text = _as_text(value)
    typed = text[:_MAX_LENGTH].translate(_ORDINARY_WIDTH).strip()
    if _THOUSANDS_OR_DECIMALS.fullmatch(typed):
        raise InvalidInput("amount-unclear", name=name, value=quote(text))
    digits = typed.translate(_POINTS)
    is_number = len(text) <= _MAX_LENGTH and _AMOUNT.fullmatch(digits)
    if is_number and len(digits.partition(".")[2].rstrip("0")) <= PLACES:
        amount = Decimal(digits)
        if amount <= high and (amount or may_be_zero):
            return amount
    raise InvalidInput("bad-amount", name=name, value=quote(text), high=high, places=PLACES)


def write_amount(amount: Decimal | int) -> str:
    """Write an amount exactly, with no exponent and no zeros at the end of its decimals."""
    # A Decimal zero can have a sign.
    digits = f"{Decimal(amount or 0):f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Decimal):
        is_short = value.is_finite() and abs(value.adjusted()) < _MAX_LENGTH
        return f"{value:f}" if is_short else str(value)
    if (whole := as_integer(value)) is not None:
        return quote(whole)
    # A float is written in the fewest digits that give it, which are those that were typed.
    return str(value) if isinstance(value, Real) else quote(value)
