"""Hold one column's cells in little memory: as Python objects, a large one would take 100 MB."""

import itertools
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrbook.data.cells import written


class Column:
    """Row i holds `text(codes[i])`, so a text that many rows share is judged only a few times.

    A workbook's numbers need no judging. They are in `numbers`, by the codes in `number_codes`.
    """

    def __init__(self, name: str) -> None:
        self.name, self.size = name, 0  # how many codes are in use
        self.numbers, self.number_codes = array("d"), array("i")
        self._utf8, self._starts = bytearray(), array("I", [0])  # each text ends in a NUL
        self._batches: list[NDArray[Any]] = []

    def add(self, cells: list[Any]) -> None:
        """Take the cells of some more rows."""
        first: dict[Any, int] = {}  # where each distinct cell is first met
        places = np.fromiter(map(first.setdefault, cells, itertools.count()), int)
        codes = self.size - 1 + (places == np.arange(len(cells))).cumsum()[places]
        if numbers := [cell for cell in first if type(cell) is float]:
            self.numbers.fromlist(numbers)
            self.number_codes.fromlist(
                [code for code, cell in enumerate(first, self.size) if type(cell) is float]
            )
        texts = ["" if type(cell) is float else str(cell) for cell in first]
        utf8 = "\0".join([*texts, ""]).encode()
        ends = len(self._utf8) + 1 + np.flatnonzero(np.frombuffer(utf8, np.uint8) == 0)
        self._starts.frombytes(ends.astype(np.uintc).tobytes())
        self._utf8 += utf8
        self.size += len(first)
        self._batches.append(codes.astype(np.min_scalar_type(self.size)))

    @cached_property
    def codes(self) -> NDArray[Any]:
        """One for each row, once all the rows have been added."""
        batches, self._batches = self._batches, []
        return np.concatenate(batches)

    def text(self, code: Any) -> str:
        """The cell with this code."""
        at = bisect_left(self.number_codes, code := int(code))
        if code in self.number_codes[at : at + 1]:
            return written(self.numbers[at])
        return self._texts(code, code + 1)[0]

    def parts(self) -> Iterator[tuple[slice, list[str]]]:
        """The codes and their texts, some thousands at a time. A number's text is empty here."""
        for start in range(0, self.size, 10_000):
            stop = min(start + 10_000, self.size)
            yield slice(start, stop), self._texts(start, stop)

    def _texts(self, start: int, stop: int) -> list[str]:
        return self._utf8[self._starts[start] : self._starts[stop] - 1].decode().split("\0")
