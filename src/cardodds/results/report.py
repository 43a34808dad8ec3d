"""An answer in words and tables, as plain data for the terminal, notebooks and the web."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    """The first `labels` columns are words, set left; the rest are figures, set right."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    labels: int = 1
    best: Collection[int] = ()  # rows to emphasise
    prose: bool = False  # the last column holds sentences

    def holds_words(self, column: int) -> bool:
        return column < self.labels or (self.prose and column == len(self.headings) - 1)


@dataclass(frozen=True)
class HeatMap:
    """A grid of figures, shaded by size. `None` leaves a cell empty."""

    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Sequence[float | None]]
    title: str = ""
    figure: str = ".2f"  # a format specification


type Block = str | Table | HeatMap


@dataclass(frozen=True)
class Report:
    headline: str
    blocks: Sequence[Block] = ()

    def besides(self, *shown: Block) -> list[Block]:
        """The blocks other than those that a page shows in its own way."""
        return [block for block in self.blocks if block not in shown]
