"""What every simulation takes. Apart from the runner, so that naming it doesn't import NumPy."""

from collections.abc import Callable
from typing import TypedDict

# Told (done, total) after each chunk. Raising from it cancels the run.
type Progress = Callable[[int, int], None]


class RunOptions(TypedDict, total=False):
    """The keywords that every simulation takes."""

    seed: int | None
    jobs: int | None
    scheduler: str | None
    progress: Progress | None
