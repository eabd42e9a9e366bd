"""Take cases from a table: the one path of `read_scores` and the workbench."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from lrbook.data.cells import GAPS, key
from lrbook.data.columns import Labels, Numbers, as_written
from lrbook.data.layout import has_units
from lrbook.data.ledger import Ledger
from lrbook.data.table import SUMMARIES, Body, Table
from lrbook.maths.labels import CODINGS, listed
from lrbook.maths.named import NamedScores, Origin


class Choices(NamedTuple):
    """What the reader says of a table. With no score yet, only the labels are judged."""

    label: Any
    score: Any = None
    positive: Sequence[Any] = ()
    negative: Sequence[Any] = ()
    drop_missing: bool = False
    missing: Sequence[Any] = ()
    counts: Any = None
    order: Sequence[Any] = ()


class Reading(Ledger):
    """One pass over a table. If there are no `problems`, it has `scores`."""

    def __init__(self, table: Table, choices: Choices) -> None:
        super().__init__()
        self.table, self.choices = table, choices
        self.labels: list[str] = []  # the classes found
        self.words: list[str] = []  # the results found, if they are a few words
        self.scores: NamedScores | None = None
        places = self._places()
        cases = None if self.problems else self._cases(places)
        self.start(self.rows[:0].copy())  # at 2 million rows, every array counts
        if cases:
            labels, values, rows, origin = cases
            self.scores = NamedScores(labels, values, rows, self.left_out, origin)

    def _places(self) -> dict[str, int]:
        places: dict[str, int] = {}
        names = {"label": self.choices.label, "score": self.choices.score}
        for role, name in (names | {"count": self.choices.counts}).items():
            if name is None:
                continue
            if len(found := self.table.places(name)) != 1:
                trouble = f"{len(found)} columns have" if found else "no column has"
                known = ", ".join(repr(other[:60]) for other in self.table.names[:40] if other)
                self.complain(f"{role}={name!r}: {trouble} that name. The columns are {known}.")
            elif same := [other for other in places if places[other] == found[0]]:
                self.complain(f"The {same[0]} and the {role} must be two different columns.")
            else:
                places[role] = found[0]
        return places

    def _cases(self, places: dict[str, int]) -> list[Any] | None:
        """The labels, values, row numbers and origin of the cases, if nothing is wrong."""
        body, choices = self.table.read(list(places.values())), self.choices
        if len(body.rows) > self.table.most_rows:
            self.complain(f"The table has over {self.table.most_rows:,.0f} rows, the limit.")
            return None
        self.start(body.rows)
        if not len(body.rows):
            self.complain("The table has a header, and no rows of data under it.", "header")
            return None
        for fault in list(body.faults):
            self.refuse(body.faults.pop(fault), fault, "separator")
        columns = dict(zip(places, body.columns, strict=True))
        named = set(map(key, [*choices.positive, *choices.negative]))
        labels = Labels(columns.pop("label"), {*GAPS, *map(key, choices.missing)} - named)
        numbers = {
            role: Numbers(column, choices.missing, choices.order if role == "score" else ())
            for role, column in columns.items()
        }
        self._pass_over(body, labels, numbers.get("score"), named)
        if "score" in numbers:
            self.words = numbers["score"].vocabulary(self.open, choices.missing)
        keys = self._classes_and_gaps(labels, numbers)
        positive = labels.rows(keys)
        for role, each in numbers.items():
            for texts, what, cure in each.settle(self.open.copy(), self.table.separator):
                cure = cure if role == "score" else ""
                self.refuse(texts[each.column.codes], what, cure, each.column)
        counts = self._counts(numbers["count"]) if "count" in numbers else None
        if self.problems or "score" not in numbers:
            return None
        score = numbers["score"]
        cases: list[Any] = [each[self.open] for each in (positive, score.column.codes, body.rows)]
        positive, codes, rows = cases if counts is None else (each.repeat(counts) for each in cases)
        if positive.all() or not positive.any():
            lost = "negative" if positive.any() else "positive"
            self.complain(f"No {lost} case is left, and two classes are needed.")
            return None
        shown = " or ".join(labels.spellings[labels.keys.index(label)] for label in keys)
        names = self.table.file_name, labels.column.name, shown, score.column.name
        written = partial(as_written, score.column, score.values)
        return [positive, score.values[codes], rows, Origin(*names, written)]

    def _pass_over(self, body: Body, labels: Labels, score: Numbers | None, named: set) -> None:
        """Leave out the rows that are no cases: the header again, its units, and totals."""
        table = self.table
        if table.header and score:
            again = labels.rows([key(labels.column.name)]) & score.names()
            self.leave_out(again, "the header again")

        def classless(at: int) -> bool:
            """Whether a row has no label, or one that no other row has and no choice names."""
            place = labels.of[at]
            if not place:
                return True
            return labels.keys[place] not in named and (labels.of == place).sum() == 1

        units = table.header and has_units(table.head.get(body.rows[0], [])) and classless(0)
        if units and (not score or score.words()[0] or score.gaps()[0]):
            self.leave_out(body.rows == body.rows[0], "units")
        if 0 < len(body.summaries) <= 10:  # more, and the word is one of a column's values
            # A total's label can pass for a class, but the word cannot pass for an id.
            firsts = [cells[0] for row, cells in table.head.items() if row >= body.rows[0]]
            firsts = [first for first in firsts if first not in SUMMARIES]
            ids = len(set(firsts)) == len(firsts) and all(re.search(r"\d", f) for f in firsts)
            found = body.summaries.items()
            totals = [at for at, first in found if classless(at) or ids and first in SUMMARIES]
            self.leave_out(np.isin(body.rows, body.rows[totals]), "a total or a mean")

    def _classes_and_gaps(self, labels: Labels, numbers: dict[str, Numbers]) -> list[Any]:
        """The positive labels. A gap does not matter in a row of neither class."""
        gaps = {"label": labels.of == 0} | {role: each.gaps() for role, each in numbers.items()}
        complete = self.open
        if self.choices.drop_missing:
            complete = complete & ~np.any(list(gaps.values()), axis=0)
        found = {labels.keys[place]: labels.spellings[place] for place in labels.among(self.open)}
        self.labels = list(found.values())
        positive = self._classes(labels, found, [labels.keys[at] for at in labels.among(complete)])
        for role, rows in gaps.items():
            column = (numbers.get(role) or labels).column
            if self.open.any() and rows[self.open].all():
                how = "If it holds formulas, open the file in a spreadsheet program and save it"
                self.complain(f"Column {column.name!r} is empty. {how}.")
                self.open &= ~rows
            elif self.choices.drop_missing:
                self.leave_out(rows, f"no {role}")
            else:
                self.refuse(rows, f"no {role}", "drop_missing", column)
        return positive

    def _classes(self, labels: Labels, found: dict[Any, str], present: list[Any]) -> list[Any]:
        """The positive labels. If the negative ones are named too, any others are left out."""
        sides = {"positive": self.choices.positive, "negative": self.choices.negative}
        positive, negative = ([*map(key, side)] for side in sides.values())
        column, these = f"Column {labels.column.name!r}", listed(self.labels)
        if not positive and set(present) in CODINGS:
            positive = [label for label in present if label not in negative] if negative else [1]
        rest = [label for label in found if label not in positive + negative]
        others = listed([found[label] for label in rest])
        absent = [f"{s}={label!r}" for s in sides for label in sides[s] if key(label) not in found]
        if labels.too_many or len(found) < 2:
            if labels.too_many or not self.problems:  # a refused row may hold the other class
                self.complain(f"{column} must hold two classes, but has {these}.")
        elif absent:
            self.complain(f"{' and '.join(absent)} never occurs; the labels are {these}.")
        elif set(positive) & set(negative):
            self.complain("A label cannot be both positive and negative.")
        elif not positive and len(present) <= 2:
            self.complain(f"Say which class is positive with positive=, from {these}.", "classes")
        elif not positive:
            how = "Sort them with positive= and negative="
            self.complain(f"{column} must hold two classes, but has {these}. {how}.", "classes")
        elif negative:
            self.leave_out(labels.rows(rest), f"the label {others}")
        elif len(present) > 2:
            how = f"Say which of the rest are negative with negative=, from {others}"
            self.complain(f"{column} must hold two classes, but has {these}. {how}.", "classes")
        return positive

    def _counts(self, count: Numbers) -> Any:
        """How many cases each open row stands for."""
        values, codes = count.values, count.column.codes
        whole = (values >= 0) & (values == np.floor(values))
        self.refuse(~whole[codes], "a count that is not a whole number from 0", "", count.column)
        counts = values[codes[self.open]]
        total, most = counts.sum(dtype=float), self.table.most_rows
        if total > most:
            self.complain(f"The counts come to {total:,.0f} cases; the limit is {most:,.0f}.")
            return None
        return counts.astype(np.int32)
