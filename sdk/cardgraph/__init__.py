"""OCR output of identity documents in, named fields out, offline.

extractor = cardgraph.Extractor()
result = extractor.extract(cardgraph.read("front.json"))
result.fields["surname"].value
"""

from cardgraph._core import Check, Field, Reading, Result, Scan, Span
from cardgraph.errors import Error, ErrorCode, RedactionWarning
from cardgraph.extractor import Extractor
from cardgraph.reading import read, read_all

__all__ = [
    "Check",
    "Error",
    "ErrorCode",
    "Extractor",
    "Field",
    "Reading",
    "RedactionWarning",
    "Result",
    "Scan",
    "Span",
    "read",
    "read_all",
]
