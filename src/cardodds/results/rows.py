"""A simulation's trials, one to a row."""

import json
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any

from cardodds import limits
from cardodds.errors import LimitError
from cardodds.results.figures import plural
from cardodds.results.report import Report, Table
from cardodds.results.result import Result, csv_lines

_SHOWN = 20


@dataclass(frozen=True, repr=False)
class Rows(Result):
    """Nothing is kept: each reading plays the same trials again, a chunk at a time."""

    count: int
    seed: int
    chunks: Callable[[], Generator[Mapping[str, Any]]]  # each gives an array for each column
    notes: Sequence[str] = ()
    counted: str = "row"  # what `count` is of, if each trial has several rows

    exported = ("count", "seed")

    @property
    def caveats(self) -> Sequence[str]:
        return self.notes

    def rows(self) -> Generator[dict[str, Any]]:
        with closing(self.chunks()) as chunks:
            for chunk in chunks:
                yield from (dict(zip(chunk, row, strict=True)) for row in _rows(chunk))

    def columns(self) -> dict[str, Any]:
        import numpy as np

        self._check_size()
        chunks = list(self.chunks())
        return {name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]}

    def to_dict(self) -> dict[str, Any]:
        self._check_size()
        return self.fields() | {"rows": list(self.rows())}

    def stream_json(self) -> Iterator[str]:
        opening = json.dumps(self.fields()).removesuffix("}") + ', "rows": ['
        for place, row in enumerate(self.rows()):
            yield f"{',' if place else opening}\n{json.dumps(row, allow_nan=False)}"
        yield "\n]}\n"

    def stream_csv(self) -> Iterator[str]:
        for place, chunk in enumerate(self.chunks()):
            yield ("" if place else csv_lines([chunk])) + csv_lines(_rows(chunk))

    def report(self) -> Report:
        with closing(self.rows()) as rows:
            first = list(islice(rows, _SHOWN))
        cells = [[_cell(cell) for cell in row.values()] for row in first]
        headings = [name.replace("_", " ").capitalize() for name in first[0]]
        return Report(
            f"{plural(self.count, self.counted)} from seed {self.seed}. "
            "CSV and JSON give them all.",
            [Table(headings, cells, labels=0), *self.notes],
        )

    def _check_size(self) -> None:
        if self.count > limits.ROWS_IN_MEMORY:
            raise LimitError(
                f"{plural(self.count, self.counted)} are too many to hold at once; "
                f"the limit is {limits.ROWS_IN_MEMORY:,}. "
                "Stream them with stream_csv(), rows() or chunks().",
                "rows",
            )

    def __repr__(self) -> str:
        return f"<Rows: {self.count:,} from seed {self.seed}>"


def _rows(chunk: Mapping[str, Any]) -> Iterator[tuple[Any, ...]]:
    return zip(*(column.tolist() for column in chunk.values()), strict=True)


def _cell(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return f"{cell:,.2f}" if isinstance(cell, float) else str(cell)
