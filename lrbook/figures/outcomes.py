"""Drawings of the four outcomes that many scenes share: the matrix, fractions, a population."""

from collections.abc import Callable, Collection, Mapping

import numpy as np
from numpy.typing import ArrayLike

from lrbook.figures.marks import Label
from lrbook.figures.panel import WIDTH, Panel
from lrbook.figures.style import GREY, INK, NEGATIVE, OUTCOME, PAPER, POSITIVE, SMALL, TEXT, UNLIT
from lrbook.figures.terms import BOOK, Terms, capital, fitted
from lrbook.maths.confusion import ConfusionMatrix
from lrbook.notation import words
from lrbook.notation.colours import ON_OUTCOME
from lrbook.notation.table import Table

CELLS = {"tp": (0, 0), "fp": (1, 0), "fn": (0, 1), "tn": (1, 1)}  # (column, row)
RATES = {"tp": "DR", "fp": "FAR", "fn": "1 − DR", "tn": "1 − FAR"}
IN_A_ROW = ("fn", "tp", "fp", "tn")  # keeps each class together, and the flagged cases too


def draw_cases(panel: Panel, x: ArrayLike, y: ArrayLike, outcome: str, size: float = 12) -> None:
    """Cases of one outcome: circles if positive, squares if negative, strong if flagged."""
    negative = outcome in ("fp", "tn")
    rim = NEGATIVE if negative else POSITIVE
    panel.dots(x, y, OUTCOME[outcome], size - 2 if negative else size, square=negative, rim=rim)


def draw_result(panel: Panel, x: float, y: float, positive: bool) -> None:
    """The dot of a test's result: filled for a positive, hollow for a negative."""
    if positive:
        panel.dots(x, y, INK, 13)
    else:
        panel.dots(x, y, PAPER, 9, rim=GREY)


def draw_formula(
    sheet: Panel, y: float, *parts: str | tuple[str, str], size: float = 17, colour: str = INK
) -> None:
    """Parts joined by equals signs, across a blank panel. A pair is a fraction."""
    rows = [[part] if isinstance(part, str) else list(part) for part in parts]
    rows = [row for part in rows for row in (["="], part)][1:]
    widths = np.array([max(Label(0, 0, t, size=1).width() for t in row) + 0.7 for row in rows])
    size = min(size, round((WIDTH - 24) / widths.sum(), 1))
    edges = WIDTH / 2 + size * (np.append(0, widths.cumsum()) - widths.sum() / 2)
    for row, left, right in zip(rows, edges.tolist(), edges[1:].tolist(), strict=False):
        for text, down in zip(row, (0,) if len(row) == 1 else (-0.85, 0.9), strict=True):
            x, up = sheet.left + (left + right) / 2, sheet.height - y - down * size
            sheet.marks.append(Label(x, up, text, colour, size))
        if len(row) == 2:
            sheet.line([left + 3, right - 3], y, colour, 1.5)


def draw_precision(sheet: Panel, y: float, matrix: ConfusionMatrix, name: str) -> None:
    """The formula for precision, filled in with a matrix's counts."""
    tp, fp = words.count(matrix.tp), words.count(matrix.fp)
    draw_formula(sheet, y, name, (tp, f"{tp} + {fp}"), words.chance(matrix.precision))


class MatrixDrawing:
    """A confusion matrix on a blank panel: labelled once, and filled in for every frame."""

    LEFT, CELL_WIDTH = 112, 154

    def __init__(
        self, panel: Panel, top: float, cell_height: float = 44, terms: Terms = BOOK
    ) -> None:
        self.panel, self.top, self.cell_height, self.terms = panel, top + 22, cell_height, terms
        headings = fitted(terms.columns, self.CELL_WIDTH - 7, 14)
        for index, (name, colour) in enumerate([("positive", POSITIVE), ("negative", NEGATIVE)]):
            x = self.LEFT + (index + 0.5) * self.CELL_WIDTH
            y = self.top + (index + 0.5) * cell_height
            panel.text(x, top + 10, headings[index], colour, 14)
            panel.text(self.LEFT - 8, y - 9, terms.rows, size=14, align="right")
            panel.text(self.LEFT - 8, y + 9, name, size=14, align="right")

    def corners(self, outcome: str) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of an outcome's cell."""
        column, row = CELLS[outcome]
        x, y = self.LEFT + column * self.CELL_WIDTH, self.top + row * self.cell_height
        return x + 2, y + 2, x + self.CELL_WIDTH - 2, y + self.cell_height - 2

    def fill(
        self,
        matrix: ConfusionMatrix,
        lit: Collection[str] = CELLS,
        show: Callable[[float], str] = words.count,
        names: Mapping[str, str] | None = None,
    ) -> None:
        """Write the four numbers. Cells that are not `lit` lose their colour."""
        cells = []
        for outcome in CELLS:
            x0, y0, x1, y1 = self.corners(outcome)
            on = outcome in lit
            self.panel.box(x0, y0, x1, y1, OUTCOME[outcome] if on else UNLIT)
            ink = GREY if not on else ON_OUTCOME[outcome]
            middle, text = (y0 + y1) / 2, show(getattr(matrix, outcome))
            name = names[outcome] if names else outcome.upper()
            self.panel.text(x0 + 8, middle, name, ink, 14, "left")
            size = SMALL if len(text) >= 10 else TEXT if names else 18
            self.panel.text(x1 - 8, middle, text, ink, size, "right", bold=on)
            cells.append(f"{name} {text}")
        self.panel.tables.append(
            Table(
                ["Matrix", *(self.terms.classes or map(capital, self.terms.columns))],
                [f"{capital(self.terms.rows)} positive", *cells[:2]],
                [f"{capital(self.terms.rows)} negative", *cells[2:]],
            )
        )


class PopulationDrawing:
    """A population as 1,000 squares, coloured by outcome, above its confusion matrix."""

    COLUMNS, ROWS, PITCH, LEFT, TOP = 50, 20, 8, 20, 36

    def __init__(self, panel: Panel, population: float, terms: Terms = BOOK) -> None:
        self.panel, self.matrix = panel, MatrixDrawing(panel, top=222, terms=terms)
        xs = self.LEFT + self.PITCH * np.arange(self.COLUMNS + 1)
        ys = self.TOP + self.PITCH * np.arange(self.ROWS + 1)
        self._gaps = [(xs[:, np.newaxis], ys[[0, -1]]), (xs[[0, -1]], ys[:, np.newaxis])]
        each = words.count(population / (self.COLUMNS * self.ROWS))
        panel.text(xs[-1], ys[-1] + 11, f"each square stands for {each}", GREY, SMALL, "right")

    def fill(self, matrix: ConfusionMatrix) -> None:
        """Colour the squares column by column, each outcome's run over the longer ones after it."""
        counts = [getattr(matrix, outcome) for outcome in IN_A_ROW]
        ends = np.cumsum(counts, dtype=float) / matrix.total
        for outcome, end in zip(IN_A_ROW[::-1], ends[::-1], strict=True):
            column, row = divmod(round(end * self.COLUMNS * self.ROWS, 6), self.ROWS)
            x = np.array([0, column + 1, column + 1, column, column, 0])
            y = np.array([0, 0, row, row, self.ROWS, self.ROWS])
            self.panel.fill(self.LEFT + self.PITCH * x, self.TOP + self.PITCH * y, OUTCOME[outcome])
        for x, y in self._gaps:
            self.panel.line(x, y, PAPER, 1)
        self.matrix.fill(matrix)
