"""Which case in one column is which case in another."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Positions = tuple[NDArray[np.intp], NDArray[np.intp]]
UNPAIRED = "other must be Scores for the same cases"


def shared_index(**columns: Any) -> Any:
    """The pandas index of two columns, or None if neither has one. Two that differ are refused."""
    indexes: list[Any] = [getattr(values, "index", None) for values in columns.values()]
    indexes = [index for index in indexes if hasattr(index, "equals")]  # a list's is a method
    if len(indexes) == 2 and not indexes[0].equals(indexes[1]):
        first, second = columns
        raise ValueError(
            f"{first} and {second} are pandas Series whose indexes differ. To pair them by label, "
            f"pass {second}.reindex({first}.index); by position, pass {second}.to_numpy()"
        )
    return indexes[0] if indexes else None


def by_row(rows: tuple[Any, Any], left_out: tuple[int, int]) -> Positions:
    """Where the rows that both have lie in each. A row with a count is there once for each case."""
    kept, rows = [], (np.asarray(rows[0]), np.asarray(rows[1]))
    for mine, theirs, excused in zip(rows, rows[::-1], left_out[::-1], strict=True):
        order = np.argsort(mine, kind="stable")
        shared = np.isin(mine[order], theirs)
        if distinct(mine[order[~shared]]) > excused:
            raise ValueError(f"{UNPAIRED}, but one has rows that the other never had or left out")
        kept.append(order[shared])
    if not np.array_equal(rows[0][kept[0]], rows[1][kept[1]]):
        raise ValueError(f"{UNPAIRED}, but a row counts for more cases in one than in the other")
    return kept[0], kept[1]


def distinct(rows: NDArray[Any]) -> int:
    """How many different rows there are, among sorted ones."""
    return int(np.count_nonzero(rows[1:] != rows[:-1])) + bool(len(rows))


def by_index(first: Any, second: Any) -> Positions:
    """Where the labels that two pandas indexes share lie in each."""
    for mine, theirs in (first, second), (second, first):
        # 0, 1, 2, … names the rows of a whole table. On a part of one, it has been renumbered.
        renumbered = np.array_equal(mine, range(len(mine))) and not theirs.isin(mine).all()
        if renumbered or not mine.is_unique:
            raise ValueError(
                f"{UNPAIRED}, but their pandas indexes differ, and one repeats a label or may have "
                "been reset. Make both from one table, after dropping the rows that either lacks"
            )
    places = second.get_indexer(first)
    return np.flatnonzero(places >= 0), places[places >= 0]
