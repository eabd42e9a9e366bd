"""What the workbench keeps beside the notebook: tables, the choices made on them, and figures."""

import contextlib
import itertools
import json
from pathlib import Path
from typing import Any

from lrbook.data.disk import write

FOLDER, VERSION = Path("uploads"), 1


def keep(path: Path, data: bytes) -> Path:
    """Save under this name, or under a numbered one if a different file has it."""
    names = itertools.chain(
        [path], (path.with_stem(f"{path.stem}-{n}") for n in itertools.count(2))
    )
    free = next(name for name in names if not name.exists() or name.read_bytes() == data)
    if not free.exists():
        write(free, data)
    return free


def keep_choices(table: Path, choices: dict[str, Any]) -> None:
    """Note how an upload was last set up, where that can be written."""
    with contextlib.suppress(OSError):
        write(_note(table), json.dumps({"version": VERSION} | choices).encode())


def choices_for(table: Path) -> dict[str, Any]:
    """What `keep_choices` noted; nothing if the note is damaged, or from a later release."""
    with contextlib.suppress(OSError, ValueError, TypeError, KeyError):
        if (choices := json.loads(_note(table).read_bytes()))["version"] == VERSION:
            return choices
    return {}


def latest(most: int = 3) -> list[Path]:
    """The uploads that were last worked on, newest first."""
    tables = (table for table in FOLDER.glob("[!.]*") if _note(table).exists())
    return sorted(tables, key=lambda table: -_note(table).stat().st_mtime)[:most]


def _note(table: Path) -> Path:
    return table.with_name(f".{table.name}.json")
