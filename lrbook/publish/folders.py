"""A student's folder: filled on the first day, and updated later without touching their work."""

import json
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from itertools import chain
from pathlib import Path
from urllib.parse import unquote

from lrbook.data.disk import write
from lrbook.exercises import record
from lrbook.publish import files

LIST = ".lrbook.json"  # its format is in docs/teaching.md
NEWS = "what-changed.txt"
NEVER_HANDED_OUT = {record.NAME, NEWS}


def material(course: Path) -> dict[str, Path]:
    """A course's notebooks, then the files that they name. Its marks and keys stay behind."""
    found = {
        path.relative_to(course).as_posix(): path
        for path in sorted(course.rglob("*"), key=lambda path: (len(path.parts), path))
        if path.is_file() and not any(part[0] == "." for part in path.relative_to(course).parts)
    }
    notebooks = {name: path for name, path in found.items() if path.suffix == ".ipynb"}
    text = _text(path for path in notebooks.values() if path.parent == course)
    if not text:
        raise ValueError(f"{course} is not a folder with .ipynb notebooks in it")

    def in_named_folder(name: str) -> bool:
        """One that no notebook names may hold hand-ins."""
        mentions = (rf"(?<![\w.-]){re.escape(part)}[/\"']" for part in name.split("/")[:-1])
        return all(re.search(mention, unquote(text)) for mention in mentions)

    for held in sorted({name.split("/")[0] for name in notebooks if not in_named_folder(name)}):
        print(
            f"lrbook: no notebook links to {held}/, so its notebooks stay behind", file=sys.stderr
        )
    notebooks = {name: path for name, path in notebooks.items() if in_named_folder(name)}
    text = _text(notebooks.values())

    def wanted(path: Path) -> bool:
        mention = rf"(?<![\w.-]){re.escape(path.name)}(?![\w-])"
        if path.suffix == ".py":
            if path.with_suffix(".ipynb").exists():  # a twin
                return False
            mention += rf"|^\s*(from|import) (?!lrbook).*\b{re.escape(path.stem)}\b"
        return path.name not in NEVER_HANDED_OUT and bool(re.search(mention, text, re.M))

    named = {name: path for name, path in found.items() if in_named_folder(name) and wanted(path)}
    return notebooks | named


def _text(notebooks: Iterable[Path]) -> str:
    return "\n".join(cell.source for path in notebooks for cell in files.newest(path).cells)


def remembered(folder: Path) -> dict:
    """The folder's list. Without it, whatever is not recognised counts as edited."""
    try:
        stored = json.loads((folder / LIST).read_bytes())
        return {"course": stored["course"], "files": dict(stored["files"])}
    except (OSError, ValueError, KeyError, TypeError):
        return {"course": None, "files": {}}


def hand_out(sources: dict[str, Path], folder: Path, course: Path | None = None) -> list[str]:
    """Put each source in the folder under its name. Return the news, which is also saved there."""
    if files.holds_sources(folder) or (course and folder.resolve() == course.resolve()):
        return []  # an author's own files are opened as they are
    if course and folder.resolve().is_relative_to(course.resolve()):
        raise ValueError(f"{folder} is inside the course; give a folder outside it")
    folder.mkdir(parents=True, exist_ok=True)
    stored, news = remembered(folder), []
    first = {name: [version] for name, version in files.PAIRS_HANDED_OUT.items()}
    versions = {name: first.get(name, []) for name in sources} | stored["files"]
    missing = [name for name in sources if not os.path.lexists(folder / name)]
    added = [name for name in missing if not versions[name]] * (len(missing) < len(sources))
    try:
        for name in sources:
            news += _set_aside_if_cut_short(folder / name)
        for half in sorted([*folder.glob("*.ipynb"), *folder.glob("*.py")]):
            news += files.unpair(half.with_suffix(".ipynb"))
        for name, source in sources.items():
            if source.suffix == ".ipynb":
                notebook = files.newest(source)
                content, version = files.unpaired(notebook), files.fingerprint(notebook)
            else:
                version = files.digest(content := source.read_bytes())
            news += _update(folder / name, content, version, versions[name])
            news += [f"{name} is new."] * (name in added)
            versions[name] = [*(old for old in versions[name] if old != version), version]
    finally:  # what was done before a disk filled is still worth recording
        listed = {"course": course and str(course), "files": versions}
        if listed != stored:
            write(folder / LIST, json.dumps(listed, indent=1).encode())
        tell(folder, news)
    return news


def tell(folder: Path, news: list[str]) -> None:
    """Put any news at the top of a file in the folder, since a hub's students see no terminal."""
    if news:
        earlier = (folder / NEWS).read_bytes() if (folder / NEWS).exists() else b""
        latest = "\n".join([f"On {date.today()} this folder was updated.", "", *news, "", ""])
        write(folder / NEWS, latest.encode() + earlier)


def _update(path: Path, content: bytes, version: str, given: list[str]) -> list[str]:
    """Write `content` at the first name that holds none of the student's work."""
    for place in chain([path], files.beside(path, "new")):
        found = _version(place)
        if found == version or (place != path and given[-1:] == [version]):
            return []  # it is there, or it was put beside their work once already
        if found in given or not os.path.lexists(place):
            break
    write(place, content)
    if place != path:
        return [f"{path.name} has your work, and is as you left it. {place.name} is the new one."]
    return [f"{path.name} was replaced by the new one. You had not edited it."] if found else []


def _version(path: Path) -> str | None:
    """A file's fingerprint, or None if it is missing, a link or unreadable."""
    try:
        if path.is_symlink():
            return None
        if path.suffix == ".ipynb":
            return files.fingerprint(files.read(path))
        return files.digest(path.read_bytes())
    except (OSError, ValueError):
        return None


def _set_aside_if_cut_short(path: Path) -> list[str]:
    """A notebook that starts as one and cannot be read gives up its name to a whole one."""
    if path.suffix != ".ipynb" or not path.is_file() or path.is_symlink():
        return []
    content = path.read_bytes().strip()
    if content[:1] not in (b"", b"{"):
        return []
    with suppress(ValueError):
        json.loads(content)
        return []
    damaged = path.rename(files.unused(path.with_suffix(".txt"), "damaged"))
    return [f"{path.name} could not be read, and was replaced. Its text is in {damaged.name}."]
