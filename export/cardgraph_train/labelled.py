"""Reads labelled documents, and names the file and line of a bad label before any work starts."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from cardgraph import Error, ErrorCode, Extractor, read_all
from cardgraph.reading import entries
from cardgraph_train.examples import Labelled
from cardgraph_train.schema import DOCUMENT_TYPES, FIELD_KINDS


def _read(paths: Iterable[str], check: Callable[[Labelled], Labelled]) -> list[Labelled]:
    documents, extractor = [], Extractor()
    for entry in (entry for path in paths for entry in entries(path)):
        document = entry.document()
        try:
            extractor.extract(document)  # the runtime is the judge of the format
            documents.append(check(document))
        except Error as error:
            raise Error(f"{entry.place}: {error}", ErrorCode.INVALID_DOCUMENT) from None
    return documents


def _is_span(label: Any, length: int) -> bool:
    match label:
        case {"field": str(name), "start": int(start), "end": int(end)}:
            known = name in FIELD_KINDS or name == "mrz" or name.startswith("caption:")
            return known and 0 <= start < end <= length
    return False


def read_span_labelled(paths: Iterable[str]) -> list[Labelled]:
    """For training: documents as `cardgraph synth` writes them."""

    def check(document: Labelled) -> Labelled:
        if document.get("document_type") not in DOCUMENT_TYPES:
            raise Error(f'"document_type" must be one of {", ".join(DOCUMENT_TYPES)}')
        for p, page in enumerate(document["pages"]):
            for s, segment in enumerate(page["segments"]):
                labels, length = segment.get("labels", []), len(segment["text"])
                if not isinstance(labels, list) or not all(_is_span(x, length) for x in labels):
                    raise Error(
                        f'pages[{p}].segments[{s}]: each of "labels" needs a known "field", '
                        'and a "start" and "end" within the text'
                    )
        return document

    return _read(paths, check)


def read_value_labelled(paths: Iterable[str], labels_path: str | None) -> list[Labelled]:
    """For evaluation: documents with their true "fields", which `labels_path` may give by id."""
    labels = {label.get("id"): label for label in read_all(labels_path)} if labels_path else {}

    def check(document: Labelled) -> Labelled:
        document = {**labels.get(document.get("id"), {}), **document}
        fields = document.get("fields")
        if not isinstance(fields, dict) or not all(isinstance(v, str) for v in fields.values()):
            raise Error('its true "fields" are missing or not text; give them here or in --labels')
        return document

    return _read(paths, check)
