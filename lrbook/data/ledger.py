"""The account of a table's rows. Each is used, left out for a reason, or refused by its number."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrbook.data.batch import Mask
from lrbook.data.store import Column


class Problem(NamedTuple):
    """What is wrong, and the name of the choice that may cure it."""

    text: str
    cure: str = ""


class Ledger:
    """A row is `open` until it is left out or refused, so none is counted twice."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.notes: list[str] = []  # the rows left out, by reason
        self.left_out = 0
        self.start(np.empty(0, np.int32))

    def start(self, rows: NDArray[np.int32]) -> None:
        """Take these row numbers, all open."""
        self.rows, self.open = rows, np.ones(len(rows), bool)

    def complain(self, text: str, cure: str = "") -> None:
        """Record a problem that belongs to no one row."""
        self.problems.append(Problem(text, cure))

    def leave_out(self, rows: Mask, why: str) -> None:
        """Close some rows, and note which."""
        rows = rows & self.open
        if count := int(rows.sum()):
            first = ", ".join(map(str, self.rows[rows][:5])) + (", …" if count > 5 else "")
            self.notes.append(f"{count:,} with {why} ({'rows' if count > 1 else 'row'} {first})")
            self.left_out += count
            self.open &= ~rows

    def refuse(self, rows: Mask, what: str, cure: str, column: Column | None = None) -> None:
        """Close some bad rows, and say how many there are and which is the first."""
        rows = rows & self.open
        if not rows.any():
            return
        count, at = int(rows.sum()), rows.argmax()
        if column:
            some = "1 row has" if count == 1 else f"{count:,} rows have"
            text = f"In column {column.name!r}, {some} {what}. The first is row {self.rows[at]}"
            if cell := column.text(column.codes[at])[:40]:
                text += f" ({cell!r})"
        else:
            more = f", like {count - 1:,} more" if count > 1 else ""
            text = f"Row {self.rows[at]} has {what}{more}"
        self.complain(f"{text}.", cure)
        self.open &= ~rows
