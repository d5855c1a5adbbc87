"""Turns a labelled document into the network's inputs and targets, through the runtime's layout."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgraph import _core
from cardgraph_train.schema import BEGINNING, DOCUMENT_TYPES, FIELD_KINDS, caption_role

Labelled = Mapping[str, Any]
Example = dict[str, NDArray[Any]]

_FIELD_ROLES = {name: role for role, name in enumerate(["mrz", *FIELD_KINDS], start=1)}


def _role(label: str) -> int:
    if label.startswith("caption:"):
        return 1 + len(_FIELD_ROLES) + caption_role(label.removeprefix("caption:"))
    return _FIELD_ROLES[label]


def _character_labels(document: Labelled, origins: NDArray[np.int32]) -> NDArray[np.int64]:
    """A tag and a role for each character of the layout."""
    segments = [segment for page in document["pages"] for segment in page["segments"]]
    first_segments = np.cumsum([0, *(len(page["segments"]) for page in document["pages"])])
    starts = np.cumsum([0, *(len(segment["text"]) for segment in segments)])
    labels = np.zeros((starts[-1] + 1, 2), np.int64)
    for start, segment in zip(starts.tolist(), segments, strict=False):
        for label in segment.get("labels", ()):
            span = labels[start + label["start"] : start + label["end"]]
            span[:, 1] = _role(label["field"])
            if beginning := BEGINNING.get(label["field"]):
                span[:, 0] = beginning + 1
                span[: not label.get("continues"), 0] = beginning

    page, segment_index, offset = origins.T
    found: NDArray[np.int64] = labels[starts[first_segments[page] + segment_index] + offset]
    # A space that joins two segments is inside a value when the value goes on past it.
    joins = np.flatnonzero(offset < 0)
    before, after = found[joins - 1], found[joins + 1]
    goes_on = (before[:, 1] == after[:, 1]) & (after[:, 0] % 2 == 0)
    found[joins] = after * goes_on[:, None]
    return found


def make_example(model: _core.Model, document: Labelled, turns: Sequence[int] = ()) -> Example:
    """`turns` are quarter turns for each page, from which the network learns which way is up."""
    example = _core.stages.prepare(model, document, turns)
    origins = example.pop("origins")
    example["tags"], example["roles"] = _character_labels(document, origins).T
    pages = origins[np.cumsum(example["lengths"]) - 1, 0]
    example["upright"] = np.array(turns)[pages] == 0 if turns else np.ones(len(pages), bool)
    kind = document["document_type"] if document.get("identity", True) else "none"
    example["document_type"] = np.array([DOCUMENT_TYPES.index(kind)])
    return example
