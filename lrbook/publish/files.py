"""A notebook on disk: its jupytext twin, and whether it was edited."""

import hashlib
import json
import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import jupytext
import nbformat
from jupytext.combine import combine_inputs_with_outputs
from nbformat import NotebookNode

from lrbook.data.disk import write

PAIRING = {
    "formats": "ipynb,py:percent",
    "notebook_metadata_filter": "-jupytext.text_representation.jupytext_version",
}
# Cell metadata that an editor writes as its user runs, folds or merely looks at a cell.
INCIDENTAL = {"collapsed", "scrolled", "jupyter", "jp-MarkdownHeadingCollapsed", "editable"}
INCIDENTAL |= {"trusted", "execution", "ExecuteTime", "vscode", "lines_to_next_cell"}
BLANK: list = [[], {"slide_type": ""}]  # what JupyterLab's property inspector leaves
# Version 0.2.0 gave students pairs, and kept no list. These are their fingerprints.
PAIRS_HANDED_OUT = {
    "00_start.ipynb": "7f2e408bc8d4e24a",
    "01_confusion_matrices.ipynb": "cf4cb78eb345ceb6",
    "02_precision_paradox.ipynb": "217ef6c29c318c66",
    "03_likelihood_ratios.ipynb": "ed6940e6ab6d97f8",
    "04_roc_curves.ipynb": "57f880b59fb21462",
    "05_screening.ipynb": "605752bb61b32ce4",
    "06_roc_from_samples.ipynb": "10100b449e779afc",
    "07_learning_the_ratio.ipynb": "51f518d1dc733dea",
    "08_your_own_data.ipynb": "8d4e8c76c99efe41",
    "glossary.ipynb": "37d69e6c94caa7b9",
}


def read(path: Path) -> NotebookNode:
    """The notebook in an .ipynb file, or in a jupytext script."""
    try:
        return jupytext.read(path)
    except OSError:
        raise
    except Exception as problem:  # the parsers under jupytext share no class of error
        raise ValueError(f"{path.name} is not a notebook") from problem


def newest(path: Path) -> NotebookNode:
    """The notebook in a file or, given either half of a pair, with the cells of the newer half."""
    saved, script = path.with_suffix(".ipynb"), path.with_suffix(".py")
    if path in (saved, script) and saved.exists() and script.exists():
        notebook = read(saved)
        if "formats" in notebook.metadata.get("jupytext", {}):
            is_stale = script.stat().st_mtime_ns > saved.stat().st_mtime_ns
            return combine_inputs_with_outputs(read(script), notebook) if is_stale else notebook
    return read(path)


def fingerprint(notebook: NotebookNode) -> str:
    """A digest that editing changes and running does not. Students' folders store it."""
    cells = []
    for cell in notebook.cells:
        kept = {k: v for k, v in cell.metadata.items() if k not in INCIDENTAL and v not in BLANK}
        if cell.source.strip():  # running the last cell adds an empty one
            cells.append([cell.cell_type, cell.source.strip(), kept, cell.get("attachments", {})])
    return digest(json.dumps(cells, sort_keys=True).encode())


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def unpaired(notebook: NotebookNode) -> bytes:
    """The .ipynb file of a notebook that has no twin, and will not grow one when it is saved."""
    metadata = {key: value for key, value in notebook.metadata.items() if key != "jupytext"}
    return f"{nbformat.writes(nbformat.from_dict({**notebook, 'metadata': metadata}))}\n".encode()


def beside(path: Path, word: str) -> Iterator[Path]:
    """For a.ipynb and "new": a-new.ipynb, a-new2.ipynb and so on."""
    return (path.with_stem(f"{path.stem}-{word}{n if n > 1 else ''}") for n in count(1))


def unused(path: Path, word: str) -> Path:
    """The first of the names beside a file that nothing has."""
    return next(other for other in beside(path, word) if not os.path.lexists(other))


def holds_sources(folder: Path) -> bool:
    """Whether this is where a copy of the book keeps its own pairs."""
    return folder.resolve().name == "notebooks" and (folder.resolve().parent / "_toc.yml").exists()


def unpair(path: Path) -> list[str]:
    """Make one .ipynb of a pair from version 0.2.0, losing neither half's work. Return the news.

    Any other notebook, and any pair with a half that cannot be read, is left as it is.
    """
    script = path.with_suffix(".py")
    if holds_sources(path.parent) or path.is_symlink() or script.is_symlink():
        return []
    try:
        halves = {file: read(file) for file in (path, script) if file.exists()}
    except ValueError:
        return []
    ours = [file for file, half in halves.items() if _paired_by_us(file, half)]
    if not ours:
        return []
    if script in ours and path in halves:
        halves[script] = combine_inputs_with_outputs(halves[script], halves[path])
    # A script that is only the start of its notebook was cut short, and holds nothing of its own.
    if len(halves) == 2 and path in ours:
        whole = jupytext.writes(halves[path], "py:percent")
        if whole.startswith(script.read_text(encoding="utf-8")):
            halves[script], ours = halves[path], [path, script]
    if script not in ours:
        halves.pop(script, None)

    def edited(file: Path) -> bool:
        return fingerprint(halves[file]) not in PAIRS_HANDED_OUT.values()

    # Copying a folder scrambles its dates, so they decide only between two edited halves.
    *others, best = sorted(halves, key=lambda file: (edited(file), file.stat().st_mtime_ns))
    news = []
    for other in filter(edited, others):
        if fingerprint(halves[other]) != fingerprint(halves[best]):
            write(older := unused(path, "older"), unpaired(halves[other]))
            news.append(
                f"{path.name} and {script.name} held different work. "
                f"The newer is in {path.name}, and the older in {older.name}."
            )
    write(path, unpaired(halves[best]))
    if script in ours:
        script.unlink()
    return news


def _paired_by_us(file: Path, notebook: NotebookNode) -> bool:
    is_ours = file.with_suffix(".ipynb").name in PAIRS_HANDED_OUT or any(
        "lrbook" in cell.source for cell in notebook.cells
    )
    return is_ours and PAIRING.items() <= notebook.metadata.get("jupytext", {}).items()
