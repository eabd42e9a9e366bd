"""Open a workbook's sheets, once it is known that they will fit in memory."""

import io
import itertools
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError

from lrbook.data.batch import SIZE, Batch, Sheet
from lrbook.data.footprint import footprint


def sheets(data: bytes, name: str, max_megabytes: float) -> dict[str, Sheet]:
    """Each sheet that holds anything, by its title."""
    try:
        if (size := footprint(data, name, max_megabytes) / 1e6) > 10 * max_megabytes:
            raise ValueError(
                f"Opened, {name} would take {size:,.0f} MB, and the limit is {10 * max_megabytes:g}"
                " MB. Delete any stray cells far from the table, or save it alone as .csv."
            )
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            found = [book.get_sheet_by_name(n, load_merged_cells=False) for n in book.sheet_names]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, CalamineError):
        raise ValueError(
            f"{name} cannot be opened as a workbook. Is it damaged, or locked with a password?"
        ) from None
    if not any(sheet.start for sheet in found):
        raise ValueError(f"{name} is empty.")
    return {sheet.name: partial(_batches, sheet) for sheet in found if sheet.start}


def _batches(sheet: CalamineSheet, _: str, last: int | None) -> Iterator[Batch]:
    rows: Iterator[Any] = itertools.islice(sheet.iter_rows(preserve_errors=True), last)
    for first in itertools.count(1, height := SIZE // sheet.width + 1):
        some = itertools.chain.from_iterable(itertools.islice(rows, height))
        if not (cells := [cell if type(cell) is float else _tidy(cell) for cell in some]):
            return
        yield Batch(first, cells, [sheet.width] * (len(cells) // sheet.width))


def _tidy(cell: Any) -> Any:
    if isinstance(cell, str):
        return cell.replace("\0", "").strip()
    return cell.value if isinstance(cell, CellError) else cell
