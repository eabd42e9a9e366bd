"""Some rows of a sheet, with their cells end to end, so that NumPy can judge them all at once."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lrbook.data.cells import written

Mask: TypeAlias = NDArray[np.bool_]
SIZE = 30_000  # cells, or rows: a whole file as Python objects takes 60 times its space


class Batch:
    """Row i has the number `first + i`, and `widths[i]` cells, stripped of white space."""

    def __init__(self, first: int, cells: list[Any], widths: list[int]) -> None:
        self.cells = cells
        self.numbers = np.arange(first, first + len(widths), dtype=np.int32)
        self.widths = np.fromiter(widths, np.int32)
        self.ends = self.widths.cumsum()
        self.starts = self.ends - self.widths
        self.faults: dict[str, Mask] = {}  # the rows that the file itself has broken

    def row(self, at: int) -> list[str]:
        """The cells of one row."""
        return list(map(written, self.cells[self.starts[at] : self.ends[at]]))

    def column(self, place: int, rows: Mask) -> NDArray[Any]:
        """One cell from each of these rows. A row that is too short gives an empty one."""
        return self._array[np.where(place < self.widths, self.starts + place, -1)[rows]]

    def filled(self, start: int = 0, stop: int = 2**30) -> Mask:
        """The rows with anything in these columns."""
        start_at, stop_at = (self.starts + np.minimum(self.widths, at) for at in (start, stop))
        return self._filled_before[stop_at] > self._filled_before[start_at]

    def holding(self, words: set[str]) -> Mask:
        """The rows with a cell that is one of these words."""
        rows = np.zeros(len(self.widths), bool)
        if not words.isdisjoint(self.cells):
            found = np.flatnonzero(np.fromiter(map(words.__contains__, self.cells), bool))
            rows[np.searchsorted(self.ends, found, "right")] = True
        return rows

    @cached_property
    def _array(self) -> NDArray[Any]:
        return np.fromiter([*self.cells, ""], object)

    @cached_property
    def _filled_before(self) -> NDArray[Any]:
        return np.concatenate([[False], self._array != ""]).cumsum()


Sheet: TypeAlias = Callable[[str, int | None], Iterator[Batch]]  # of a separator, and a last row
