"""Documents a second and peak memory of `cardgraph extract`, on synthetic JSON Lines.

python benchmarks/batch.py [--counts 10000 100000] [--jobs 1 2]
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import time
from itertools import cycle, islice

COMMAND = [sys.executable, "-m", "cardgraph"]
DISTINCT_DOCUMENTS = 200
# The unit of ru_maxrss.
RSS_BYTES = 1 if sys.platform == "darwin" else 1024


def synthetic_lines() -> list[bytes]:
    """From another process: a child's peak memory starts at its parent's."""
    synth = [*COMMAND, "synth", "--count", str(DISTINCT_DOCUMENTS)]
    lines = []
    for line in subprocess.run(synth, stdout=subprocess.PIPE, check=True).stdout.splitlines():
        pages = json.loads(line)["pages"]
        for segment in (segment for page in pages for segment in page["segments"]):
            segment.pop("labels", None)
        lines.append(json.dumps({"pages": pages}).encode() + b"\n")
    return lines


def measure(lines: list[bytes], count: int, jobs: int) -> tuple[float, float]:
    """Documents a second, and megabytes."""
    extract = [*COMMAND, "extract", "-", "--jobs", str(jobs)]
    start = time.perf_counter()
    with subprocess.Popen(extract, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.stdin is not None
        process.stdin.writelines(islice(cycle(lines), count))
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("cardgraph extract failed")
    return count / (time.perf_counter() - start), usage.ru_maxrss * RSS_BYTES / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--counts", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--jobs", type=int, nargs="+", default=[os.cpu_count() or 1])
    options = parser.parse_args()
    lines = synthetic_lines()
    print("| documents | jobs | documents a second | peak memory |\n| --- | --- | --- | --- |")
    for jobs in options.jobs:
        for count in options.counts:
            rate, megabytes = measure(lines, count, jobs)
            print(f"| {count:,} | {jobs} | {rate:,.0f} | {megabytes:.1f} MB |", flush=True)


if __name__ == "__main__":
    main()
