from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import date
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardgraph import _core
from cardgraph.errors import Error

if TYPE_CHECKING:
    from PIL.Image import Image

IDENTITY_MODEL = Path(__file__).with_name("identity.cardgraph")
BACKENDS = ("native", "onnx")


class Extractor:
    """A loaded model. Threads may share one: a call uses one thread and releases the GIL."""

    def __init__(self, model: str | PathLike[str] | None = None, backend: str = "native") -> None:
        if backend not in BACKENDS:
            raise Error(f"unknown backend {backend!r}; choose from {', '.join(BACKENDS)}")
        path = IDENTITY_MODEL if model is None else Path(model)
        self._model = _core.Model.load(path)
        self._network = None
        if backend == "onnx":
            from cardgraph.onnx_backend import load_network

            self._network = load_network(path.with_suffix(".onnx"), self._model.checksum)

    @property
    def fields(self) -> list[str]:
        """The names of the fields that the model can find."""
        return self._model.fields

    def extract(
        self,
        document: object,
        fields: Iterable[str] | None = None,
        today: date | None = None,
    ) -> _core.Result:
        """Finds the fields of a document, given in the document format or as an engine's output.

        That may be the engine's own result, or the contents of its file as bytes or text.
        With `fields`, the others appear nowhere in the result. `today` settles centuries, age and
        expiry, and defaults to the clock.
        """
        return _core.extract(self._model, document, self._options(fields, today))

    def scan(
        self,
        required: Iterable[str],
        fields: Iterable[str] | None = None,
        today: date | None = None,
    ) -> _core.Scan:
        """Starts a scan over camera frames, which is done when `required` are all accepted."""
        return _core.Scan(self._model, self._options(fields, today), _names(required) or [])

    def draw(
        self, document: Mapping[str, Any], redact: Iterable[str] = (), today: date | None = None
    ) -> Image:
        """A picture of the pages, with the fields marked. Needs the `show` extra.

        A page is drawn over its `"image"`, a path or a PIL image, or else on blank paper. The
        fields in `redact` are blacked out wherever the OCR read them; one that was not surely found
        in the print gives a `RedactionWarning`.
        """
        from cardgraph.drawing import draw

        return draw(self._model, document, self._options(None, today), _names(redact) or [])

    def _options(self, fields: Iterable[str] | None, today: date | None) -> _core.Options:
        if today is not None and not isinstance(today, date):
            raise Error("today must be a datetime.date")
        day = None if today is None else today.timetuple()[:3]
        return _core.Options(_names(fields), day, self._network)


def _names(fields: Iterable[str] | None) -> list[str] | None:
    if isinstance(fields, str):
        raise Error(f"fields are given as a list of names, such as [{fields!r}]")
    return None if fields is None else [str(name) for name in fields]
