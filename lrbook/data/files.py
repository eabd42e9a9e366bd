"""Open a text file or a workbook as sheets, each of which gives its rows in batches."""

from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from lrbook.data import delimited
from lrbook.data.batch import Sheet
from lrbook.maths.checks import number

MAX_MEGABYTES = 8  # Jupyter carries an upload of up to 10 MiB, and Binder promises 450 MB
TEXT = (".csv", ".tsv", ".txt", ".tab", ".dat", ".data")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}


class File(NamedTuple):
    """A text file has one sheet, named ""."""

    name: str
    sheets: dict[str, Sheet]
    max_megabytes: float


def open_path(path: str | Path, max_megabytes: float = MAX_MEGABYTES) -> File:
    """The file at this path, which is not read if it is too large."""
    if not isinstance(path, str | PathLike):
        raise ValueError(
            f"path must be the name of a file, or its bytes, not a {type(path).__name__}. "
            "For a table in memory, give two of its columns to lr.Scores."
        )
    if not (file := Path(path).expanduser()).is_file():
        raise ValueError(f"There is no file at the path {str(path)!r}.")
    check_size(file.name, file.stat().st_size, max_megabytes)
    return open_bytes(file.read_bytes(), file.name, max_megabytes)


def open_bytes(data: bytes, name: str = "", max_megabytes: float = MAX_MEGABYTES) -> File:
    """A file in memory. Its name gives its kind; with no name, its first bytes do."""
    suffix = Path(name).suffix.lower()
    if not name:
        is_workbook = data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))
        name, suffix = "The file", ".xlsx" if is_workbook else ".csv"
    check_size(name, len(data), max_megabytes)
    if suffix in WORKBOOKS:
        from lrbook.data.workbooks import sheets

        return File(name, sheets(data, name, max_megabytes), max_megabytes)
    if suffix not in TEXT:
        raise ValueError(f"{name} is not a {', '.join(TEXT + WORKBOOKS)} file. Save it as one.")
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if not text or text.isspace():
        raise ValueError(f"{name} is empty.")
    if "\0" in text:
        raise ValueError(f"{name} is not a text file: it holds NULs. Name a workbook .xlsx.")
    return File(name, {"": partial(delimited.batches, text.encode())}, max_megabytes)


def check_size(name: str, size: float, max_megabytes: float) -> None:
    """Refuse more bytes than the limit."""
    if size > number("max_megabytes", max_megabytes, 0) * 1e6:
        raise ValueError(
            f"{name} holds {size / 1e6:.1f} MB, and the limit is {max_megabytes:g} MB. "
            "Keep only the columns that you need, or give read_scores a larger max_megabytes."
        )
