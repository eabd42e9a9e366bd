"""Judge a score from a sample of labelled cases.

Nearly everything comes from one table, made by sorting: for each distinct score, from the
highest down, how many positives and how many negatives score at least that.
"""

from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrbook.maths import delong, pairing
from lrbook.maths.bayes import BinaryTest, expected_cost, first_cheapest, posterior
from lrbook.maths.checks import Array, Numbers, number, numbers, plain, ratio, slack
from lrbook.maths.confusion import ConfusionMatrix
from lrbook.maths.intervals import Interval, reach
from lrbook.maths.labels import column, positive_cases, same_length
from lrbook.maths.roc import Roc
from lrbook.notation import words

COUNT = np.int64  # in a browser NumPy's own integers have 32 bits, too few to count pairs


class PrecisionRecall(NamedTuple):
    """Precision and recall (the detection rate) at each distinct score, highest first."""

    precision: Array
    recall: Array
    threshold: Array


class Scores:
    """Labelled cases, each with a score that is higher when it is more likely positive."""

    def __init__(
        self,
        labels: ArrayLike,
        values: ArrayLike,
        positive: Any = None,
        *,
        rows: ArrayLike | None = None,
        left_out: int = 0,
    ) -> None:
        self._index = pairing.shared_index(labels=labels, values=values)
        self.is_positive = positive_cases("labels", labels, positive)
        self.values = self._kept(values)
        same_length(labels=self.is_positive, values=self.values)
        self.rows, self.left_out = None if rows is None else column("rows", rows).copy(), left_out
        if self.rows is not None:
            same_length(labels=self.is_positive, rows=self.rows)
        self.positives = self.values.compress(self.is_positive)
        self.negatives = self.values.compress(~self.is_positive)
        self.positives.sort()
        self.negatives.sort()

    def _kept(self, values: ArrayLike) -> NDArray[Any]:
        return _numeric(values)

    @property
    def prior(self) -> float:
        """The share of this sample that is positive."""
        return len(self.positives) / len(self.values)

    def negated(self) -> "Scores":
        """The same cases, for a score that is lower when a case is more likely positive."""
        values = self.values
        if values.dtype.kind in "iu":  # −(−128) does not fit in a byte
            if max(-int(values.min()), int(values.max())) >= 2**63:
                raise ValueError("values must be under 2⁶³ in size to be negated")
            values = values.astype(np.int64)
        scores = Scores(self.is_positive, 0 - values, rows=self.rows, left_out=self.left_out)
        scores._index = self._index
        return scores

    def roc(self) -> Roc:
        """The staircase, with a point for each distinct score. Tied classes make a diagonal."""
        cuts, tp, fp = self._table
        return Roc(fp / fp[-1], tp / tp[-1], np.concatenate([[np.inf], cuts]))

    def auroc(self) -> float:
        """The share of (positive, negative) pairs in the right order, a tie counting half."""
        below = self.negatives.searchsorted(self.positives)
        tied = self.negatives.take(below, mode="clip") == self.positives
        ties = self.negatives.searchsorted(self.positives[tied], side="right") - below[tied]
        wins, draws = (int(pairs.sum(dtype=COUNT)) for pairs in (below, ties))
        return (wins + draws / 2) / (len(self.positives) * len(self.negatives))

    def auroc_standard_error(self) -> float:
        """DeLong's standard error. It is NaN if a class has only one case."""
        _, tp, fp = self._table
        of_positives, of_negatives = self._placements()
        return delong.standard_error((of_positives, np.diff(tp)), (of_negatives, np.diff(fp)))

    def auroc_interval(self, level: float = 0.95) -> Interval:
        """A confidence interval for the AUROC, which stays inside [0, 1]."""
        fewest = min(len(self.positives), len(self.negatives))
        return delong.interval(self.auroc(), self.auroc_standard_error(), fewest, reach(level))

    def compare(self, other: Self) -> delong.Comparison:
        """DeLong's paired, two-sided test against another score, on the cases that have both."""
        first, second = self.paired(other)
        gaps = first._case_placements() - second._case_placements()
        classes = [gaps.compress(chosen) for chosen in (first.is_positive, ~first.is_positive)]
        error = delong.standard_error(*((gap, np.ones(len(gap))) for gap in classes))
        difference = first.auroc() - second.auroc()
        return delong.Comparison(difference, error, len(gaps), min(map(len, classes)))

    def paired(self, other: Self) -> tuple["Scores", "Scores"]:
        """Both scores on the cases that have both: by row, else by pandas index, else in order."""
        if not isinstance(other, Scores):
            raise ValueError(f"{pairing.UNPAIRED}, not {type(other).__name__}")
        indexed = self._index is not None and other._index is not None
        alike = np.array_equal(self.is_positive, other.is_positive)
        if self.rows is not None and other.rows is not None:
            if alike and np.array_equal(self.rows, other.rows):
                return self, other
            mine, theirs = pairing.by_row((self.rows, other.rows), (self.left_out, other.left_out))
        elif self.left_out or other.left_out:
            raise ValueError(f"{pairing.UNPAIRED}, but one left rows out and one has no rows=")
        elif indexed and not self._index.equals(other._index):
            mine, theirs = pairing.by_index(self._index, other._index)
        elif alike:
            return self, other
        else:
            raise ValueError(f"{pairing.UNPAIRED}, in the same order")
        labels = self.is_positive[mine]
        if not np.array_equal(labels, other.is_positive[theirs]):
            raise ValueError(f"{pairing.UNPAIRED}, but a row is positive in only one of them")
        if labels.all() or not labels.any():
            raise ValueError(f"the {len(labels):,} cases with both scores do not hold two classes")
        return Scores(labels, self.values[mine]), Scores(labels, other.values[theirs])

    def precision_recall(self, prior: float | None = None) -> PrecisionRecall:
        """The precision–recall curve, at this sample's prior unless another is given."""
        cuts, tp, fp = self._table
        tp, fp = tp[1:], fp[1:]
        recall = tp / tp[-1]
        if prior is None:
            return PrecisionRecall(tp / (tp + fp), recall, cuts.astype(float))
        precision = posterior(number("prior", prior, 0, 1), recall, fp / fp[-1])
        return PrecisionRecall(precision, recall, cuts.astype(float))

    def average_precision(self, prior: float | None = None) -> float:
        """Precision averaged over the positives, each at its own score. It is not a trapezoid."""
        precision, recall, _ = self.precision_recall(prior)
        gain = np.diff(recall, prepend=0)
        return float(np.sum(precision * gain, where=gain > 0))

    def matrix_at(self, threshold: float) -> ConfusionMatrix:
        """The counts when every score of at least `threshold` is flagged."""
        number("threshold", threshold)
        tp, fp = self._flagged(threshold)
        return ConfusionMatrix(
            tp=tp, fn=len(self.positives) - tp, fp=fp, tn=len(self.negatives) - fp
        )

    def test_at(self, threshold: float) -> BinaryTest:
        """The same classifier as a DR and a FAR, ready for another prior."""
        matrix = self.matrix_at(threshold)
        return BinaryTest(matrix.detection_rate, matrix.false_alarm_rate)

    def best_threshold(
        self, prior: float | None = None, false_alarm_cost: float = 1, miss_cost: float = 1
    ) -> float:
        """The score from which flagging costs least: the highest if several tie, ∞ for no flags."""
        cuts, tp, fp = self._table
        corners, prior = self._corners, self.prior if prior is None else number("prior", prior)
        costs = expected_cost(
            tp[corners] / tp[-1], fp[corners] / fp[-1], prior, false_alarm_cost, miss_cost
        )
        best = corners[first_cheapest(costs)]
        return cuts[best - 1].item() if best else np.inf

    def net_benefit(self, cutoff: ArrayLike) -> Numbers:
        """TP/n − (FP/n)·c/(1 − c), flagging probabilities of at least c. Cut-offs may be arrays."""
        low = min(self.positives[0], self.negatives[0])
        high = max(self.positives[-1], self.negatives[-1])
        if low < 0 or high > 1:
            raise ValueError(
                f"net benefit needs probabilities, but the values run from {low:g} to {high:g}"
            )
        c = numbers("cutoff", cutoff, 0, 1)
        tp, fp = self._flagged(c * (1 - slack(cutoff)))  # a grid's 0.30000000000000004 means 0.3
        return plain((tp - fp * np.where(c < 1, ratio(c, 1 - c), np.nan)) / len(self.values))

    def __repr__(self) -> str:
        left_out = f" ({words.plural(self.left_out, 'row')} left out)" if self.left_out else ""
        return (
            f"Scores of {len(self.positives):,} positives and {len(self.negatives):,} negatives, "
            f"with AUROC {words.figure(self.auroc(), 4)}{left_out}"
        )

    @cached_property
    def _table(self) -> tuple[NDArray[Any], NDArray[np.int64], NDArray[np.int64]]:
        """The distinct scores, and TP and FP at each. The counts start with a 0, for no flags."""
        both = np.concatenate([self.negatives, self.positives])
        order = both.argsort(kind="stable")[::-1]  # merging two sorted runs takes linear time
        ranked = both[order]
        last_of_its_score = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], True))
        tp = np.cumsum(order >= len(self.negatives), dtype=COUNT)[last_of_its_score]
        fp = last_of_its_score + 1 - tp
        return ranked[last_of_its_score], np.concatenate([[0], tp]), np.concatenate([[0], fp])

    @cached_property
    def _corners(self) -> NDArray[np.int64]:
        """Rows of the table that include every one where a line of equal cost can touch the ROC.

        A point at which the curve does not turn right is never the first of the cheapest. Dropping
        those exposes more, so this repeats for as long as it pays.
        """
        cuts, tp, fp = self._table
        start = int(cuts[0] == np.inf)  # no threshold lets a score of ∞ pass
        rows, tp, fp = np.arange(start, len(tp)), tp[start:], fp[start:]
        while len(rows) > 2:
            up, across = np.diff(tp), np.diff(fp)
            turns = up[:-1] * across[1:] > up[1:] * across[:-1]
            kept = np.flatnonzero(np.concatenate([[True], turns, [True]]))
            if len(kept) > 0.97 * len(rows):
                break
            rows, tp, fp = rows[kept], tp[kept], fp[kept]
        return rows

    def _flagged(self, threshold: ArrayLike) -> tuple[Numbers, Numbers]:
        """TP and FP. The threshold is rounded as the scores were: a float32 0.7 reaches 0.7."""
        kind = self.values.dtype if self.values.dtype.kind == "f" else None
        with np.errstate(over="ignore"):
            cut = np.asarray(threshold, dtype=kind)
        tp, fp = (
            len(group) - group.searchsorted(cut) for group in (self.positives, self.negatives)
        )
        return tp, fp

    def _placements(self) -> tuple[Array, Array]:
        """At each distinct score: the share of negatives below it, and of positives above it."""
        _, tp, fp = self._table
        return 1 - (fp[1:] + fp[:-1]) / (2 * fp[-1]), (tp[1:] + tp[:-1]) / (2 * tp[-1])

    def _case_placements(self) -> Array:
        """Each case's own placement, in the order given."""
        _, tp, fp = self._table
        row = np.empty(len(self.values), dtype=np.intp)
        row[self.values.argsort()[::-1]] = np.repeat(
            np.arange(len(tp) - 1), np.diff(tp + fp).astype(np.intp)
        )
        of_positives, of_negatives = self._placements()
        return np.where(self.is_positive, of_positives[row], of_negatives[row])


def _numeric(values: ArrayLike) -> NDArray[Any]:
    """A copy of the scores in their own type: large integers would tie if they were made floats."""
    array = column("values", values)
    kind: Any = getattr(values, "dtype", None)
    # An ordered pandas Categorical gives each value its rank, unless numbers already rise with it.
    if getattr(kind, "ordered", False) and not (
        array.dtype.kind in "iuf" and kind.categories.is_monotonic_increasing
    ):
        return kind.categories.get_indexer(array)
    if array.dtype.kind in "iuf":
        return array.copy()
    if array.dtype.kind not in "bO" or any(isinstance(value, str) for value in array):
        raise ValueError(
            f"values must be numbers, but they are or include text or dates: {array[:3]}"
        )
    return numbers("values", array)
