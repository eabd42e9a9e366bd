"""Judge a whole column, as labels or as numbers."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrbook.data import cells
from lrbook.data.batch import Mask
from lrbook.data.cells import COMMA, GAP, OR_EQUAL, OVER, PERCENT, POINT, UNDER, WHOLE, key
from lrbook.data.store import Column

MOST_LABELS, MOST_WORDS = 1000, 12


class Labels:
    """Each row's class, as a place in `keys` and `spellings`. Place 0 is for the gaps."""

    def __init__(self, column: Column, gaps: set[int | str]) -> None:
        places, self.spellings = dict[int | str | None, int]({None: 0}), [""]
        found = np.full(column.size, MOST_LABELS, np.int16)
        for code in range(column.size):
            if len(places) > MOST_LABELS:  # plainly not labels, so spend no more time
                break
            label = key(text := column.text(code))
            if label not in gaps and label not in places:
                places[label] = len(places)
                self.spellings.append(text)
            found[code] = places.get(label, 0)
        self.of = found[column.codes]
        self.column, self.keys, self.too_many = column, list(places), len(places) > MOST_LABELS

    def among(self, rows: Mask) -> list[int]:
        """The classes that these rows have."""
        return [int(place) for place in np.unique(self.of[rows]) if place]

    def rows(self, keys: Sequence[Any]) -> Mask:
        """The rows that have one of these classes."""
        return np.array([label in keys for label in self.keys])[self.of]


class Numbers:
    """A column of scores or counts. `settle` decides its `values`, one for each of its texts."""

    def __init__(self, column: Column, missing: Sequence[Any], order: Sequence[Any] = ()) -> None:
        size, words = column.size, [column.name, *missing, *order]
        folded, _, meanings = cells.read([str(word) for word in words])
        places = {text: at for at, text in enumerate(folded)}
        self._forms, self._word = np.empty(size, np.uint8), np.empty(size, np.int16)
        self._point, self._comma = np.empty(size), np.empty(size)
        for part, texts in column.parts():
            folded, self._forms[part], (self._point[part], self._comma[part]) = cells.read(texts)
            self._word[part] = np.fromiter(map(places.get, folded, itertools.repeat(-1)), np.int16)
        codes, stored = np.asarray(column.number_codes), np.asarray(column.numbers)
        self._point[codes] = self._comma[codes] = stored
        self._forms[codes] = np.where(stored == np.floor(stored), POINT | WHOLE, POINT)
        self._forms[codes[np.isnan(stored)]], self._word[codes] = GAP, -1
        for at, value in enumerate(meanings[0]):  # −999 is −999.0 too
            self._word[(self._point == value) | (self._comma == value)] = at
        self._forms[(self._word > 0) & (self._word <= len(missing))] = GAP
        if order:
            ranks = self._word - len(missing) - 1
            self._forms = np.where(ranks >= 0, POINT | WHOLE, self._forms & GAP)
            self._point = self._comma = ranks.astype(float)
        self.column, self._ordered = column, bool(order)
        self.values: NDArray[Any] = self._point
        self._words = ~self._has(POINT | COMMA | GAP)

    def gaps(self) -> Mask:
        """The rows with nothing, or with a word or a code for nothing."""
        return self._has(GAP)[self.column.codes]

    def words(self) -> Mask:
        """The rows with something that is no number, or has no place in the order."""
        return self._words[self.column.codes]

    def names(self) -> Mask:
        """The rows that repeat the column's name."""
        return (self._word == 0)[self.column.codes]

    def vocabulary(self, rows: Mask, missing: Sequence[Any]) -> list[str]:
        """The results in these rows, if they are few and mostly words, as - and none may be."""
        found: dict[int | str, str] = {}
        gaps = {*cells.GAPS, *map(key, missing)}
        for code in itertools.compress(itertools.count(), self._used(rows).tobytes()):
            if (result := key(text := self.column.text(code))) not in gaps:
                found.setdefault(result, text)
            if len(found) > MOST_WORDS:
                return []
        worded = sum(not cells.is_number(text) for text in found.values())
        is_worded = len(found) > 1 and worded > len(found) / 2
        return list(found.values()) if is_worded else []

    def settle(self, rows: Mask, separator: str) -> Iterator[tuple[Mask, str, str]]:
        """Find one meaning for the texts of these rows. Yield those at fault, why, and a cure."""
        used = self._used(rows)
        numbers = used & ~self._words
        if self._ordered:
            yield used & self._words, "a result that is not in the order given", "order"
        else:
            cure = "missing" if numbers.any() else "order"
            yield used & self._words, "a value that is not a number", cure
        yield from self._marks(numbers, rows, separator)
        if (numbers & self._has(PERCENT)).any():
            yield numbers & ~self._has(PERCENT), "no % sign, although others have one", ""
        yield from self._limits(numbers & ~np.isnan(self.values))
        self.values[~numbers] = np.nan
        if self._has(WHOLE)[used].all() and not (abs(self.values) > 2**53).any():
            self.values[~numbers] = -(2**62)  # no score has this value
            self.values = self.values.astype(np.int64)

    def _marks(self, numbers: Mask, rows: Mask, separator: str) -> Iterator[tuple[Mask, str, str]]:
        """One decimal mark must fit all the numbers, and the other must not change them."""
        usual, other = self._point, self._comma
        if separator == ";":
            usual, other = other, usual
        misfits = [
            ((numbers & np.isnan(v))[self.column.codes] & rows).sum() for v in (usual, other)
        ]
        self.values = other if misfits[1] < misfits[0] else usual
        del self._point, self._comma
        yield numbers & np.isnan(self.values), "a value that is not a number like the rest", ""
        if not any(misfits) and (doubtful := numbers & (usual != other)).any():
            # A file's usual mark is believed, unless the rest look like 950 beside 1.200.
            small = ((usual > -1000) & (usual < 1000))[numbers & ~doubtful]
            if separator in (",", " ") or separator and not (small.size and small.all()):
                doubtful &= np.where(usual > 0, usual > other, usual < other)
            yield doubtful, "a mark that could be a decimal point or group thousands", "grouping"

    def _limits(self, numbers: Mask) -> Iterator[tuple[Mask, str, str]]:
        """Every <x lies just under the least such limit, and every >x just over the greatest."""
        for form, sign in (UNDER, 1), (OVER, -1):
            if (limits := numbers & self._has(form)).any():
                ends = sign * self.values[limits]
                ends = np.where(self._has(OR_EQUAL)[limits], np.nextafter(ends, math.inf), ends)
                limit = self.column.text(np.flatnonzero(limits)[ends.argmax()])
                beyond = numbers & ~limits & (sign * self.values < ends.max())
                yield beyond, f"a value beyond the limit {limit!r}, so the two cannot be ranked", ""
                self.values[limits] = sign * np.nextafter(ends.min(), -math.inf)

    def _used(self, rows: Mask) -> Mask:
        used = np.zeros(len(self._forms), bool)
        used[self.column.codes[rows]] = True
        return used

    def _has(self, form: int) -> Mask:
        return (self._forms & form) != 0


def as_written(column: Column, values: NDArray[Any], value: float) -> str:
    """A value as its column writes it."""
    return min(map(column.text, np.flatnonzero(values == value)), default=str(value))
