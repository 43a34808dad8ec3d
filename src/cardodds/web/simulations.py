"""Simulations, run one at a time from a short queue, with a core left for everything else."""

import hashlib
import logging
import threading
import time
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import Any, Literal

from starlette.exceptions import HTTPException

from cardodds import limits
from cardodds.acey_deucey.rules.amounts import read_whole
from cardodds.errors import CardOddsError, LimitError, UnreadableError
from cardodds.probability.runner import choose_seed, cores
from cardodds.results import Result
from cardodds.web.asking import Query, SimulationOffer

_KEPT = 32  # jobs, with their results


class _CancelledError(Exception):
    pass


@dataclass
class Job:
    simulation: SimulationOffer
    options: dict[str, Any]
    status: Literal["waiting", "running", "done", "cancelled", "failed"] = "waiting"
    done: int = 0
    total: int = 0
    result: Result | None = None
    error: str | None = None
    page: str | None = None  # its address, if a page started it
    _cancelled: threading.Event = field(default_factory=threading.Event)

    @property
    def id(self) -> str:
        """The same question and seed are the same job, so a link finds its result."""
        question = self.simulation.path, sorted(self.options.items())
        return hashlib.sha256(repr(question).encode()).hexdigest()[:16]

    @property
    def seed(self) -> int:
        return int(self.options["seed"])

    @property
    def active(self) -> bool:
        return self.status in ("waiting", "running")

    def cancel(self) -> None:
        self._cancelled.set()
        if self.active:
            self.status = "cancelled"

    def run(self) -> None:
        deadline = time.monotonic() + limits.WEB_SIMULATION_SECONDS

        def progress(done: int, total: int) -> None:
            if self._cancelled.is_set():
                raise _CancelledError
            if time.monotonic() > deadline:
                raise LimitError(
                    f"A simulation may run for {limits.WEB_SIMULATION_SECONDS} seconds here: "
                    "ask for fewer games, or use the command."
                )
            self.status, self.done, self.total = "running", done, total

        try:
            progress(0, 0)
            run = {"jobs": max(1, cores() - 1), "progress": progress}
            self.result = self.simulation.question.answer(self.options | run)
            self.status = "done"
        except _CancelledError:
            self.status = "cancelled"
        except CardOddsError as error:
            self.error, self.status = str(error), "failed"
        except Exception:
            logging.getLogger("cardodds").exception("A simulation failed.")
            self.error, self.status = "The simulation failed; the terminal says why.", "failed"


class Queue:
    def __init__(self, executor: Executor) -> None:
        """The `executor` runs one job at a time."""
        self._executor = executor
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    @property
    def active(self) -> list[Job]:
        """Those that are running or waiting, in their order."""
        return [job for job in list(self._jobs.values()) if job.active]

    def start(self, simulation: SimulationOffer, query: Query) -> Job:
        job = Job(simulation, _checked(simulation, query))
        with self._lock:
            known = self._jobs.get(job.id)
            if known and (known.active or known.result):
                return known
            if len(self.active) >= limits.WEB_SIMULATIONS:
                raise HTTPException(
                    429,
                    f"{limits.WEB_SIMULATIONS} simulations are running or waiting already: "
                    "cancel one, or try again when one ends.",
                )
            self._jobs.pop(job.id, None)
            if len(self._jobs) >= _KEPT:
                del self._jobs[next(id for id, each in self._jobs.items() if not each.active)]
            self._jobs[job.id] = job
        self._executor.submit(job.run)
        return job

    def find(self, simulation: SimulationOffer, query: Query) -> Job | None:
        return self._jobs.get(Job(simulation, simulation.read(query)).id)

    def __getitem__(self, id: str) -> Job:
        if job := self._jobs.get(id):
            return job
        raise HTTPException(404, "There is no such simulation; only the latest are kept.")

    def close(self) -> None:
        for job in list(self._jobs.values()):
            job.cancel()
        self._executor.shutdown(wait=False, cancel_futures=True)


def _checked(offer: SimulationOffer, query: Query) -> dict[str, Any]:
    """Refuse bad input at once, rather than when its turn comes."""
    options, size = offer.read(query), offer.simulation.size
    seed = options.pop("seed")
    if options[size] is None:
        raise UnreadableError("Say how many to simulate.", size)
    read_whole(size, options[size], 1, offer.simulation.most)
    offer.question.check(options)
    return options | {"seed": choose_seed(seed)}
