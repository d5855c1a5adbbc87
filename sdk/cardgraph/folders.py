"""Finds the input among the files of a folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from cardgraph.readers.signatures import HEAD_BYTES, kind_of

# A file with such a name is input even if it is damaged, so that the damage is reported.
_INPUT_SUFFIXES = (
    *(".json", ".jsonl", ".ndjson", ".tsv", ".hocr", ".xml", ".alto"),
    *(".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff"),
)
_SYSTEM_NAMES = {"Thumbs.db", "desktop.ini", "__MACOSX"}
_STANDARD_OUTPUT_AND_ERROR = (1, 2)


def files_in(folder: str, on_skip: Callable[[str], object] = lambda path: None) -> Iterator[str]:
    """Sorted by name, at every depth. `on_skip` hears of each file that is not hidden or input."""
    for name in sorted(os.listdir(folder)):  # noqa: PTH208 (names take less memory than paths)
        if name.startswith(".") or name in _SYSTEM_NAMES:
            continue
        path = Path(folder, name)
        try:
            # A link to a folder is not followed, since it may lead in a circle.
            if path.is_dir() and not path.is_symlink():
                yield from files_in(str(path), on_skip)
            elif not _is_input(path):
                on_skip(str(path))
            elif not _is_our_output(path):
                yield str(path)
        except OSError:
            yield str(path)  # reading it names the cause


def _is_input(path: Path) -> bool:
    if path.exists() and not path.is_file():
        return False
    if path.name.lower().endswith(_INPUT_SUFFIXES):
        return True
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    kind = kind_of(head)
    # Much else starts with a bracket.
    return b"ocr_page" in head if kind == "markup" else kind not in (None, "json", "unsupported")


def _is_our_output(path: Path) -> bool:
    """`cardgraph extract . > results.jsonl` would otherwise read its own results for ever."""
    for descriptor in _STANDARD_OUTPUT_AND_ERROR:
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return True
    return False
