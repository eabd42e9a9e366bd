"""A sheet under its header: the names of its columns, and every cell of those asked for."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrbook.data import layout
from lrbook.data.batch import Batch, Mask
from lrbook.data.cells import fold, written
from lrbook.data.delimited import LONGEST_ROW
from lrbook.data.files import SEPARATORS, File
from lrbook.data.store import Column

EMPTY, NUMBER, WORD = range(3)  # kinds of cell
EXTRA = "more cells than the header has names"
SUMMARIES = {
    spell(word) + end
    for word in ("total", "totals", "grand total", "sum", "mean", "average", "median", "sd")
    for spell in (str.lower, str.title, str.capitalize, str.upper)
    for end in ("", ":")
}


class Body(NamedTuple):
    """The rows under the header that are not blank."""

    rows: NDArray[np.int32]  # their numbers
    columns: list[Column]
    faults: dict[str, Mask]  # the rows whose cells cannot be trusted to lie under their names
    summaries: dict[int, str]  # the first cell of each row with a word such as Total, by place


class Table:
    """One sheet of a file. `wanted` names, if there are any, help to find its header."""

    def __init__(
        self,
        file: File,
        sheet: str,
        header: int | str | None = "auto",
        separator: str | None = None,
        wanted: Sequence[str] = (),
    ) -> None:
        if separator is not None and separator not in list(SEPARATORS):
            raise ValueError(f"separator must be one of {list(SEPARATORS)}, not {separator!r}")
        self._sheet = file.sheets[sheet]
        self.file_name = f"{file.name}, sheet {sheet}" if len(file.sheets) > 1 else file.name
        self.most_rows = file.max_megabytes * 1e6 / 4  # a row of two cells takes four bytes
        self.separator = "" if sheet else separator or layout.likely_separator(self._sheet, wanted)
        self.head = layout.head_of(self._sheet, self.separator)
        if header == "auto":
            header = layout.row_naming(self.head, wanted) or layout.likely_header(self.head)
        if not (header is None or type(header) is int and header in self.head):
            raise ValueError(
                f"header must be None or the number, from 1, of one of the first {layout.HEAD} "
                f"rows that are not blank, not {header!r}"
            )
        if all(len(cells) < 2 for cells in self.head.values()) and not (separator or sheet):
            raise ValueError(
                f"Cannot tell what separates the columns of {file.name}. It needs two or more, "
                f"starting in its first {layout.HEAD} rows, each under {LONGEST_ROW:,} characters."
            )
        self.header = header
        data = [cells for row, cells in self.head.items() if row > (header or 0)]
        names = self.head[header] if header else range(max(map(len, data), default=0))
        self.names = list(map(str, names))
        # R's write.table starts each row with its name, and gives that column no heading.
        self._row_names = bool(
            self.separator not in ("", ",")  # there it may as well be a decimal comma
            and {(len(row), bool(row[-1])) for row in data} == {(len(names) + 1, True)}
            and len({row[0] for row in data}) == len(data)
        )
        if self._row_names:
            self.names.insert(0, "")

    def places(self, name: Any) -> list[int]:
        """Where the columns of this name are."""
        wanted = fold(name)
        return [at for at, other in enumerate(self.names) if other and fold(other) == wanted]

    def read(self, places: Sequence[int]) -> Body:
        """Go through the rows, to just past `most_rows`, and keep the cells of these columns."""
        last = max(at for at, name in enumerate(self.names) if name)
        above = self.header or 0
        columns = [Column(self.names[at]) for at in places]
        numbers, widths, kinds = array("i"), [], []
        broken: dict[str, list[NDArray[np.int32]]] = defaultdict(list)
        summaries: dict[int, str] = {}
        for batch in self._sheet(self.separator, None):
            rows = batch.numbers > above
            for fault, found in batch.faults.items():
                rows |= found & (batch.numbers == above)  # a broken header is kept, to be told of
                broken[fault].append(batch.numbers[found])
            rows &= batch.filled()
            for at, column in zip(places, columns, strict=True):
                column.add(batch.column(at, rows).tolist())
            if self.separator:
                widths.append(batch.widths[rows].astype(np.min_scalar_type(batch.widths.max())))
                kinds.append(_kinds(batch, last, rows))
                broken[EXTRA].append(batch.numbers[batch.filled(last + 1)])
            if len(summaries) < 100:
                marked = rows & batch.holding(SUMMARIES)
                where = len(numbers) + np.flatnonzero(marked[rows])[:100]
                firsts = map(written, batch.column(0, marked)[:100])
                summaries |= zip(where.tolist(), firsts, strict=True)
            numbers.frombytes(batch.numbers[rows].tobytes())
            if len(numbers) > self.most_rows:
                break
        kept = np.asarray(numbers)
        faults = {
            fault: np.isin(kept, np.concatenate(broken[fault]), kind="table")
            for fault in sorted(broken)
        }
        if self.separator and numbers:
            pushed, faults["too few cells"] = self._misfits(*map(np.concatenate, (widths, kinds)))
            faults[EXTRA] |= pushed
        return Body(kept, columns, faults, summaries)

    def _misfits(self, widths: NDArray[Any], kinds: NDArray[Any]) -> tuple[Mask, Mask]:
        """The rows with a cell too many, and with too few, by their widths and last columns.

        A separator inside a cell pushes the rest along, perhaps into an empty last cell. So one
        more at the end of a row is harmless only if the last column is never empty, and holds the
        same kind of thing in this row as in others.
        """
        wide = widths > max(len(self.names), widths.min())
        seen = np.zeros(3, bool)
        seen[kinds[~wide]] = True
        spaced = self.separator == " "
        traceless = spaced or self._row_names  # there an empty cell leaves no trace
        return wide & (not spaced) & (seen[EMPTY] | ~seen[kinds]), (kinds == EMPTY) & traceless


def _kinds(batch: Batch, place: int, rows: Mask) -> NDArray[np.uint8]:
    """What a column's cells seem to hold, from the first character of each."""
    starts = batch.column(place, rows).astype("U1").view(np.int32)
    kinds = np.where(np.isin(starts, list(map(ord, "0123456789<>+-−."))), NUMBER, WORD)
    return np.where(batch.filled(place, place + 1)[rows], kinds, EMPTY).astype(np.uint8)
