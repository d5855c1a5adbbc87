"""The runtime's stages one by one, for training and tests. Not a stable API."""

from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import ArrayLike, NDArray

from cardgraph._core import Model

FORMAT_VERSION: int
FEATURES_VERSION: int
LINE_FEATURES: int
EDGE_FEATURES: int
PHRASE_GRAM_LENGTH: int

def fingerprint(keys: str, /) -> int: ...
def lines(model: Model, document: Mapping[str, Any], /) -> list[str]: ...
def prepare(
    model: Model, document: Mapping[str, Any], quarter_turns: Sequence[int] = ()
) -> dict[str, NDArray[Any]]:
    """The network's inputs, and `origins`: each character's page, segment and offset or -1."""

def run_native(model: Model, document: Mapping[str, Any], /) -> dict[str, NDArray[Any]]: ...
def decode_crf(
    start: ArrayLike, transitions: ArrayLike, end: ArrayLike, emissions: ArrayLike, /
) -> tuple[list[int], NDArray[Any]]:
    """The best path, and the marginals."""

def supported_kernels() -> list[str]: ...
