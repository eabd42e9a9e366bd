"""Scores that know which table they came from, so that every result can say so."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from lrbook.maths.pairing import distinct
from lrbook.maths.scores import Scores


class Origin(NamedTuple):
    """The names of a file, its label and score columns and its positive labels."""

    file: str = ""
    label: str = ""
    positive: str = ""
    score: str = ""
    written: Callable[[Any], str] = str  # a score as its column writes it
    negated: bool = False

    def rule(self, threshold: float) -> str:
        """What a threshold flags, in the column's own terms."""
        if self.negated:
            return f"scores of at most {self.written(0 - threshold)}"
        return f"scores of at least {self.written(threshold)}"


class NamedScores(Scores):
    """What `read_scores` gives."""

    def __init__(self, labels: Any, values: Any, rows: Any, left_out: int, origin: Origin) -> None:
        super().__init__(labels, values, left_out=left_out)
        self.rows, self.origin = rows, origin

    def _kept(self, values: Any) -> Any:
        return values  # they were made for these scores, and a copy could take 16 MB

    def negated(self) -> "NamedScores":
        origin = self.origin._replace(negated=not self.origin.negated)
        return NamedScores(self.is_positive, 0 - self.values, self.rows, self.left_out, origin)

    def paired(self, other: Any) -> tuple[Any, Any]:
        pair = super().paired(other)
        if pair[0] is self or not isinstance(other, NamedScores):
            return pair
        mine, theirs = np.asarray(self.rows), np.asarray(other.rows)
        rows = np.sort(mine[np.isin(mine, theirs)])
        return self._narrowed(pair[0], rows), other._narrowed(pair[1], rows)

    def _narrowed(self, part: Scores, rows: Any) -> "NamedScores":
        """A part of these scores, from these rows. The other rows count as left out."""
        left_out = self.left_out + distinct(np.asarray(self.rows)) - distinct(rows)
        return NamedScores(part.is_positive, part.values, rows, left_out, self.origin)
