"""Decides what to black out. In doubt it hides more: a leak is a fault, and a wider bar is not."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from cardgraph._core import Check, Model
from cardgraph.drawing.finder import NAME_PARTS, Finder
from cardgraph.drawing.quads import Quad
from cardgraph.drawing.survey import Piece, Range, Survey
from cardgraph.drawing.zones import find_zones

# The text on either side of a value may be set this much smaller than the value, as captions are.
_SMALLER_TYPE = 0.55
_NARROW = frozenset(" .,:;'!|/()-Iijlrtf")
# In heights of text: boxes are often tight, and leave out accents and descenders.
_MARGIN_ALONG, _MARGIN_ACROSS = 0.35, 0.15
# In columns: a row's box is padded, and perspective shifts its middle.
_MARGIN_IN_ZONE = 1.0


@dataclass
class Cover:
    """What to black out on one page."""

    areas: list[Quad] = field(default_factory=list)
    hidden: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))  # by segment

    def hide(self, piece: Piece) -> None:
        self.hidden[piece.segment].update(range(piece.start, piece.end))


def plan_covers(
    survey: Survey, checks: list[Check], model: Model, names: Collection[str]
) -> list[Cover]:
    covers = [Cover() for _ in survey.pages]
    if not names:
        return covers
    names = _with_related(survey, set(names))
    found: dict[int, list[Range]] = defaultdict(list)
    for place in Finder(survey, model, names).places():
        found[place.line].append(place)
    sure_pages = _pages_surely_upright(survey)

    for zone in find_zones(survey):
        cover = covers[zone.page]
        columns = zone.columns_of(names, checks)
        others = [place for line in zone.lines for place in found.pop(line, ())]
        rows = [piece for line in zone.lines for piece in survey.pieces(survey.whole(line))]
        exact = zone.is_regular(checks) and all(_reads_rightwards(survey.quad(p)) for p in rows)
        if columns is None or ((columns or others) and not exact):
            cover.areas.append(zone.area())
            for piece in rows:
                cover.hide(piece)
            continue
        for piece in (piece for place in columns + others for piece in survey.pieces(place)):
            quad = survey.quad(piece)
            column = quad.width / (piece.end - piece.start)
            cover.areas.append(quad.grown(_MARGIN_IN_ZONE * column, _MARGIN_ACROSS * quad.height))
            cover.hide(piece)

    for index, places in found.items():
        line = survey.lines[index]
        for place in _whole_words(line.text, places):
            for piece in survey.pieces(place):
                text, quad, _ = survey.pages[line.page].segments[piece.segment]
                if line.page in sure_pages and _reads_rightwards(quad) and not _has_rtl(text):
                    quad = quad.part(*_widest_extent(text, piece.start, piece.end))
                margins = _MARGIN_ALONG * quad.height, _MARGIN_ACROSS * quad.height
                covers[line.page].areas.append(quad.grown(*margins))
                covers[line.page].hide(piece)
    return covers


def _with_related(survey: Survey, names: set[str]) -> set[str]:
    """An undivided name is hidden whole, since either part may stand anywhere in it."""
    if "full_name" not in survey.kinds:
        return names
    if "full_name" in names:
        return names | {part for part in NAME_PARTS if part in survey.fields}
    missing = any(part in names and part not in survey.fields for part in NAME_PARTS)
    return names | {"full_name"} if missing else names


def _has_rtl(text: str) -> bool:
    return any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)


def _reads_rightwards(quad: Quad) -> bool:
    """On a turned page, boxes do not say at which end their text starts."""
    return quad.along.real > abs(quad.along.imag)


def _pages_surely_upright(survey: Survey) -> set[int]:
    """A page that was taken the wrong way up gives no printed field that is accepted."""
    accepted = (name for name, found in survey.fields.items() if found.accepted)
    places = (place for name in accepted for place in survey.read_from("visual", name))
    return {survey.lines[place.line].page for place in places}


def _whole_words(text: str, places: list[Range]) -> Iterator[Range]:
    marks = [" "] * len(text)
    touched = {at for place in set(places) for at in range(place.start, place.end)}
    for word in re.finditer(r"\S+", text):
        if not touched.isdisjoint(range(*word.span())):
            marks[word.start() : word.end()] = "x" * len(word[0])
    for run in re.finditer(r"x+(?: x+)*", "".join(marks)):
        yield Range(places[0].line, *run.span())


def _widest_extent(text: str, start: int, end: int) -> tuple[float, float]:
    """The fractions of a box within which these characters lie, in any likely type."""
    # The spaces beside a value go with it: one may stand for a wide gap between columns.
    before, value, after = text[:start].rstrip(), text[start:end], text[end:].lstrip()
    first, own, last = map(_width, (before, value, after))
    gaps = 3 * (bool(before) + bool(after))
    small_first, small_last = first * _SMALLER_TYPE, last * _SMALLER_TYPE
    return (
        small_first / (small_first + own + gaps + last),
        1 - small_last / (first + own + gaps + small_last),
    )


def _width(text: str) -> float:
    """In capitals."""

    def of(character: str) -> float:
        if unicodedata.combining(character):
            return 0
        if character in "MWmw" or unicodedata.east_asian_width(character) in "WF":
            return 1.4
        return 0.45 if character in _NARROW else 1 if character.isupper() else 0.85

    return max(sum(map(of, text)), 0.01 if text else 0)
