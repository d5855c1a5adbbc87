"""The one source of randomness."""

import random
import re
import string
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")

_SLOT = re.compile(r"\{([\w:]+)\}|[#@*]")
_SYMBOLS = {
    "#": string.digits,
    "@": string.ascii_uppercase,
    "*": string.digits + string.ascii_uppercase,
}


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def favour_first(self, options: Sequence[T]) -> T:
        """One of `options`, which come commonest first."""
        return options[int(self.random() ** 4 * len(options))]

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def fill(self, pattern: str, lookup: Callable[[str], str] = str) -> str:
        """Replaces # by a digit, @ by a capital, * by either and {name} by `lookup(name)`."""
        return _SLOT.sub(
            lambda slot: lookup(slot[1]) if slot[1] else self.pick(_SYMBOLS[slot[0]]), pattern
        )
