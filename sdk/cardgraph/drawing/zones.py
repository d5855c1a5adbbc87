"""Finds the machine-readable zones, parsed or not, and what of them gives a field away."""

from __future__ import annotations

import re
from collections.abc import Collection

from cardgraph._core import Check
from cardgraph.drawing.quads import Quad, enclosing
from cardgraph.drawing.survey import Line, Range, Survey

_UNCHECKED = ("surname", "given_names", "full_name", "sex", "nationality")
_CHECKED = ("date_of_birth", "date_of_expiry", "document_number", "personal_number")
# ICAO 9303: the count of rows for each length of row.
_ROWS = {30: 3, 36: 2, 44: 2}
_FILLERS = re.compile(r"[<«‹＜≪]")
# What is left of a row whose fillers were read as letters, or that has none.
_RUN = re.compile(r"[A-Z0-9]{24}|[KC]{5}|[kc]{5}")
_WIDEST_GAP = 2.0  # between rows, in their heights


class Zone:
    def __init__(self, survey: Survey, lines: list[int]) -> None:
        self.lines = lines
        self._survey = survey
        self._rows = [survey.lines[index] for index in lines]
        self.page = self._rows[0].page

    def columns_of(self, names: Collection[str], checks: list[Check]) -> list[Range] | None:
        """The fields and their check digits. None when only the whole zone is sure to hide them."""
        columns: list[Range] = []
        for name in filter((_UNCHECKED + _CHECKED).__contains__, names):
            read = [at for at in self._survey.read_from("mrz", name) if at.line in self.lines]
            if not read or not self.is_regular(checks):
                return None
            columns += [self._with_check_digit(at) if name in _CHECKED else at for at in read]
            if name in _CHECKED:
                # The composite check digit ends the second row of every format.
                length = len(self._rows[1].text)
                columns.append(Range(self.lines[1], length - 1, length))
        return columns

    def is_regular(self, checks: list[Check]) -> bool:
        """Whether each character stands where its place in the text says."""
        length = len(self._rows[0].text)
        fields = self._survey.fields.values()
        return (
            _ROWS.get(length) == len(self._rows)
            and all(row.in_zone and len(row.text) == length for row in self._rows)
            and all(re.fullmatch(r"[A-Z0-9<]+", row.text) for row in self._rows)
            and not any(r.repaired for f in fields for r in f.readings if r.source == "mrz")
            and not any(c.name == "check_digits" and c.status == "failed" for c in checks)
        )

    def area(self) -> Quad:
        """All of it, and the room for rows and fillers that the OCR seems to have missed."""
        survey = self._survey
        pieces = (piece for line in self.lines for piece in survey.pieces(survey.whole(line)))
        quads = [survey.quad(piece) for piece in pieces]
        height = sorted(quad.height for quad in quads)[len(quads) // 2]
        area = enclosing(quads)
        longest = max(len(row.text) for row in self._rows)
        length = min(_ROWS, key=lambda usual: abs(usual - longest))
        rows = sum(len(row.text) > length / 3 for row in self._rows)
        missing_rows, missing_columns = max(_ROWS[length] - rows, 0), max(length - longest, 0)
        return area.grown(
            height * (0.5 + 0.7 * missing_columns), height * (0.25 + 1.6 * missing_rows)
        )

    def _with_check_digit(self, place: Range) -> Range:
        rest = self._survey.lines[place.line].text[place.end :]
        fillers = len(rest) - len(rest.lstrip("<"))
        return place._replace(end=place.end + min(fillers + 1, len(rest)))


def find_zones(survey: Survey) -> list[Zone]:
    groups: list[list[int]] = []
    for index, line in enumerate(survey.lines):
        if not (line.in_zone or _looks_like_row(line.text)):
            continue
        if groups and _follows(line, survey.lines[groups[-1][-1]]):
            groups[-1].append(index)
        else:
            groups.append([index])
    return [Zone(survey, lines) for lines in groups]


def _looks_like_row(text: str) -> bool:
    fillers = len(_FILLERS.findall(text))
    return fillers >= 2 or (fillers == 1 and len(text) >= 20) or bool(_RUN.search(text))


def _follows(line: Line, last: Line) -> bool:
    gap = line.box.top - last.box.bottom
    return line.page == last.page and gap < _WIDEST_GAP * min(line.box.height, last.box.height)
