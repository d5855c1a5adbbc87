"""Times a whole `extract` from Python, on one thread, on each backend and each vector path."""

from __future__ import annotations

import argparse
import os
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import cardgraph
from cardgraph._core import stages

ROUNDS = 9


def milliseconds(
    jobs: dict[str, Callable[[Any], object]], items: Sequence[Any]
) -> dict[str, float]:
    """The mean over the items of each one's best time. Jobs take turns, to share any noise."""
    best = {name: [float("inf")] * len(items) for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            for index, item in enumerate(items):
                start = time.perf_counter()
                job(item)
                best[name][index] = min(best[name][index], time.perf_counter() - start)
    return {name: 1000 * sum(times) / len(items) for name, times in best.items()}


def read_values(extractor: cardgraph.Extractor, document: dict[str, Any]) -> list[str]:
    return [field.value for field in extractor.extract(document).fields.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", help="JSON Lines")
    documents = list(cardgraph.read_all(parser.parse_args().documents))

    backends = {name: partial(cardgraph.Extractor, backend=name) for name in ("native", "onnx")}
    for name, time_taken in milliseconds(dict(backends), [None]).items():
        print(f"loading, {name:15}{time_taken:8.2f} ms")

    extractors = {"onnx": backends["onnx"]()}
    for kernels in stages.supported_kernels():
        os.environ["CARDGRAPH_KERNELS"] = kernels
        extractors[f"native, {kernels}"] = backends["native"]()
    jobs = {name: partial(read_values, extractor) for name, extractor in extractors.items()}
    times = milliseconds(dict(jobs), documents)
    for name, time_taken in times.items():
        print(f"{name:24}{time_taken:8.2f} ms{times['onnx'] / time_taken:7.1f}× onnx")


if __name__ == "__main__":
    main()
