"""The time and memory of reading a file at the size limit, and at ten times it, beside pandas.

Each reading has a process of its own, so that its peak memory is its own.
"""

import itertools
import json
import multiprocessing
import random
import resource
import string
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

CASES = "ill,marker\n" + "1,2\n0,1\n" * 250
# Each file is its start, and then a line over and over. In the line, {0} is a label, {1} a digit,
# {2} a number of up to five digits, {3} a fraction and {4} three letters, all drawn anew.
TEXTS = {
    "17 digits": ("ill,marker\n", "{0},{3}\n"),
    "1 digit": ("ill,marker\n", "{0},{1}\n"),
    "5 digits": ("ill,marker\n", "{0},{2}\n"),
    "decimal commas": ("ill;marker\n", "{0};{1},{2}\n"),
    "percentages": ("ill,marker\n", "{0},{3:.4%}\n"),
    "words for scores": ("ill,marker\n", "{0},{4}\n"),
    "notes of two lines": ("ill,marker,x\n", '{0},{1},"{4},\n{4}"\n'),
    "two scores": ("ill,marker,x\n", "{0},{3:.3f},{2}\n"),
    "12 columns": ("ill,marker" + ",x" * 10 + "\n", "{0},{3:.3f}" + ",{2}" * 10 + "\n"),
    "25,002 columns": ("ill,marker" + ",x" * 25_000 + "\n", "{0},{2}" + ",10" * 25_000 + "\n"),
    "32 names over 2 cells": ("ill,marker" + ",x" * 30 + "\n", "{0},{1}\n"),
    "500 cases, then commas": (CASES, ",,,,,,,\n" * 100),
    "500 cases, then empty lines": (CASES, "\n" * 1000),
    "500 cases, then labels alone": (CASES, "1\n" * 1000),
    "one endless row": ("ill,marker\n", "1," * 1000),
}
TOO_SLOW_FOR_PANDAS = {"one endless row"}
TEN_TIMES = {"17 digits", "1 digit", "percentages", "25,002 columns", "500 cases, then commas"}


def _write_text(path: Path, name: str, size: float) -> None:
    (start, line), rng = TEXTS[name], random.Random(0)
    words = list(map("".join, itertools.product(string.ascii_letters, repeat=3)))
    lines = (
        line.format(*map(rng.randrange, (2, 10, 100_000)), rng.random(), rng.choice(words))
        for _ in itertools.count()
    )
    with path.open("wb") as file:
        for data in map(str.encode, itertools.chain([start], lines)):
            if (size := size - len(data)) < 0:
                return
            file.write(data)


def _write_workbook(path: Path, rows: int, columns: int) -> None:
    import openpyxl

    book, rng = openpyxl.Workbook(write_only=True), random.Random(0)
    sheet = book.create_sheet()
    sheet.append(["ill", "marker", *["x"] * (columns - 2)])
    for _ in range(rows):
        sheet.append([rng.getrandbits(1), *(rng.randrange(9999) / 8 for _ in range(columns - 1))])
    book.save(path)


def _workbench(path: Path) -> Any:
    from lrbook.data.files import open_path
    from lrbook.ui.menus import Menus

    menus = Menus(open_path(path))
    menus.choose("score", "marker")
    menus.choose("label", "ill")
    if menus.problems:
        raise ValueError


def _choices(path: Path) -> str:
    """Processor seconds from each choice to the page that answers it, figure and all."""
    from lrbook.explore.chapter8 import your_data

    model, times = your_data(path).model, []
    for choice in ["label", "ill"], ["score", "marker"], ["direction", "lower"], ["other", "x"]:
        start = time.process_time()
        if problem := model.handle({"do": "choose", "value": json.dumps(choice)}).problem:
            raise RuntimeError(problem)
        model.state()
        times.append(f"{choice[0]} {time.process_time() - start:.2f} s")
    return ", ".join(times)


def _cost(path: Path, way: str) -> str:
    """Processor seconds, and megabytes above the peak once everything is imported."""
    for module in ["bs4", "lrbook.data.workbooks", "lrbook.ui.menus"] + ["pandas"] * (
        way == "peer"
    ):
        import_module(module)
    work: Callable[[Path], Any] = _workbench
    if way == "peer":
        pandas = sys.modules["pandas"]
        text = path.suffix == ".csv"
        work = pandas.read_csv if text else partial(pandas.read_excel, engine="calamine")
    elif way != "workbench":
        read = import_module("lrbook").read_scores
        work = partial(read, label="ill", score="marker", max_megabytes=int(way))
    usage, outcome = partial(resource.getrusage, resource.RUSAGE_SELF), ""
    before, start = usage().ru_maxrss, time.process_time()
    try:
        work(path)
    except ValueError:
        outcome = ", refused"
    megabytes = (usage().ru_maxrss - before) * (1 if sys.platform == "darwin" else 1024) / 1e6
    return f"{time.process_time() - start:.2f} s, {megabytes:.0f} MB{outcome}"


def _apart(path: Path, way: str) -> str:
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(_cost, path, way).result()


def reading() -> Iterator[list[str]]:
    yield ["File of 8 MB", "`read_scores`", "Workbench", "pandas", "`read_scores`, 80 MB"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        _write_text(path, "17 digits", 2000)
        yield ["100 rows alone", *(_apart(path, way) for way in ("8", "workbench", "peer")), ""]
        for name in TEXTS:
            _write_text(path, name, 8e6)
            costs = [_apart(path, "8"), _apart(path, "workbench")]
            costs += ["not run" if name in TOO_SLOW_FOR_PANDAS else _apart(path, "peer")]
            if name in TEN_TIMES:
                _write_text(path, name, 80e6)
            yield [name, *costs, _apart(path, "80") if name in TEN_TIMES else ""]
        _write_text(path, "two scores", 8e6)
        yield ["two scores, each choice up to its figure", "", _choices(path), "", ""]
        for rows, columns in (330_000, 2), (38_000, 20):  # near 32 MB unpacked
            _write_workbook(path := path.with_suffix(".xlsx"), rows, columns)
            costs = [_apart(path, way) for way in ("8", "workbench", "peer")]
            yield [f"xlsx, {rows:,} rows of {columns}", *costs, ""]
