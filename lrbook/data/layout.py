"""Propose a sheet's separator and header from its first rows. The reader can overrule both."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from lrbook.data.batch import Sheet
from lrbook.data.cells import NO_SCORE, fold, is_number
from lrbook.data.files import SEPARATORS

HEAD = 50  # the header is looked for in this many rows, blank ones aside
UNIT = re.compile(
    r".*[/%=°μ].*|[(\[].*[)\]]|[kcmn]?[gmls]|mmhg|bpm|au|i?u|(unit|point|year|month|day)s?"
)

Head = dict[int, list[str]]  # the cells of the first rows, by row number


def head_of(sheet: Sheet, separator: str) -> Head:
    """The first rows that are not blank; fewer if they are very wide."""
    head, room = {}, 100_000
    for batch in sheet(separator, 1000):
        for at in np.flatnonzero(batch.filled()).tolist():
            head[int(batch.numbers[at])], room = batch.row(at), room - batch.widths[at]
            if len(head) == HEAD or room < 0:
                return head
    return head


def row_naming(head: Head, names: Sequence[str]) -> int | None:
    """The first row that holds all these names."""
    wanted = set(map(fold, names))
    return next((row for row in head if names and wanted <= set(map(fold, head[row]))), None)


def likely_separator(sheet: Sheet, names: Sequence[str]) -> str:
    """The one that brings out the names; or else numbers, in rows of equal width."""

    def merit(separator: str) -> tuple[int, ...]:
        head = head_of(sheet, separator)
        split = [cells for cells in head.values() if len(cells) > 1]
        return (
            row_naming(head, names) is not None,
            2 * len(split) > len(head) and separator != " ",  # spaces come inside cells too
            sum(any(map(is_number, cells[:100])) for cells in split),
            max(Counter(map(len, split)).values(), default=0),
        )

    return max(SEPARATORS, key=merit)


def likely_header(head: Head) -> int | None:
    """The row above the data that looks most like names, or None if the data come first.

    A row of data repeats a value, its label at least, and has no word in a column of numbers.
    """
    rows = {
        row: {(at, text) for at, text in enumerate(map(fold, cells[:100])) if text not in NO_SCORE}
        for row, cells in head.items()
    }
    words = {row: {at for at, text in rows[row] if not is_number(text)} for row in rows}
    votes = Counter(at for row in rows for at, _ in rows[row] if at not in words[row])
    numeric = {at for at in votes if 3 * votes[at] > len(rows)}
    seen = Counter(cell for cells in rows.values() for cell in cells)
    merits, data_rows = {}, 0
    for row in (row for row in rows if len(rows[row]) > 1):
        fresh = all(seen[cell] == 1 for cell in rows[row])
        heads = len(words[row] & numeric)  # its words that stand over columns of numbers
        if heads or (fresh and words[row] and not data_rows):
            distinct = len({text for _, text in rows[row]})
            all_words = len(words[row]) == len(rows[row])
            later = row if fresh and all_words else 0  # a title comes first
            merits[row] = (heads, distinct, fresh, not has_units(head[row]), later)
            data_rows = 0
        else:
            data_rows += 1
            if data_rows == 2:  # two running, so the data have begun
                break
    return max(merits, key=merits.__getitem__, default=None)


def has_units(cells: list[str]) -> bool:
    """Whether a row has no number, and something like ng/mL or (years)."""
    texts = set(map(fold, cells[:100])) - NO_SCORE
    return any(map(UNIT.fullmatch, texts)) and not any(map(is_number, texts))
