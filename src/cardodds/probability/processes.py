"""The runner's chunks on local processes, for a task that holds the GIL.

`multiprocessing` would run the user's script again in each worker, and couldn't stop a busy one.
"""

import io
import os
import pickle
import pkgutil
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
import numpy as np

from cardodds.errors import CardOddsError

# Ctrl-C is for the parent, which then stops its workers.
_WORKER = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    "from cardodds.probability.processes import serve; serve()"
)


class _KernelsByName(cloudpickle.Pickler):  # type: ignore[misc]
    """Numba would send a kernel's code, to be compiled afresh without the rules shared with it."""

    def reducer_override(self, thing: Any) -> Any:
        if hasattr(thing, "py_func") and thing.__module__.startswith("cardodds."):
            return pkgutil.resolve_name, (f"{thing.__module__}:{thing.__qualname__}",)
        return super().reducer_override(thing)


def pickled(task: object) -> bytes:
    """With the code of lambdas, and of functions from a script or a notebook."""
    file = io.BytesIO()
    try:
        _KernelsByName(file).dump(task)
    except (pickle.PicklingError, TypeError) as error:
        raise CardOddsError(
            f"Your code can't be sent to another process ({error}), so run it here with jobs=1.",
            "jobs",
        ) from error
    return file.getvalue()


class InProcesses:
    """A task that runs in a process of the calling thread's own."""

    def __init__(self, task: Callable[[np.uint64, int], Any]) -> None:
        self.task = pickled(task)
        self.workers: dict[int, subprocess.Popen[bytes]] = {}
        self.starting, self.stopped = threading.Lock(), False

    def __call__(self, seed: np.uint64, trials: int) -> Any:
        worker = self._worker()
        assert worker.stdin
        assert worker.stdout
        try:
            pickle.dump((self.task, seed, trials), worker.stdin)
            worker.stdin.flush()
            outcome, error = pickle.load(worker.stdout)
        except EOFError, OSError:
            raise CardOddsError(f"A worker process ended with status {worker.wait()}.") from None
        if error:
            raise error
        return outcome

    def _worker(self) -> subprocess.Popen[bytes]:
        with self.starting:
            if self.stopped:
                raise CardOddsError("The run has stopped.")
            if (thread := threading.get_ident()) not in self.workers:
                command, pipe = [sys.executable, "-Pc", _WORKER, *sys.path], subprocess.PIPE
                self.workers[thread] = subprocess.Popen(command, stdin=pipe, stdout=pipe)
            return self.workers[thread]

    def stop(self) -> None:
        with self.starting:
            self.stopped = True
        for worker in self.workers.values():
            with suppress(OSError), worker:
                worker.kill()


def serve() -> None:
    """Answer chunks until the parent goes. What the task prints goes to standard error."""
    with os.fdopen(os.dup(1), "wb") as answers, suppress(EOFError, BrokenPipeError):
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        while True:
            task, seed, trials = pickle.load(sys.stdin.buffer)
            try:
                answer: tuple[Any, Exception | None] = pickle.loads(task)(seed, trials), None
            except Exception as error:
                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
                answer = None, error
            answers.write(pickled(answer))
            answers.flush()
