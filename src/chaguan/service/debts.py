"""Who owes whom at the end of a match, as a table's page and a sheet's are both sent it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

# Before Python 3.12, pydantic cannot describe the standard library's TypedDict.
from typing_extensions import TypedDict

from chaguan.core.money import worth, write_amount
from chaguan.core.options import STAKE
from chaguan.core.transfers import transfers


class Debt(TypedDict):
    payer: int
    payee: int
    amount: Annotated[int, Field(description="In points.")]
    money: Annotated[
        str | None, Field(description="The points times the stake, as an exact decimal.")
    ]


def debts_json(balances: Sequence[int], options: Mapping[str, Any]) -> list[Debt]:
    """Return the transfers that settle these balances, in money too if there is a stake."""
    stake = options.get(STAKE.name)
    return [
        Debt(
            payer=payer,
            payee=payee,
            amount=points,
            money=write_amount(worth(points, stake)) if stake else None,
        )
        for payer, payee, points in transfers(balances)
    ]
