"""What one cell says: a word, a gap, or a number as people write it."""

import re
import unicodedata
from functools import lru_cache
from itertools import compress, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

GAPS = {"", "na", "n/a", "n.a.", "nan", "<na>", "null", "\\n", "?", ".", "..", "#n/a", "#null!"}
GAPS |= {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#spill!", "#calc!"}
NO_SCORE = GAPS | {"-", "--", "–", "—", "none", "missing"}  # these can be labels
TRUTH = {"true": 1, "false": 0}
SIGNS = {"−": "-", "’": "'", "≤": "<=", "≥": ">="}

# A cell's form is a sum of these. The first two say that it is a number with that decimal mark.
POINT, COMMA, GAP, PERCENT, UNDER, OVER, OR_EQUAL, WHOLE = (2**bit for bit in range(8))
DIGITS = r"(?:[1-9]\d{0,2}(?:[ ',]\d{3})+|\d+)(?:[.]\d*)?|[.]\d+"
NUMBER = rf"(?:[<>]=? ?)?[-+]?(?:(?:{DIGITS})(?:e[-+]?\d+| ?%)?|inf|infinity)"
MARKS = {
    POINT: re.compile(NUMBER),
    COMMA: re.compile(NUMBER.replace("[.]", ",").replace("[ ',]", "[ '.]")),
}
EITHER = re.compile(rf"(?=[-+<>.,\di])(?:{MARKS[POINT].pattern}|{MARKS[COMMA].pattern})")
ONES = bytes.maketrans(b"23456789", b"11111111")  # 0 stays: 0,123 cannot be thousands


def written(cell: Any) -> str:
    """A cell as a spreadsheet shows it: 3, not 3.0."""
    return repr(cell).removesuffix(".0") if type(cell) is float else str(cell)


def fold(cell: Any) -> str:
    """A cell without its letter case, stray spaces and typographic forms."""
    text = str(cell)
    if not text.isascii():  # raised digits are marked first, or 10⁵ would become 105
        text = unicodedata.normalize("NFKC", re.sub("([¹²³⁰-₉])", r"^\1", text))
        text = _replaced(text, SIGNS)
    return " ".join(text.casefold().split())


def key(label: Any) -> int | str:
    """What all the spellings of one label share: 1, 1.0, +1 and TRUE are the same."""
    text = fold(label)
    whole = re.fullmatch(r"([-+]?\d{1,18})([.,]0*)?", text)
    return int(whole[1]) if whole else TRUTH.get(text, text)


def is_number(cell: str) -> bool:
    """Whether a cell is a number with either decimal mark."""
    return bool(_form(fold(cell)) & (POINT | COMMA))


def read(cells: list[str]) -> tuple[list[str], NDArray[np.uint8], NDArray[np.float64]]:
    """The cells folded, their forms, and their values with a point and with a comma, or NaN.

    They are handled as one text, for speed.
    """
    text = _replaced(fold("\0".join(cells)), {" \0": "\0", "\0 ": "\0"})
    forms = _forms(text)
    digits = _replaced(text, dict.fromkeys("<>=' ", "") | {"%": "e-2", "true": "1", "false": "0"})
    values = np.full((2, len(cells)), np.nan)
    for row, (form, marks) in enumerate([(POINT, {",": ""}), (COMMA, {".": "", ",": "."})]):
        fits = (forms & form) > 0
        numbers = compress(_replaced(digits, marks).split("\0"), fits.tolist())
        values[row, fits] = np.fromiter(map(float, numbers), float)
        if "." not in text and "," not in text:
            values[1] = values[0]  # the two readings are the same
            break
    return text.split("\0"), forms, values


def _forms(text: str) -> NDArray[np.uint8]:
    """With its digits made alike, a column has few distinct forms."""
    shapes = text.encode().translate(ONES).decode().split("\0")
    worth_asking = [*filter(EITHER.fullmatch, set(shapes)), *TRUTH, *NO_SCORE]
    known = {shape: _form(shape) for shape in worth_asking}
    return np.frombuffer(bytes(map(known.get, shapes, repeat(0))), np.uint8)


@lru_cache(20_000)
def _form(text: str) -> int:
    if text in TRUTH:
        return POINT | COMMA | WHOLE
    form = sum(mark for mark, number in MARKS.items() if number.fullmatch(text))
    if not form:
        return GAP if text in NO_SCORE else 0
    signs = {"%": PERCENT, "<": UNDER, ">": OVER, "=": OR_EQUAL}
    form += sum(signs[sign] for sign in signs if sign in text)
    return form + WHOLE if text.lstrip("+-").isdecimal() else form


def _replaced(text: str, changes: dict[str, str]) -> str:
    for old, new in changes.items():
        text = text.replace(old, new)
    return text
