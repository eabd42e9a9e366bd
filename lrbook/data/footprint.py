"""How much memory a workbook would take, worked out before it is opened.

Calamine reads each sheet as a full grid, so one far-off value makes it huge. It also gives
each cell its own copy of a text that the file stores once.
"""

import contextlib
import io
import re
import struct
import zipfile
from collections.abc import Iterator
from string import ascii_uppercase, digits
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from lrbook.data.files import check_size

GRID, VALUE = 32, 48  # bytes for each cell of a sheet's grid, and more for each value
FILLED = re.compile(rb' r="([A-Z]{1,3}+\d{1,9}+)"[^>]*+(?<!/)>\s*+<[^/]')
SHARED = re.compile(rb't="s"[^>]*+>\s*+<[\w:]++>(\d{1,9}+)<')
TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)( [^>]*|/?)>")
REPEAT = re.compile(rb'-repeated="(\d{1,12})"')
SST, CONTINUE = 0xFC, 0x3C


def footprint(data: bytes, name: str, max_megabytes: float) -> int:
    """The bytes of all sheets."""
    if not data.startswith(b"PK"):
        return _xls(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        check_size(f"Unpacked, {name}", sum(part.file_size for part in parts), 4 * max_megabytes)
        if "content.xml" in archive.namelist():
            return _ods(archive.read("content.xml"))
        shared = (archive.read(p) for p in parts if p.filename.lower() == "xl/sharedstrings.xml")
        ends = (end.end() for xml in shared for end in re.finditer(rb"</(?:\w+:)?si>", xml))
        lengths = np.diff(np.fromiter(ends, np.int64), prepend=0)
        return sum(_xlsx(archive.open(part), lengths) for part in parts)


def _xlsx(part: IO[bytes], lengths: NDArray[Any]) -> int:
    """From the addresses of the cells that hold a value, and the `lengths` of shared texts."""
    xml, column, rows, values, copies = b"", b"", 0, 0, 0
    while piece := part.read(500_000):
        xml = xml[-200:] + piece  # so that no cell is cut in two
        filled = FILLED.findall(xml)
        values += len(filled) or (xml.count(b"v>") + xml.count(b"is>")) // 2  # with no addresses
        addresses, shared = b" ".join(filled), b" ".join(SHARED.findall(xml))
        letters = set(addresses.translate(None, digits.encode()).split())
        column = max([column, *(each.rjust(3, b"@") for each in letters)])  # @ counts as 0
        numbers = addresses.translate(None, ascii_uppercase.encode())
        rows = int(np.fromstring(numbers, np.int64, sep=" ").max(initial=rows))
        copies += _copies(lengths, np.fromstring(shared, np.int64, sep=" "))
    columns = sum(26 ** (2 - at) * (letter - 64) for at, letter in enumerate(column))
    return GRID * max(rows * columns, values) + VALUE * values + copies


def _copies(lengths: NDArray[Any], uses: NDArray[Any]) -> int:
    return int(lengths[uses[uses < len(lengths)]].sum())


def _xls(data: bytes) -> int:
    """From the Dimensions and LabelSst records of Microsoft's [MS-XLS]."""
    records = re.findall(rb"\x00\x02\x0e\x00(..\0\0..[\0\1]\0.\0.[\0\1])\0\0", data, re.S)
    spans = (struct.unpack("<IIHH", record) for record in records)
    cells = sum(max(end - top, 0) * max(right - left, 0) for top, end, left, right in spans)
    values = min(cells, len(data) // 6)  # no value takes under 6 bytes
    uses = np.frombuffer(b"".join(re.findall(rb"\xfd\0\x0a\0.{6}(.{4})", data, re.S)), "<u4")
    copies = _copies(np.fromiter(_xls_lengths(data), np.int64), uses)
    return GRID * cells + VALUE * values + 2 * copies + 3 * len(data)  # both are copied when read


def _xls_lengths(data: bytes) -> Iterator[int]:
    """The length of each text in the SST record, which goes on in Continue records."""
    end, kind = max(data.find(b"\x09\x08\x10\x00\x00\x06\x05\x00"), 0), 0  # the workbook's BOF
    letters = trail = 0  # what is still to come of a text, and of the formats after it
    with contextlib.suppress(struct.error, IndexError):  # damage is for calamine to report
        while kind != SST:
            kind, size = struct.unpack_from("<HH", data, end)
            at, end = end + 12, end + 4 + size
        while kind in (SST, CONTINUE):
            while at < end:
                if not (letters or trail):
                    letters, flags = struct.unpack_from("<HB", data, at)
                    rich, phonetic = flags >> 2 & 2, flags & 4  # the bytes that give their sizes
                    sizes, at = data[at + 3 : at + 3 + rich + phonetic], at + 3 + rich + phonetic
                    trail = 4 * int.from_bytes(sizes[:rich], "little")
                    trail += int.from_bytes(sizes[rich:], "little")
                    yield letters << (flags & 1)
                elif letters:  # a text that is cut starts again with its flags
                    flags, at = data[at], at + 1
                taken = min(letters, end - at >> (flags & 1))
                at, letters = at + (taken << (flags & 1)), letters - taken
                taken = 0 if letters else min(trail, end - at)
                at, trail = at + taken, trail - taken
            kind, size = struct.unpack_from("<HH", data, end)
            at, end = end + 4, end + 4 + size


def _ods(xml: bytes) -> int:
    """By counting: cells have no addresses here, and a row or a cell may stand for many."""
    grid = rows = columns = row = column = tags = copies = spare = 0
    height = end = 1
    for tag in TAG.finditer(xml):
        tags += 1
        if spare:  # the last cell's text lies between the two tags
            copies, spare = copies + spare * (tag.start() - end), 0
        kind, attributes = tag.groups()
        repeat = REPEAT.search(attributes)
        times = int(repeat[1]) if repeat else 1
        if kind == b"-cell":
            column += times
            if attributes.find(b"office:value-type") >= 0:
                rows, columns = row, max(columns, column)
                spare, end = times * height - 1, tag.end()
        elif kind:
            row, column, height = row + times, 0, times
        else:
            grid, rows, columns, row = grid + rows * columns, 0, 0, 0
    copies += spare * (len(xml) - end)
    return (GRID + VALUE) * max(grid + rows * columns, tags) + 2 * copies
