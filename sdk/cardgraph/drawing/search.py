"""Finds other printings of a value, whatever their case, accents and punctuation, and misread."""

from __future__ import annotations

import operator
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from cardgraph._core import Model, stages

# Glyphs that OCR takes for each other, and the Cyrillic and Greek capitals that look Latin.
_SHAPES = {"0": "oqоο", "1": "ilіιı", "2": "zζ", "5": "s", "8": "bвβ"} | dict(
    zip("acehkmnptxy", "аα с еε нη кκ мμ ν рρ тτ хχ уυ".split(), strict=True)  # noqa: SIM905
)
_SHAPE_OF = {ord(glyph): shape for shape, glyphs in _SHAPES.items() for glyph in glyphs}
_WORD = re.compile(r"[^\W_]+")
_LONGEST_NEEDLE = 24
# In words: "14 de agosto / AUG 1991".
_LONGEST_VALUE = {"date": 6, "country": 3, "sex": 1}


class Needle(NamedTuple):
    keys: str
    errors: int = 0
    whole_word: bool = False


@lru_cache(maxsize=4096)
def _keys_of(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character).casefold()
    plain = "".join(str(unicodedata.digit(c, c)) for c in parts if c.isalnum())
    return plain.translate(_SHAPE_OF)


def fold(text: str) -> str:
    return "".join(map(_keys_of, text))


def needles(kind: str, texts: Iterable[str]) -> set[Needle]:
    """For a value of a field's `kind`, in each of the ways that it was read."""
    found: set[Needle] = set()
    for text in texts:
        words = _WORD.findall(text)
        if kind == "date":
            found.update(_date_needles(text))
        elif kind == "code":
            # A number is often printed again without its series.
            parts = [text, *re.findall(r"\d{6,}", "".join(words))]
            found.update(*map(_needles_of, parts))
        else:
            # Shorter words, such as "de", are in every caption.
            shortest = 3 if kind in ("name", "country") else 4
            parts = [text, *(word for word in words if len(word) >= shortest or _is_wide(word))]
            found.update(*map(_needles_of, parts))
        if kind == "country" and len(fold(text)) == 3:
            found.add(Needle(fold(text)))  # a zone runs its codes into their neighbours
    return found


def _is_wide(text: str) -> bool:
    """Of the scripts that write a name in a character or two, and without spaces."""
    return unicodedata.east_asian_width(text[0]) == "W"


def _needles_of(text: str) -> Iterator[Needle]:
    keys = fold(text)
    if len(keys) >= 5:
        for start in range(0, len(keys), _LONGEST_NEEDLE):
            part = keys[: start + _LONGEST_NEEDLE][-_LONGEST_NEEDLE:]
            yield Needle(part, (len(part) - 1) // 3)
    elif keys:
        yield Needle(keys, len(keys) >= 3, whole_word=True)
        if len(keys) == 4 or _is_wide(text):
            yield Needle(keys)


def _date_needles(text: str) -> Iterator[Needle]:
    # One error also allows for personal numbers that add to the month or the day.
    forms = [fold(text)]
    if iso := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", text):
        long_year, month, day = iso.groups()
        yield Needle(long_year, whole_word=True)  # often printed alone, by the portrait
        for year in (long_year, long_year[2:]):
            forms += [year + month + day, day + month + year, month + day + year]
    yield from (Needle(keys[:_LONGEST_NEEDLE], len(keys) >= 6) for keys in forms if len(keys) >= 4)


class Haystack:
    """The text of one line."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._keys = fold(text)
        self._places = [at for at, character in enumerate(text) for _ in _keys_of(character)]
        self._words = [(*word.span(), fold(word[0])) for word in _WORD.finditer(text)]

    def find(self, needle: Needle) -> Iterator[tuple[int, int, int]]:
        """The start, the end and the count of errors of each printing."""
        if not needle.whole_word:
            for first, last, errors in _matches(needle, self._keys):
                yield self._places[first], self._places[last] + 1, errors
            return
        for start, end, keys in (*self._words, (0, len(self.text), self._keys)):
            if len(keys) == len(needle.keys):
                errors = sum(map(operator.ne, keys, needle.keys))
                if errors <= needle.errors:
                    yield start, end, errors

    def find_meaning(self, model: Model, kind: str, value: str) -> Iterator[tuple[int, int]]:
        """A date, a country or a sex, in any wording that the model reads."""
        if kind not in _LONGEST_VALUE or (kind == "date" and fold(value[2:4]) not in self._keys):
            return
        taken = 0
        for last, (_, end, _) in enumerate(self._words):
            first = max(taken, last + 1 - _LONGEST_VALUE[kind])
            for start, _, _ in reversed(self._words[first : last + 1]):
                if _means(model, kind, self.text[start:end], value):
                    yield start, end
                    taken = last + 1
                    break


def _means(model: Model, kind: str, text: str, value: str) -> bool:
    if kind == "date":  # of any century
        return any(found["date"][2:] == value[2:] for found in stages.read_date(model, text))
    if kind == "country":
        # Most words of two letters are some country's sign.
        readings = stages.read_country(model, text, False) if len(text) > 2 else []
        return any(found["code"] == value for found in readings)
    sex = stages.read_sex(model, text, "")
    return sex is not None and sex[0] == value


def _matches(needle: Needle, keys: str) -> Iterator[tuple[int, int, int]]:
    """Sellers' search: the first and last key of each best match, and its edit distance."""
    wanted, allowed = needle.keys, needle.errors
    # Of one more pieces than there are errors, one is whole.
    size = len(wanted) // (allowed + 1)
    if not any(wanted[i * size : (i + 1) * size] in keys for i in range(allowed + 1)):
        return
    # A cell holds a distance, and the length of the shortest match that has it.
    column = [(row, 0) for row in range(len(wanted) + 1)]
    ends = [column[-1]]
    for key in keys:
        diagonal = column[0]
        for row, expected in enumerate(wanted, start=1):
            above, left = column[row - 1], column[row]
            column[row] = min(
                (diagonal[0] + (key != expected), diagonal[1] + 1),
                (above[0] + 1, above[1]),
                (left[0] + 1, left[1] + 1),
            )
            diagonal = left
        ends.append(column[-1])
    ends.append((len(wanted), 0))
    for end in range(1, len(keys) + 1):
        distance, length = ends[end]
        falls = distance == 0 or distance < ends[end - 1][0]
        if distance <= min(allowed, ends[end + 1][0]) and falls:
            yield end - length, end - 1, distance
