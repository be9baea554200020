"""Valid input, damaged a little; and plain junk."""

import random
import re
from decimal import Decimal

from tests.fuzz.settings import SEED

_WORD = re.compile(r"[a-z_]+|[0-9]|\s+|.", re.DOTALL)
_ODD_TEXTS = [
    *"\x00\n\t\x7f\x85\u202e\u200d\u200b\ufeff\u0301\ud800\U0010ffff",
    *"²½①٣߂〇十Ⅷ９İßﷺ㍿🀄🀫🁣🂓🩠🩭👩",
    *"紅黑車炮天九東萬發出外手過",
    *"()[]{}|;=@:/*-+.,!?\\'\"%",
    *("\x1b[2J", "%s", "{limit}", "[/]", "紅 ", "黑(9)", "九(", "(9)", "->", "| |", ";;", "@-1"),
    *("", "0", "00", "-0", "-1", "99", "1e9", "0x", "1_0", "nan", "none", "yes", "self", "game"),
    "9" * 19,
    "9" * 700,
    "ﷺ" * 300,
]
_ODD_NUMBERS = [-1, 0, 1, 2, 3, 4, 7, 24, 25, 1000, 2**31, 2**64, -(10**30), 10**5000]
_ODD_FRACTIONS = [0.5, -0.0, 2.0, 1e308, float("inf"), float("nan")]
_NOT_JSON = [b"5m", 1j, Decimal(1), {1, 2}, range(3), (), object, {1: 2}, {None: []}]


def nested(depth, wrap):
    value = wrap(1)
    for _ in range(depth):
        value = wrap(value)
    return value


_DEEP = [nested(3000, lambda inner: [inner]), nested(3000, lambda inner: {"deals": inner})]


class Mangler(random.Random):
    """`samples` are valid texts, whose words find their way into the others."""

    def __init__(self, purpose, samples=()):
        super().__init__(f"{SEED} {purpose}")
        self._words = sorted({word for text in samples for word in _WORD.findall(text)})

    def junk(self):
        kind = self.choice(
            [
                *(_ODD_TEXTS, _ODD_NUMBERS, _ODD_NUMBERS, _ODD_FRACTIONS, _NOT_JSON, _DEEP),
                [None, True, False, [], {}, [[]], [None] * 4, [""] * 2, [""] * 4],
                ["9" * 5000, " " * 5000, "1m " * 1300, ["11"] * 5000, "24/23" + "/1" * 1500],
                ["".join(self._any_character() for _ in range(self.randint(1, 8)))],
            ]
        )
        return self.choice(kind)

    def text(self, text):
        words = _WORD.findall(text) or [""]
        for _ in range(self.choice([1, 1, 1, 2, 3])):
            self._damage(words)
        return "".join(words)

    def value(self, value):
        """A copy with one part, at any depth, damaged or replaced."""
        if self.random() < 0.08:
            return self.junk()
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, dict) and value:
            return self._dict(dict(value))
        if isinstance(value, list) and value:
            return self._list(list(value))
        if isinstance(value, int) and self.random() < 0.5:
            return value + self.choice([-1, 1])
        return self.junk()

    def _dict(self, value):
        key, chance = self.choice(list(value)), self.random()
        if chance < 0.1:
            del value[key]
        elif chance < 0.2:
            value[self.choice([self.text(key), self._word(), "self", "seed", "name"])] = value[key]
        else:
            value[key] = self.value(value[key])
        return value

    def _list(self, value):
        place, other = self.randrange(len(value)), self.randrange(len(value))
        match self.randrange(8):
            case 0:
                del value[place]
            case 1:
                value.insert(other, value[place])
            case 2:
                value[place], value[other] = value[other], value[place]
            case _:
                value[place] = self.value(value[place])
        return value

    def _damage(self, words):
        place, other = self.randrange(len(words)), self.randrange(len(words))
        end = place + self.randint(1, 6)
        match self.randrange(8):
            case 0:
                words[place:end] = [""]
            case 1:
                words[other:other] = words[place:end]
            case 2:
                words.insert(place, self._word())
            case 3:
                words[place] = self._word()
            case 4:
                words.insert(place, self.choice(_ODD_TEXTS))
            case 5:
                words[place] = self.choice([*_ODD_TEXTS, self._any_character()])
            case _:
                digits = [at for at, word in enumerate(words) if word.isdigit()] or [place]
                words[self.choice(digits)] = str(self.randrange(10))

    def _word(self):
        return self.choice(self._words or _ODD_TEXTS)

    def _any_character(self):
        return chr(self.randrange(self.choice([0x80, 0x3400, 0x20000])))
