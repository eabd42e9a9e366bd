"""The reader's choices about one file, what they lead to, and the code that makes the same."""

import re
from collections.abc import Sequence
from typing import Any

from lrbook.data.cells import key
from lrbook.data.files import File
from lrbook.data.ledger import Problem
from lrbook.data.reading import Choices, Reading
from lrbook.data.table import Table
from lrbook.maths.labels import CODINGS
from lrbook.maths.named import NamedScores

MOST_LABELS = 20  # that can be sorted into two classes on the page
COUNT = re.compile(r"(n|counts?|freq|frequency|cases|number)", re.IGNORECASE)
CODE = re.compile(r"-9+|-1000|9{3,}")  # how tables often say "missing"


class Menus:
    """`chosen` holds what the reader has chosen. Only what the table leaves no choice in is added.

    `sides` says which labels are "positive" and "negative", and `ranked` lists worded results.
    """

    def __init__(self, file: File) -> None:
        self.file = file
        self.table: Table | None = None
        self.chosen: dict[str, Any] = (
            {"sheet": next(iter(file.sheets))} if len(file.sheets) == 1 else {}
        )
        self.sides: dict[str, str] = {}
        self.ranked: dict[int, str] = {}
        self.words: list[str] = []
        self._open()
        self._read()

    def choose(self, name: str, value: Any, item: Any = None) -> None:
        """Take a choice, and forget those that rested on the last. `item` is a label or rank."""
        if name == "side":
            self.sides[item] = value
        elif name == "positive":
            self.sides = {label: ("negative", name)[label == value] for label in self.labels}
        elif name == "rank":
            self.ranked = {at: word for at, word in self.ranked.items() if word != value}
            self.ranked[item] = value
            unplaced = [word for word in self.words if word not in self.ranked.values()]
            if len(unplaced) == 1:
                self.ranked[min({*range(len(self.words))} - {*self.ranked})] = unplaced[0]
        else:
            self.chosen[name] = value
        if name in (layout := ["sheet", "separator", "header"]):
            kept = layout[: layout.index(name) + 1]
            self.chosen = {other: self.chosen[other] for other in kept if other in self.chosen}
            self._open()
        if name in (*layout, "label"):
            self.sides = {}
        if name in (*layout, "score", "missing"):
            self.ranked = {}
        if name == "label" and len(self.names) == 2:
            self.chosen["score"], self.ranked = self.names[value == self.names[0]], {}
        if self.chosen.get("other") == self.chosen.get("score"):
            self.chosen.pop("other", None)
        self._read()

    def made(self) -> dict[str, Any]:
        """The choices so far, as JSON can hold them and `make_again` takes them."""
        order = [self.ranked[at] for at in sorted(self.ranked)]
        return {"chosen": self.chosen, "sides": self.sides, "order": order}

    def make_again(self, chosen: dict[str, Any], sides: dict[str, str], order: list[str]) -> None:
        """Take all the choices that led to a result on this file."""
        self.chosen, self.sides = chosen, sides
        self.words, self.ranked = order, dict(enumerate(order))
        self._open()
        self._read()

    def code(self, source: str) -> str:
        """Lines that set `scores`, and `other` for a second score. `source` opens the call."""
        assert self.table
        lines = []
        for variable, (choices, lower) in zip(["scores", "other"], self._used, strict=False):
            options = {n.replace("counts", "count"): v for n, v in choices._asdict().items() if v}
            if len(self.labels) == 2 and not choices.missing:
                del options["negative"]
            for name in {"positive", "negative", "missing"} & options.keys():
                options[name] = options[name][0] if len(options[name]) == 1 else options[name]
            options |= {"header": self.table.header} if self.table.header != 1 else {}
            options |= {"separator": self.table.separator} if "separator" in self.chosen else {}
            options |= {"sheet": self.chosen["sheet"]} if len(self.file.sheets) > 1 else {}
            call = [f"    {source},"]
            for option in (f" {name}={value!r}," for name, value in options.items()):
                call += ["   "] * (len(call[-1] + option) > 80)
                call[-1] += option
            given = "\n".join(["", *call, ""])
            flip = ".negated()  # so that positives score higher"
            lines.append(f"{variable} = lr.read_scores({given}){flip * lower}")
        return "\n".join(lines + ["scores, other = scores.paired(other)"] * (len(lines) - 1))

    def hints(self) -> dict[str, str]:
        """Doubts about a result, by the choice that would settle each."""
        hints = {}
        counts = [n for n in self.names if COUNT.fullmatch(n) and n not in self.chosen.values()]
        if counts and "count" not in self.chosen:
            hints["count"] = (
                f"Each row counts once. Does {counts[0]} say how many cases it stands for?"
            )
        for scores in self.scores:
            ends = (scores.values.min(), scores.values.max())
            for end in (f"{-end if scores.origin.negated else end:g}" for end in ends):
                if CODE.fullmatch(end) and end != "-9":
                    hints["missing"] = f"Is {end} a score, or a code for a missing one?"
        return hints

    def _open(self) -> None:
        self._readings: list[Reading] = []  # those that the last choice needed
        if "sheet" in self.chosen:
            header, separator = self.chosen.get("header", "auto"), self.chosen.get("separator")
            self.table = Table(self.file, self.chosen["sheet"], header, separator)
        self.names = list(dict.fromkeys(filter(None, self.table.names))) if self.table else []

    def _read(self) -> None:
        order = [
            self.ranked[at] for at in sorted(self.ranked) if len(self.ranked) == len(self.words)
        ]
        self.problems: list[Problem] = []
        self.scores: list[NamedScores] = []  # the first, and any second on the same rows
        self.labels: list[str] = []
        self.words = []
        self.notes: list[str] = []
        self._used: list[tuple[Choices, bool]] = []
        chosen = self.chosen.get
        wanted = ["sheet"] if not self.table else [n for n in ("label", "score") if not chosen(n)]
        self.wanted = [name if name == "sheet" else f"{name} column" for name in wanted]
        if not self.table or not chosen("label"):
            return
        needed = [self._choices(chosen(n), o) for n in ("score", "other") for o in (order, [])]
        self._readings = [each for each in self._readings if each.choices in needed]
        first = self._reading(chosen("score"), order)
        self.labels, self.words, readings = first.labels, first.words, [first]
        if self.labels and (gone := self.sides.keys() - set(self.labels)):
            self.sides = {label: side for label, side in self.sides.items() if label not in gone}
            return self._read()
        if not self.sides and set(map(key, self.labels)) in CODINGS:  # as the reading took it
            self.sides = {x: "positive" if key(x) == 1 else "negative" for x in self.labels}
        if chosen("other"):
            readings.append(self._reading(chosen("other"), []))
            if readings[1].words and order:
                readings[1] = self._reading(chosen("other"), order)
        problems = dict.fromkeys(problem for each in readings for problem in each.problems)
        sortable = len(self.labels) <= MOST_LABELS
        self.problems = [p for p in problems if p.cure != "classes" or not sortable]
        if {"positive", "negative"} - {self.sides.get(label) for label in self.labels}:
            several = "positive and negative labels" if len(self.labels) > 2 else "positive label"
            self.wanted[:0] = [several] * (sortable and len(self.labels) > 1)
        elif not problems and not self.wanted:
            self._finish(readings)

    def _reading(self, score: str | None, order: Sequence[str]) -> Reading:
        assert self.table
        choices = self._choices(score, order)
        if not any(each.choices == choices for each in self._readings):
            self._readings.append(Reading(self.table, choices))
        return next(each for each in self._readings if each.choices == choices)

    def _finish(self, readings: list[Reading]) -> None:
        for reading, direction in zip(readings, ["direction", "other_direction"], strict=False):
            assert reading.scores
            lower = self.chosen.get(direction) == "lower"
            self.scores.append(reading.scores.negated() if lower else reading.scores)
            self._used.append((self._choices(reading.choices.score, reading.choices.order), lower))
        self.notes, before = [*readings[0].notes], self.scores[0].left_out
        if len(self.scores) == 2:
            try:
                self.scores = list(self.scores[0].paired(self.scores[1]))
            except ValueError as problem:
                self.scores, self.problems = (
                    [],
                    [Problem(f"The scores cannot be paired: {problem}.")],
                )
            else:
                lost = self.scores[0].left_out - before
                self.notes += [f"{lost:,} with no second score"] * bool(lost)

    def _choices(self, score: str | None, order: Sequence[str]) -> Choices:
        positive, negative = (
            [label for label in self.sides if self.sides[label] == side]
            for side in ("positive", "negative")
        )
        missing = [code.strip() for code in re.split(";|, ", self.chosen.get("missing", ""))]
        drop, count = bool(self.chosen.get("drop")), self.chosen.get("count") or None
        codes = list(filter(None, missing))
        return Choices(self.chosen["label"], score, positive, negative, drop, codes, count, order)
