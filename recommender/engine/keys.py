import itertools
from collections.abc import Iterable

import numpy as np


class Keys(dict[str, int]):
    """Numbers for keys, handed out in the order in which they are first looked up."""

    def __missing__(self, key: str) -> int:
        self[key] = len(self)
        return self[key]

    def numbers(self, keys: Iterable[str]) -> np.ndarray:
        return np.fromiter(map(self.__getitem__, keys), np.int32)

    def known(self, keys: Iterable[str]) -> np.ndarray:
        """Return the keys' numbers, with -1 for a key that has none."""
        return np.fromiter(map(self.get, keys, itertools.repeat(-1)), np.int32)
