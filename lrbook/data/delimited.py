"""Split a text file into rows and cells, and notice the rows that a stray quote has broken."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator

import numpy as np

from lrbook.data.batch import SIZE, Batch, Mask
from lrbook.data.cells import EITHER, TRUTH, fold

LONGEST_ROW = 1_000_000  # characters
RUNS_ON = "a quotation mark that runs on over further rows"
# In `_swallowing`, the character \1 starts each part of a cell.
NUMBER_PART = re.compile(f"\1 ?(?:{EITHER.pattern}|{'|'.join(TRUTH)}) ?(?:\1|$)")


def batches(utf8: bytes, separator: str, last: int | None) -> Iterator[Batch]:
    """The rows, up to the `last`, or to one that is too long."""
    stream = io.TextIOWrapper(io.BytesIO(utf8), "utf-8", newline="")
    first, widths = 1, list[int]()

    def blocks() -> Iterator[Iterable[str]]:
        """The lines, until too many characters have gone by without the end of a row."""
        size = since = 0
        while block := stream.read(10_000) + stream.readline(LONGEST_ROW + 1):
            if first + len(widths) != since:  # a row has ended, so the count starts again
                size, since = 0, first + len(widths)
            size, lines = size + len(block), io.StringIO(block, newline="")
            if size > LONGEST_ROW:
                yield lines.readlines()[:-1]
                raise csv.Error
            yield lines

    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))
    lines = itertools.chain.from_iterable(blocks())
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, too_long = itertools.islice(reader, last), False
    while not too_long:
        first, cells, widths, line = first + len(widths), list[str](), [], reader.line_num
        try:
            for row in itertools.islice(rows, SIZE):
                cells += row
                widths.append(len(row))
                if len(cells) > SIZE:
                    break
        except csv.Error:
            too_long, cells, widths = True, [*cells, "…"], [*widths, 1]
        if not widths:
            return
        batch = Batch(first, list(map(str.strip, cells)), widths)
        if reader.line_num - line > len(widths):  # a cell holds a line break
            batch.faults[RUNS_ON] = _swallowing(batch, cells, separator)
        if too_long:
            fault = f"over {LONGEST_ROW:,} characters, or {RUNS_ON}"
            batch.faults[fault] = batch.numbers == batch.numbers[-1]
        yield batch


def _swallowing(batch: Batch, unstripped: list[str], separator: str) -> Mask:
    """The rows where a cell of several lines is no note, but the rows between two stray quotes.

    Such a cell shows two of three signs: its first part is empty, as when a ditto mark stands
    alone; it is as wide as a row; one of its parts is a number.
    """
    places = [
        at
        for at, cell in enumerate(unstripped)
        if separator in cell and ("\n" in cell or "\r" in cell)
    ]
    cells, rows = [unstripped[at] for at in places], np.searchsorted(batch.ends, places, "right")
    text = "\0\1".join(["", *cells])
    for end in separator, "\r", "\n":
        text = text.replace(end, "\1")
    texts = fold(text).split("\0")[1:]
    alone = np.array([each.startswith(("\1\1", "\1 \1")) for each in texts], int)
    as_wide = np.array([cell.count(separator) for cell in cells]) >= batch.widths[rows] - 1
    number = np.fromiter(map(bool, map(NUMBER_PART.search, texts)), bool)
    return np.isin(np.arange(len(batch.widths)), rows[alone + as_wide + number > 1])
