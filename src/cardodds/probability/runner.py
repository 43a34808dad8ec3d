"""The one simulation runner: fixed chunks, each with its own seed, merged in order.

A result therefore depends on the seed alone, and memory doesn't grow with the number of trials.
"""

import os
import secrets
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from cardodds import limits
from cardodds.errors import CardOddsError, within
from cardodds.probability.options import Progress as Progress
from cardodds.probability.options import RunOptions as RunOptions

type Columns = dict[str, NDArray[Any]]


def cores() -> int:
    return os.process_cpu_count() or 1


def choose_seed(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else within("seed", seed, 0, limits.SEED)


class Workers(Protocol):
    """Runs the chunks of one task, `width` at a time."""

    width: int

    def start(self, seed: np.uint64, trials: int) -> Any: ...
    def finish(self, started: Any) -> Any: ...
    def close(self) -> None: ...


class Threads[Outcome]:
    def __init__(self, task: Callable[[np.uint64, int], Outcome], width: int) -> None:
        self.task, self.width = task, width
        self.pool = ThreadPoolExecutor(width)

    def start(self, seed: np.uint64, trials: int) -> Callable[[], Outcome]:
        chunk = partial(self.task, seed, trials)
        # One worker is the calling thread, since a browser has no other.
        return chunk if self.width == 1 else self.pool.submit(chunk).result

    def finish(self, started: Callable[[], Outcome]) -> Outcome:
        return started()

    def close(self) -> None:
        self.pool.shutdown(cancel_futures=True)


class Run:
    """Where a simulation runs, and from what seed.

    A task is called as `task(seed, trials)` with a 64-bit seed. It runs on threads, and so should
    release the GIL. One that is `python` holds it, and is given processes instead.
    """

    def __init__(
        self,
        seed: int | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.seed = choose_seed(seed)
        self.jobs = cores() if jobs is None else within("jobs", jobs, 1, limits.JOBS)
        self.scheduler = scheduler
        self.progress = progress

    def chunks[Outcome](
        self,
        task: Callable[[np.uint64, int], Outcome],
        trials: int,
        chunk: int,
        stop: Callable[[], None] = lambda: None,
        python: bool = False,
        seed_of: Callable[[int], np.uint64] | None = None,
    ) -> Generator[Outcome]:
        """Each chunk's outcome, in order.

        However the run ends, `stop` is called before it waits for the chunks still running.
        """
        stops, seed_of = [stop], seed_of or self._chunk_seed
        if python and self.scheduler is None and self.jobs > 1 and trials > chunk:
            from cardodds.probability.processes import InProcesses

            task = InProcesses(task)
            stops.append(task.stop)
        with closing(self._workers(task)) as workers, ExitStack() as ending:
            for each in stops:
                ending.callback(each)
            waiting: deque[tuple[int, Any]] = deque()
            for number, start in enumerate(range(0, trials, chunk)):
                end = min(start + chunk, trials)
                waiting.append((end, workers.start(seed_of(number), end - start)))
                while waiting and (len(waiting) > 2 * workers.width or end == trials):
                    done, started = waiting.popleft()
                    yield workers.finish(started)
                    if self.progress:
                        self.progress(done, trials)

    def map[Item, Outcome](
        self, task: Callable[[Item], Outcome], items: Sequence[Item], chunk: int, python: bool
    ) -> Iterator[Outcome]:
        """Each item's outcome, in order. Nothing is random, so a chunk's seed is its start."""
        stretch = partial(_stretch, task, items)
        return chain.from_iterable(
            self.chunks(
                stretch, len(items), chunk, python=python, seed_of=lambda at: np.uint64(at * chunk)
            )
        )

    def total(
        self,
        task: Callable[[np.uint64, int], NDArray[Any]],
        trials: int,
        chunk: int,
        python: bool = False,
    ) -> NDArray[Any]:
        """The sum of every chunk's array."""
        return np.asarray(sum(self.chunks(task, trials, chunk, python=python)))

    def rows(
        self,
        trial: str,
        task: Callable[[np.uint64, int], Columns],
        trials: int,
        chunk: int,
        python: bool = False,
    ) -> Generator[Columns]:
        """Each chunk's columns. A task numbers its `trial` column from 0, and the run from 1."""
        with closing(self.chunks(task, trials, chunk, python=python)) as chunks:
            for number, columns in enumerate(chunks):
                yield columns | {trial: columns[trial] + number * chunk + 1}

    def _chunk_seed(self, number: int) -> np.uint64:
        sequence = np.random.SeedSequence(self.seed, spawn_key=(number,))
        return np.uint64(sequence.generate_state(1, np.uint64)[0])

    def _workers[Outcome](self, task: Callable[[np.uint64, int], Outcome]) -> Workers:
        if self.scheduler is None:
            return Threads(task, self.jobs)
        try:
            from cardodds.probability.cluster import Cluster
        except ModuleNotFoundError as missing:
            raise CardOddsError(
                f"A scheduler needs Dask: {sys.executable} -m pip install distributed", "scheduler"
            ) from missing
        return Cluster(task, self.scheduler)


def _stretch[Item, Outcome](
    task: Callable[[Item], Outcome], items: Sequence[Item], first: np.uint64, size: int
) -> list[Outcome]:
    return [*map(task, items[int(first) : int(first) + size])]
