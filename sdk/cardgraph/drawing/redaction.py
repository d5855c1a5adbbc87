"""Decides what to black out. In doubt it hides more: a leak is a fault, and a wider bar is not."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from cardgraph._core import Check, Model
from cardgraph.drawing.quads import Quad, Rect
from cardgraph.drawing.search import Haystack, Needle, needles
from cardgraph.drawing.survey import Line, Piece, Range, Survey
from cardgraph.drawing.zones import find_zones

_NAME_PARTS = ("surname", "given_names")
# Past this many spellings to look for, the search would be slow and the input is no document.
_MOST_NEEDLES = 400
# Signatures, ghost print and scripts that the OCR does not know are read with less confidence.
_DOUBTFUL_OCR = 0.85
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
    for place in _Finder(survey, model, names).places():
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
        return names | {part for part in _NAME_PARTS if part in survey.fields}
    missing = any(part in names and part not in survey.fields for part in _NAME_PARTS)
    return names | {"full_name"} if missing else names


class _Finder:
    """Every place in the text that may show one of the fields."""

    def __init__(self, survey: Survey, model: Model, names: set[str]) -> None:
        self.survey, self.model, self.names = survey, model, names
        self.kinds = {survey.kinds[name] for name in names}
        self.haystacks = [Haystack(line.text) for line in survey.lines]
        self.tagged: dict[int, list[tuple[str, Range]]] = defaultdict(list)
        for name, places in survey.printed.items():
            for place in places:
                self.tagged[place.line].append((name, place))

    def places(self) -> Iterator[Range]:
        survey = self.survey
        sought = {name: self._needles(name) for name in self.names}
        if sum(map(len, sought.values())) > _MOST_NEEDLES:
            yield from map(survey.whole, range(len(survey.lines)))
            return
        for name in self.names:
            yield from survey.printed[name]
            yield from self._printings(name, sought[name])
            if survey.kinds[name] in ("name", "text"):
                yield from self._other_scripts(survey.printed[name])
        if "name" in self.kinds:
            yield from self._other_names()
        yield from filter(self._is_illegible, map(survey.whole, range(len(survey.lines))))

    def _needles(self, name: str) -> set[Needle]:
        texts = {self.survey.text(place) for place in self.survey.printed[name]}
        if found := self.survey.fields.get(name):
            texts |= {found.value, *(text for r in found.readings for text in (r.text, r.value))}
        return needles(self.survey.kinds[name], texts)

    def _printings(self, name: str, sought: set[Needle]) -> Iterator[Range]:
        survey, kind = self.survey, self.survey.kinds[name]
        for index, haystack in enumerate(self.haystacks):
            in_zone = survey.lines[index].in_zone
            for needle in sought:
                # A zone runs its fields together.
                loose = in_zone and kind == "country" and len(needle.keys) == 3
                for start, end, errors in haystack.find(Needle(needle.keys) if loose else needle):
                    place = Range(index, start, end)
                    if kind != "date" or not errors or not self._is_other_date(place):
                        yield place
            if kind == "date" and name in survey.fields and not in_zone:
                for start, end in haystack.find_date(self.model, survey.fields[name].value):
                    yield Range(index, start, end)

    def _is_other_date(self, place: Range) -> bool:
        """The dates of issue and expiry often differ in one digit."""
        fields = self.survey.fields
        return any(
            self.survey.kinds[name] == "date" and name in fields and fields[name].accepted
            for name, other in self.tagged.get(place.line, ())
            if other.start <= place.start and place.end <= other.end
            if other in self.survey.read_from("visual", name)
        )

    def _other_names(self) -> Iterator[Range]:
        """Signatures, whose initials no search finds, and whole names that are spelled otherwise."""
        survey = self.survey
        parts = {name for name, kind in survey.kinds.items() if kind == "name"} & set(survey.fields)
        values = (survey.fields[name].value for name in parts)
        sought = list(needles("name", values))[:_MOST_NEEDLES]
        for index, haystack in enumerate(self.haystacks):
            if self._is_free(index) and any(any(haystack.find(needle)) for needle in sought):
                yield survey.whole(index)
        for place in survey.printed.get("full_name", set()):
            haystack = Haystack(survey.text(place))
            if not any(any(haystack.find(needle)) for needle in sought):
                yield place
        whole = survey.fields.get("full_name")
        if whole and not any(self.survey.printed.get(part) for part in _NAME_PARTS):
            yield from self._other_scripts(survey.printed["full_name"])

    def _other_scripts(self, places: set[Range]) -> Iterator[Range]:
        """What stands beside a value and may be the same again, or the rest of it."""
        lines = self.survey.lines
        for place in places:
            own = lines[place.line]
            for index in range(max(place.line - 8, 0), min(place.line + 9, len(lines))):
                if self._is_free(index) and _may_repeat(lines[index], own):
                    yield self.survey.whole(index)
            # "ИВАНОВ / IVANOV", and the same as a Latin OCR reads it.
            for start, end in ((0, place.start), (place.end, len(own.text))):
                rest = own.text[start:end]
                beside = rest.rstrip()[-1:] if start == 0 else rest.lstrip()[:1]
                if beside in ("/", "(") or _is_foreign(rest):
                    yield Range(place.line, start, end)

    def _is_free(self, index: int) -> bool:
        return index not in self.tagged and not self.survey.lines[index].in_zone

    def _is_illegible(self, place: Range) -> bool:
        text, survey = self.survey.text(place), self.survey
        could_be = ("name" in self.kinds and sum(map(str.isalpha, text)) >= 2) or (
            self.kinds & {"date", "code"} and sum(map(str.isdigit, text)) >= 4
        )
        segments = (survey.pages[p.page].segments[p.segment] for p in survey.pieces(place))
        doubtful = (segment.confidence < _DOUBTFUL_OCR for segment in segments)
        return bool(could_be) and self._is_free(place.line) and all(doubtful)


def _may_repeat(line: Line, value: Line) -> bool:
    if line.page != value.page:
        return False
    a, b = line.box, value.box
    gap = max(a.top - b.bottom, b.top - a.bottom) / max(b.height, 0.1)
    if _is_foreign(line.text):
        # Arabic and Hebrew stand across the card from their Latin twin.
        return gap < (1.5 if _share_columns(a, b) else 0.5)
    # An OCR that lacks the script gives capitals of the same size. Captions are smaller.
    capitals = sum(map(str.isupper, line.text)) > sum(map(str.islower, line.text))
    return gap < 0.8 and _share_columns(a, b) and capitals and a.height / max(b.height, 0.1) > 0.8


def _share_columns(a: Rect, b: Rect) -> bool:
    return a.left < b.right and b.left < a.right


def _is_foreign(text: str) -> bool:
    letters = [c for c in text if c.isalpha()]
    return 2 * sum("LATIN" not in unicodedata.name(c, "") for c in letters) > len(letters)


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
