"""NumPy and SciPy let go of the interpreter while they work, so threads can share a machine's cores."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import scipy.linalg  # noqa: F401  The controller knows only the copies of BLAS that are already loaded.
from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")

THREADS = 2

# On a busy server, BLAS threads spend most of their time waiting for each other. They also change how sums round.
one_blas_thread = ThreadpoolController().wrap(limits=1, user_api="blas")


def in_threads(function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
    """As `map`. Tasks are drawn on the caller's thread and only just ahead of need, so few are in memory at once."""
    with ThreadPoolExecutor(THREADS) as pool:
        running: deque[Future[R]] = deque()
        for task in tasks:
            running.append(pool.submit(function, task))
            if len(running) > THREADS:
                yield running.popleft().result()
        yield from (future.result() for future in running)
