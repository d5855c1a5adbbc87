"""Time and memory of one extraction as a page grows tenfold, up to the limit on segments."""

from __future__ import annotations

import multiprocessing
import re
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import cardgraph

WORDS = [
    "Name",
    "Date",
    "of",
    "birth",
    "12.03.1987",
    "SMITH",
    "Address",
    "X1234567",
    "P<UTO<<<<",
    "total",
    "42.00",
]
SIZES = (50, 500, 5_000, 50_000)

SHAPES: dict[str, Callable[[int, int], list[float]]] = {
    "grid": lambda i, n: [i % int(n**0.5) * 200, i // int(n**0.5) * 30, 90, 20],
    "one column": lambda i, n: [0, i * 30, 90, 20],
    "one line": lambda i, n: [i * 100, 0, 90, 20],
    "one spot": lambda i, n: [0, 0, 90, 20],
}


def peak_megabytes() -> float:
    """Linux only."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def measure(shape: str, count: int) -> tuple[float, float]:
    random, extractor = Random(1), cardgraph.Extractor()
    segments = [
        {"text": random.choice(WORDS), "box": SHAPES[shape](i, count)} for i in range(count)
    ]
    before, times = peak_megabytes(), []
    for _ in range(max(3, 5_000 // count)):
        start = time.process_time()
        extractor.extract({"pages": [{"segments": segments}]})
        times.append(time.process_time() - start)
    return 1000 * min(times), peak_megabytes() - before


def main() -> None:
    print(f"{'boxes':12}" + "".join(f"{size:>22,}" for size in SIZES))
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for shape in SHAPES:
            cells = [pool.apply(measure, (shape, size)) for size in SIZES]
            print(f"{shape:12}" + "".join(f"{ms:10.1f} ms{mb:6.1f} MB" for ms, mb in cells))


if __name__ == "__main__":
    main()
