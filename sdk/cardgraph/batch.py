"""Works through a stream on several threads, in order and in constant memory."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# Enough that one slow document does not leave the other threads idle.
_AHEAD_PER_THREAD = 8


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_order(
    work: Callable[[Item], Answer], items: Iterable[Item], jobs: int
) -> Generator[Answer, None, None]:
    """Like `map`. Each answer comes when it is ready, even while `items` waits for more input."""
    if jobs == 1:
        yield from map(work, items)
        return
    from concurrent.futures import ThreadPoolExecutor
    from queue import Queue
    from threading import Thread

    pool = ThreadPoolExecutor(jobs)
    pending: Queue[Future[Answer] | BaseException | None] = Queue(jobs * _AHEAD_PER_THREAD)

    def feed() -> None:
        try:
            for item in items:
                pending.put(pool.submit(work, item))
            pending.put(None)
        except BaseException as error:
            pending.put(error)

    # A daemon, since nothing can wake it from a read of a pipe.
    Thread(target=feed, daemon=True).start()
    try:
        while (future := pending.get()) is not None:
            if isinstance(future, BaseException):
                raise future
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)
