"""Reads documents from `.json` and `.jsonl` files."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from cardgraph.errors import Error, ErrorCode

Document = dict[str, Any]

STANDARD_INPUT = "-"
_LINE_SUFFIXES = (".jsonl", ".ndjson")
_PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")


class Entry(NamedTuple):
    """One document of a file, or why it could not be read."""

    place: str
    content: Document | Error

    def document(self) -> Document:
        if isinstance(self.content, Error):
            raise Error(f"{self.place}: {self.content}", self.content.code)
        return self.content


def _parse(text: str | bytes, by_line: bool) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        where = f"column {error.colno}" if by_line else f"line {error.lineno}, column {error.colno}"
        cause = f"not valid JSON at {where}: {error.msg}"
        if error.msg == "Extra data" and not by_line:
            cause += "; a file of one document a line must be named .jsonl"
    except UnicodeDecodeError as error:
        cause = f"not valid UTF-8 at byte {error.start}; save the file as UTF-8"
    except (RecursionError, ValueError):
        cause = "the JSON is nested too deeply, or has a number that is too long"
    return Error(cause, ErrorCode.INVALID_DOCUMENT)


def _entry(place: str, value: Any) -> Entry:
    if not isinstance(value, dict | Error):
        value = Error('a document must be an object with "pages"', ErrorCode.INVALID_DOCUMENT)
    return Entry(place, value)


def _entries_of_lines(name: str, lines: Iterator[bytes]) -> Iterator[Entry]:
    for number, line in enumerate(lines, start=1):
        if line.strip():
            yield _entry(f"{name}:{number}", _parse(line.rstrip(), by_line=True))


def entries(path: str | PathLike[str]) -> Iterator[Entry]:
    """Goes on past a bad document. JSON Lines are streamed."""
    name = str(path)
    try:
        if name == STANDARD_INPUT:
            yield from _entries_of_lines("standard input", sys.stdin.buffer)
        elif name.lower().endswith(_LINE_SUFFIXES):
            with Path(path).open("rb") as file:
                yield from _entries_of_lines(name, file)
        elif name.lower().endswith(_PHOTO_SUFFIXES):
            from cardgraph.photos import read_photo

            yield Entry(name, {"pages": [read_photo(path)]})
        else:
            yield _entry(name, _parse(Path(path).read_bytes(), by_line=False))
    except Error as error:
        yield Entry(name, error)
    except OSError as error:
        yield Entry(name, Error(f"it cannot be read: {error.strerror}", ErrorCode.IO))


def read_all(path: str | PathLike[str]) -> Iterator[Document]:
    """Iterates over the documents of a file."""
    return (entry.document() for entry in entries(path))


def read(path: str | PathLike[str], back: str | PathLike[str] | None = None) -> Document:
    """Reads a file that holds one document, or its front if `back` is given."""
    if back is not None:
        sides = {"front": read(path), "back": read(back)}
        pages = [page | {"side": side} for side in sides for page in sides[side]["pages"]]
        return sides["back"] | sides["front"] | {"pages": pages}
    documents = list(islice(read_all(path), 2))
    if len(documents) != 1:
        cause = "several documents; use read_all" if documents else "no document"
        raise Error(f"{path}: it holds {cause}", ErrorCode.INVALID_DOCUMENT)
    return documents[0]
