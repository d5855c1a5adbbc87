"""Real OCR engines, each on one thread."""

import io
import os
import shutil
import subprocess
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from PIL import Image

from cardgraph.errors import Error, missing_extra


class Reading(NamedTuple):
    string: str
    quad: list[tuple[float, float]]
    confidence: float


def read_with_rapidocr(image: Image.Image) -> list[Reading]:
    result = _rapidocr()(image)
    if result.txts is None:
        return []
    return [
        Reading(string, [(float(x), float(y)) for x, y in quad], float(score))
        for string, quad, score in zip(result.txts, result.boxes, result.scores, strict=True)
    ]


def read_with_tesseract(image: Image.Image) -> list[Reading]:
    if not shutil.which("tesseract"):
        raise Error(
            "Tesseract is not installed; on Debian, install tesseract-ocr and "
            "tesseract-ocr-script-latn"
        )
    encoded = io.BytesIO()
    image.save(encoded, "PPM")
    done = subprocess.run(
        ["tesseract", "stdin", "stdout", "-l", "Latin", "--psm", "11", "tsv"],
        input=encoded.getvalue(),
        capture_output=True,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        check=False,
    )
    if done.returncode:
        reason = " ".join(done.stderr.decode(errors="replace").split())
        raise Error(f"Tesseract failed; is its Latin script model installed? {reason}")
    readings = []
    for row in done.stdout.decode().split("\n")[1:]:
        cells = row.split("\t")
        if len(cells) == 12 and cells[11].strip():
            x, y, width, height, confidence = map(float, cells[6:11])
            quad = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
            readings.append(Reading(cells[11], quad, max(confidence, 0) / 100))
    return readings


ENGINES: dict[str, Callable[[Image.Image], list[Reading]]] = {
    "rapidocr": read_with_rapidocr,
    "tesseract": read_with_tesseract,
}


@cache
def _rapidocr() -> Any:
    try:
        from rapidocr import RapidOCR
    except ImportError as error:
        raise missing_extra("ocr", "RapidOCR") from error
    return RapidOCR(
        params={
            "Global.log_level": "error",
            # Pictures are upright, and are searched at their own size instead of being enlarged.
            "Global.use_cls": False,
            "Det.limit_side_len": 320,
            # A batch is padded to its longest line, which on one thread only adds work.
            "Rec.rec_batch_num": 1,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
            "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
        }
    )
