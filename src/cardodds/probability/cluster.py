"""The runner's chunks on a Dask cluster. A lost chunk is run again from its seed."""

import asyncio
import hashlib
import logging
import pickle
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from distributed import Client, Future, KilledWorker, Security
from distributed.comm.core import connect
from distributed.utils import silence_logging_cmgr

from cardodds import limits
from cardodds.errors import CardOddsError, UnreadableError, quoted
from cardodds.probability.processes import pickled

_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\da-fA-F:.]+\]):(?P<port>\d{1,5})", re.ASCII)
# Even with no dashboard, Dask serves HTTP, and on every interface unless it is told otherwise.
_NO_WEB = "--no-dashboard --dashboard-address 127.0.0.1:0"
_COUNT_SECONDS = 1  # between counts of the workers, which come and go


class Cluster:
    def __init__(self, task: Callable[[np.uint64, int], Any], address: str) -> None:
        parts = _ADDRESS.fullmatch(address)
        if not parts or not 0 < int(parts["port"]) < 2**16:
            raise UnreadableError(
                f"scheduler must be an address like tcp://HOST:8786, not {quoted(address)}.",
                "scheduler",
            )
        checked = pickle.dumps(partial(_run, _FINGERPRINT, pickled(task)))
        self.address = address
        with self._refusing("No Dask scheduler answers at {}."):
            # On a thread, since a notebook's own already has an event loop.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _greet(address)).result()
            self.client = Client(address, timeout=limits.SCHEDULER_SECONDS, set_as_default=False)
        # The task travels once. Unlike scattered data, it outlives the workers that hold it.
        self.task = self.client.submit(bytes, checked, pure=False)
        self.width = 1
        self.patience = limits.FIRST_WORKER_SECONDS
        self.counted = 0.0
        self.idle_since: float | None = None

    def start(self, seed: np.uint64, trials: int) -> tuple[Future[Any], np.uint64, int]:
        with self._refusing():
            if self.client.status != "running":
                raise ConnectionError
            # A lambda travels as code. A name from cardodds would crash a worker that lacks it.
            future = self.client.submit(
                lambda task, *chunk: pickle.loads(task)(*chunk), self.task, seed, trials, pure=False
            )
        return future, seed, trials

    def finish(self, started: tuple[Future[Any], np.uint64, int]) -> Any:
        future, seed, trials = started
        for _ in range(limits.CHUNK_ATTEMPTS):
            try:
                outcome = self._outcome(future)
            except KilledWorker:
                # Dask gives up on a chunk that was on four dying workers, guilty or not.
                self.client.retry([self.task])
                future, _, _ = self.start(seed, trials)
            except ImportError as error:
                raise CardOddsError(
                    "A worker lacks cardodds, or has other code or tables than this machine. "
                    "Install this same copy on every worker, and restart them.",
                    "scheduler",
                ) from error
            else:
                self.patience = limits.NEXT_WORKER_SECONDS
                return outcome
        raise CardOddsError(f"The workers at {self.address} keep dying.", "scheduler")

    def close(self) -> None:
        """Leaving makes the scheduler drop this run's chunks."""
        with suppress(OSError), silence_logging_cmgr(logging.CRITICAL):
            self.client.close(timeout=limits.SCHEDULER_SECONDS)

    def _outcome(self, future: Future[Any]) -> Any:
        while future.status != "error":
            with self._refusing():
                if time.monotonic() - self.counted >= _COUNT_SECONDS:
                    self._count_workers()
                with suppress(TimeoutError):
                    if future.exception(_COUNT_SECONDS) is None:
                        return future.result(limits.SILENT_SECONDS)
        return future.result()  # raises the task's own error

    def _count_workers(self) -> None:
        if self.client.status != "running":
            raise ConnectionError
        threads = sum(self.client.nthreads(callback_timeout=limits.SILENT_SECONDS).values())
        self.width, self.counted = max(threads, 1), time.monotonic()
        if threads:
            self.idle_since = None
        elif self.idle_since is None:
            self.idle_since = self.counted
            logging.getLogger("cardodds").info(
                "Waiting up to %d seconds for a worker to join.", self.patience
            )
        elif self.counted - self.idle_since > self.patience:
            raise CardOddsError(
                "The scheduler has no workers. Start one with: "
                f"dask worker {self.address} {_NO_WEB}",
                "scheduler",
            )

    @contextmanager
    def _refusing(self, message: str = "Lost the Dask scheduler at {}.") -> Iterator[None]:
        try:
            yield
        except (OSError, CancelledError) as error:
            raise CardOddsError(message.format(self.address), "scheduler") from error


async def _greet(address: str) -> None:
    """Dask's client would wait for ever on a port that accepts, but isn't a scheduler's."""
    security = Security().get_connection_args("client")
    if address.startswith("tls:") and not security["ssl_context"]:
        raise CardOddsError(
            "A tls:// scheduler needs certificates in Dask's settings.", "scheduler"
        )
    try:
        async with asyncio.timeout(limits.SCHEDULER_SECONDS):
            comm = await connect(address, **security)
            await comm.close()
    except Exception as error:  # another program's greeting can raise anything
        raise ConnectionError from error


def _fingerprint(package: Path) -> str:
    """Of the code and tables, whatever line ends a checkout gave them."""
    files = [*package.rglob("*.py"), *package.rglob("tables/[!.]*.*")]
    digest = hashlib.sha256()
    for name in sorted(file.relative_to(package).as_posix() for file in files):
        contents = (package / name).read_bytes()
        if name.endswith(".py"):
            contents = contents.replace(b"\r\n", b"\n")
        digest.update(name.encode() + hashlib.sha256(contents).digest())
    return digest.hexdigest()


_FINGERPRINT = _fingerprint(Path(__file__).parents[1])


def _run(wanted: str, task: bytes, seed: np.uint64, trials: int) -> Any:
    """The task stays pickled until now, since other code might fail on it in any way."""
    if wanted != _FINGERPRINT:
        raise ImportError("This worker's cardodds may play differently.")
    return pickle.loads(task)(seed, trials)
