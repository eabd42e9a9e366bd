"""Chapter 8's explorer: a table goes in, and a threshold, a figure and their code come out."""

import contextlib
import gc
import json
from collections.abc import Callable
from html import escape
from pathlib import Path, PureWindowsPath
from typing import Any

from lrbook.data import datasets
from lrbook.data.files import MAX_MEGABYTES, TEXT, WORKBOOKS, File, open_bytes, open_path
from lrbook.exercises.text import button
from lrbook.figures.reports import Rates, report_scene, rows_left_out
from lrbook.figures.scene import Bundle
from lrbook.ui import uploads
from lrbook.ui.explorer import ExplorerModel
from lrbook.ui.form import menus_html, rows_html
from lrbook.ui.host import figure_file
from lrbook.ui.menus import Menus
from lrbook.ui.model import Event, Model, Reply

EXAMPLE = "breast_cancer.csv"
EXAMPLE_SOURCE = f"breast_cancer_csv(), name={EXAMPLE!r}"


class Result(ExplorerModel):
    """The figure of one choice of columns, over its matrix, its rates and its code."""

    def __init__(self, menus: Menus, source: str, **sliders: Any) -> None:
        self.scores, self.other = menus.scores[0], next(iter(menus.scores[1:]), None)
        self._rates, self._reading = Rates(self.scores), menus.code(source)
        self._example = source == EXAMPLE_SOURCE
        super().__init__(report_scene(self.scores, other=self.other), **sliders)

    def below(self, values: dict[str, Any]) -> str:
        matrix = self.scores.matrix_at(self.scores.best_threshold(**values))
        counts = matrix._repr_mimebundle_()["text/html"].replace(">Counts<", ">In your table<")
        return (
            f'<div class="lr-details">{counts}{self._rates.table(**values).html()}'
            f'<pre class="lr-code">{escape(self.code(values))}</pre></div>'
        )

    def code(self, values: dict[str, Any]) -> str:
        """A few lines that give the same threshold, matrix, rates and figure."""
        settings = ", ".join(f"{name}={value!r}" for name, value in values.items())
        example = "from lrbook.data.datasets import breast_cancer_csv\n" * self._example
        return (
            f"import lrbook as lr\n{example}from lrbook.figures.reports import Rates, report\n\n"
            f"{self._reading}\n"
            f"print(scores)  # {rows_left_out(self.scores.left_out)}\n"
            f"threshold = scores.best_threshold({settings})\n"
            'print(f"Flag {scores.origin.rule(threshold)}: {scores.matrix_at(threshold)}")\n'
            f"print(Rates(scores).table({settings}))\n"
            f"report(scores, {settings}{', other=other' * bool(self.other)})"
        )


class Workbench(Model):
    """A file and its menus, above an explorer that is made anew after each choice."""

    css, label = "lr-workbench", "Your data"
    _kept: Path | None  # the copy of an upload, once it has a result

    def __init__(
        self, path: str | Path | None, sliders: Callable[..., dict[str, Any]], **opening: float
    ) -> None:
        self._sliders = lambda: sliders(**opening)
        self._settings = {n: s.check(n, s.value) for n, s in self._sliders().items()}
        self._earlier = uploads.latest()
        if path is None:
            self.do_example(Event())
        else:
            self._open(lambda: open_path(path), lambda: repr(Path(path).as_posix()))

    def controls(self) -> dict[str, Any]:
        return self.explorer.values if self.explorer else self._settings

    def set(self, **values: Any) -> None:
        if self.explorer:
            self.explorer.set(**values)
        else:
            self._settings |= {n: self._sliders()[n].check(n, values[n]) for n in values}
        self.changed()

    def handle(self, message: dict[str, Any], data: bytes | None = None) -> Reply:
        reply = super().handle(message, data)
        if self._kept and self.menus and self.explorer and message["do"] != "ahead":
            choices = {"menus": self.menus.made(), "sliders": self.explorer.values}
            uploads.keep_choices(self._kept, choices)
        return reply

    def do_reopen(self, event: Event) -> None:
        """Go back to an earlier upload, as it was left."""
        path = self._earlier[int(event.value)]
        choices = uploads.choices_for(path)
        self._open(lambda: open_path(path), lambda: repr(path.as_posix()))
        self._kept = path
        if self.menus and choices:
            self._clear()
            self.set(**choices["sliders"])
            self.menus.make_again(**choices["menus"])
            self._show(self.menus)

    def do_example(self, _: Event) -> None:
        """Load the breast cancer data, with its columns chosen."""
        choices = {"label": "diagnosis", "positive": "malignant", "score": "mean radius"}
        data = datasets.breast_cancer_csv()
        self._open(lambda: open_bytes(data, EXAMPLE), lambda: EXAMPLE_SOURCE, **choices)

    def do_upload(self, event: Event) -> None:
        """Open the reader's file. A copy is kept only once there is code that needs it."""
        name, data = PureWindowsPath(event.value).name, event.data

        def file() -> File:
            if data is None:
                raise ValueError(f"{name} is over the limit of {MAX_MEGABYTES} MB.")
            return open_bytes(data, name)

        def source() -> str:
            path = Path(name)  # where nothing can be written, the reader must put it in place
            with contextlib.suppress(OSError):
                path = self._kept = uploads.keep(uploads.FOLDER / name, data or b"")
            return repr(path.as_posix()) + f", {name=}" * (path.name != name)

        self._open(file, source)

    def do_choose(self, event: Event) -> None:
        """Take a choice from a menu."""
        self._choose(*json.loads(event.value))

    def do_drop(self, event: Event) -> None:
        """Leave out rows with gaps, or stop doing so."""
        self._choose("drop", bool(event.get("drop")))

    def do_missing(self, event: Event) -> None:
        """Take the codes that stand for a gap."""
        self._choose("missing", event.value)

    def do_save(self, _: Event) -> Reply:
        """Download the figure, and write it beside the notebook."""
        assert self.explorer
        file = figure_file(self.explorer.scene, self.explorer.values)
        with contextlib.suppress(OSError):
            uploads.keep(Path(file.download), file.data)
        return file

    def parts(self) -> list[str]:
        earlier = "".join(
            button("reopen", f"Reopen {path.name}", str(n))
            for n, path in enumerate(self._earlier)
            if path != self._kept
        )
        buttons = (
            '<div class="lr-buttons"><label class="lr-button">Upload a table'
            f'<input type="file" accept="{",".join(TEXT + WORKBOOKS)}" data-do="upload" '
            f'data-limit="{MAX_MEGABYTES * 1e6}"></label>'
            f"{earlier}{button('example', 'Use the example')}"
            f'<button type="button" data-do="save"{" disabled" * (not self.explorer)}>'
            "Save the figure</button></div>"
        )
        return [buttons, *self._form, *(self.explorer.parts() if self.explorer else [])]

    def still(self) -> Bundle:
        if self.explorer:
            return self.explorer.still()
        return {"text/plain": "Choose Run ▸ Run All Cells, and then the columns of your table."}, {}

    def _open(self, file: Callable[[], File], source: Callable[[], str], **choices: str) -> None:
        """Start afresh. A file that is refused leaves nothing of the last on the page."""
        self.menus: Menus | None = None
        self._kept = None
        self._clear()
        self._source = source
        try:
            self.menus = Menus(file())
        except (ValueError, OSError) as problem:
            self._source = str
            self._form = ["", "", f'<div class="lr-said lr-problem">{escape(str(problem))}</div>']
            return
        for name, value in choices.items():
            self.menus.choose(name, value)
        self._show(self.menus)

    def _choose(self, *choice: Any) -> None:
        if self.menus:
            self._clear()
            self.menus.choose(*choice)
            self._show(self.menus)

    def _clear(self) -> None:
        """Drop the result. Its scene holds the scores in a cycle, so many must be collected."""
        large = isinstance(self.explorer, Result) and len(self.explorer.scores.values) > 100_000
        self._settings, self.explorer = self.controls(), None
        if large:
            gc.collect()

    def _show(self, menus: Menus) -> None:
        if menus.scores:
            self.explorer = Result(menus, self._source(), **self._sliders())
            self.explorer.set(**self._settings)  # so that Reset still goes to the opening values
        status = f'<div class="lr-said lr-status">{escape(_status(menus))}</div>'
        self._form = [rows_html(menus), menus_html(menus), status]


def _status(menus: Menus) -> str:
    """What is still to be chosen, or what the result rests on."""
    if menus.wanted:
        return f"{menus.file.name} is open. Now choose the {' and the '.join(menus.wanted)}."
    if not menus.scores:
        return f"{menus.file.name} has no result yet."
    scores, origin = menus.scores[0], menus.scores[0].origin
    names = " and ".join(each.origin.score for each in menus.scores)
    status = (
        f"{origin.file}: {len(scores.values):,} cases scored by {names}, "
        f"{len(scores.positives):,} with {origin.label} = {origin.positive}; "
        f"{rows_left_out(scores.left_out)}{': ' * bool(menus.notes)}{', '.join(menus.notes)}."
    )
    for each in menus.scores:
        if each.auroc() < 0.5:
            status += (
                f" The AUROC of {each.origin.score} is below ½: is the label or direction reversed?"
            )
    return status
