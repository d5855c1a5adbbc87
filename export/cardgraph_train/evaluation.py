"""Precision, recall and F1 of whole values against labelled documents."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from cardgraph import Result
from cardgraph_train.schema import FIELD_KINDS

_WITHOUT_STROKES = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i"}


@dataclass
class Tally:
    right: int = 0
    returned: int = 0
    expected: int = 0

    @property
    def precision(self) -> float:
        return self.right / max(self.returned, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.expected, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.returned + self.expected, 1)

    def add(self, right: bool, returned: bool, expected: bool) -> None:
        self.right += right and returned
        self.returned += returned
        self.expected += expected


def fold(text: str) -> str:
    """Stricter than the runtime's keys, which take Þ for P as OCR does."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(_WITHOUT_STROKES.get(c, c) for c in decomposed if c.isalnum())


def judge(result: Result, label: Mapping[str, Any]) -> Iterator[tuple[str, bool]]:
    """Whether each field that was expected or returned is right, ignoring case, accents, spaces
    and punctuation. Only the form of the name that the document prints is judged."""
    truth, found = label["fields"], result.fields
    skipped = {"issuing_state", *label.get("unscored", ())}
    undivided = "full_name" in truth and not {"surname", "given_names"} & truth.keys()
    skipped |= {"surname", "given_names"} if undivided else {"full_name"}
    for name in FIELD_KINDS:
        if name in skipped or (name not in truth and name not in found):
            continue
        allowed = [truth.get(name, ""), *label.get("also_right", {}).get(name, ())]
        right = name in found and fold(found[name].value) in {fold(a) for a in allowed if a}
        if name in truth or not right:
            yield name, right


@dataclass
class Scores:
    by_field: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    overall: Tally = field(default_factory=Tally)
    accepted: Tally = field(default_factory=Tally)
    documents: Tally = field(default_factory=Tally)

    def add(self, result: Result, label: Mapping[str, Any]) -> None:
        found, verdicts = result.fields, dict(judge(result, label))
        for name, right in verdicts.items():
            expected = name in label["fields"]
            self.by_field[name].add(right, name in found, expected)
            self.overall.add(right, name in found, expected)
            self.accepted.add(right, name in found and found[name].accepted, expected)
        self.documents.add(all(verdicts.values()), True, True)

    def table(self) -> str:
        rows = {name: self.by_field[name] for name in FIELD_KINDS if name in self.by_field}
        rows |= {"all": self.overall, "accepted": self.accepted, "whole documents": self.documents}
        lines = [f"{'':20}precision  recall      F1   count"]
        for name, row in rows.items():
            lines.append(
                f"{name:20}{row.precision:9.3f}{row.recall:8.3f}{row.f1:8.3f}{row.expected:8}"
            )
        return "\n".join(lines)
