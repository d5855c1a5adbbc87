"""Real OCR engines, each on one thread."""

import io
import os
import shutil
import subprocess
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from cardgraph.errors import Error
from cardgraph.photos import recognise
from cardgraph.readers.tesseract import read_tsv

_RAPIDOCR_SETTINGS = {
    # Pictures are upright, and are searched at their own size instead of being enlarged.
    "Global.use_cls": False,
    "Det.limit_side_len": 320,
    "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
}


class Reading(NamedTuple):
    string: str
    quad: list[tuple[float, float]]
    confidence: float


def read_with_rapidocr(image: Image.Image) -> list[Reading]:
    return [
        Reading(line["text"], [(x, y) for x, y in line["quad"]], line["confidence"])
        for line in recognise(image, _RAPIDOCR_SETTINGS)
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
    for word in (word for page in read_tsv(done.stdout) for word in page["segments"]):
        x, y, width, height = word["box"]
        quad = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
        readings.append(Reading(word["text"], quad, word.get("confidence", 0.0)))
    return readings


ENGINES: dict[str, Callable[[Image.Image], list[Reading]]] = {
    "rapidocr": read_with_rapidocr,
    "tesseract": read_with_tesseract,
}
