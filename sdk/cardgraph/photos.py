"""Reads the text of photos with RapidOCR, locally. Needs the `ocr` extra."""

from __future__ import annotations

import os
from functools import cache
from os import PathLike
from typing import TYPE_CHECKING, Any

from cardgraph.errors import Error, ErrorCode, missing_extra

if TYPE_CHECKING:
    from PIL.Image import Image


def open_photo(path: str | PathLike[str]) -> Image:
    """The upright RGB picture, to which the coordinates of a photo's page refer."""
    try:
        from PIL import Image, ImageOps
    except ImportError:
        raise missing_extra("ocr", "a photo") from None
    try:
        with Image.open(path) as stored:
            picture = ImageOps.exif_transpose(stored).convert("RGBA")
    except (OSError, ValueError):
        raise Error("the image is corrupt or cut short", ErrorCode.INVALID_DOCUMENT) from None
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def read_photo(path: str | PathLike[str]) -> dict[str, Any]:
    picture = open_photo(path)
    page = {"width": picture.width, "height": picture.height, "image": os.fspath(path)}
    return page | {"segments": recognise(picture)}


def recognise(picture: Image) -> list[dict[str, Any]]:
    found = _engine()(picture)
    if found.txts is None:
        return []
    return [
        {"text": text, "quad": quad.tolist(), "confidence": float(score)}
        for text, quad, score in zip(found.txts, found.boxes, found.scores, strict=True)
    ]


@cache
def _engine() -> Any:
    try:
        from rapidocr import RapidOCR
    except ImportError:
        raise missing_extra("ocr", "a photo") from None
    return RapidOCR(
        params={
            "Global.log_level": "error",
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        }
    )
