"""Random numbers that are the same on every machine, and in every version of every library."""

import hashlib
import random
from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """The source of one student's numbers for one question."""

    def __init__(self, *seed: object) -> None:
        digest = hashlib.sha256("\n".join(map(str, seed)).encode("utf-8", "replace")).digest()
        # Python promises that random() never changes. It makes no such promise for randint().
        self._random = random.Random(int.from_bytes(digest)).random

    def whole(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self._random() * (high - low + 1))

    def wholes(self, low: int, high: int, count: int) -> list[int]:
        """Several whole numbers, which may repeat."""
        return [self.whole(low, high) for _ in range(count)]

    def decimal(self, low: float, high: float, places: int = 2) -> float:
        """A number from `low` to `high` with this many decimal places."""
        steps: int = 10**places
        return self.whole(round(low * steps), round(high * steps)) / steps

    def pick(self, items: Sequence[T]) -> T:
        """One of the items."""
        return items[self.whole(0, len(items) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in a random order."""
        return sorted(items, key=lambda _: self._random())

    def weighted(self, weights: Mapping[T, float]) -> T:
        """One of the keys, each as likely as its weight."""
        running = list(accumulate(weights.values()))
        return list(weights)[bisect(running, self._random() * running[-1], hi=len(running) - 1)]
