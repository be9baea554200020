"""What a page shows of each variant to somebody who is choosing one."""

from typing import Any

from chaguan.core.frozen import to_plain
from chaguan.games.shuanglu.rules.variants import VARIANTS, Throw, Variant
from chaguan.games.shuanglu.rules.view import layout_of


def exhibits() -> list[dict[str, Any]]:
    return [
        {
            "rules": name,
            "region": row.region,
            "difficulty": row.difficulty,
            "other_names": list(row.other_names),
            "throw": list(_telling_throw(row)),
            "shape": list(row.pattern.shapes[-1].points) if row.pattern else [],
            "layout": to_plain(layout_of(row)),
        }
        for name, row in VARIANTS.items()
    ]


def _telling_throw(variant: Variant) -> Throw:
    """A throw for the picture."""
    if variant.calls:
        return variant.calls[0]
    return (4, 4, 2)[: variant.dice] if variant.alike_throws_again else (5, 4, 2)[: variant.dice]
