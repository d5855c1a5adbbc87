"""A progress bar on standard error, for a terminal and a run that takes a while."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from typing import Any

# A quicker run shows no bar, and does not pay to import one.
_DELAY_SECONDS = 0.5


class Progress:
    """Counts bytes of input, whose total is known without reading them."""

    def __init__(self, total_bytes: Callable[[], int | None]) -> None:
        self._total_bytes = total_bytes
        self._due = time.monotonic() + _DELAY_SECONDS if sys.stderr.isatty() else float("inf")
        self._documents = self._bytes = 0
        self._bar: Any = None

    def advance(self, size: int) -> None:
        self._documents += 1
        self._bytes += size
        if self._bar is None and time.monotonic() >= self._due:
            from tqdm import tqdm

            total = self._total_bytes()
            self._bar = tqdm(
                total=total, initial=self._bytes, unit="B", unit_scale=True, leave=False
            )
        if self._bar is not None:
            self._bar.set_postfix_str(f"{self._documents:,} documents", refresh=False)
            self._bar.update(self._bytes - self._bar.n)

    def make_room(self) -> None:
        """Before anything else is written to the terminal."""
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
