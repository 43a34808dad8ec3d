"""The base of every answer: one object, shown as a report, JSON, CSV or a data frame."""

import csv
import dataclasses
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import isfinite
from typing import Any, ClassVar

from cardodds.cards import Card
from cardodds.probability.estimate import Estimate
from cardodds.results.report import Report


class Fields:
    """An object whose attributes become JSON under the same names."""

    __slots__ = ()
    exported: ClassVar[tuple[str, ...]] = ()  # by default, a dataclass's public fields
    nullable: ClassVar[tuple[str, ...]] = ()  # any other field is left out when it is None

    def fields(self) -> dict[str, Any]:
        return {
            name: value
            for name in self.exported or _public_fields(self.__class__)  # type: ignore[arg-type]
            if (value := getattr(self, name)) is not None or name in self.nullable
        }


class Result(Fields):
    __slots__ = ()
    table: ClassVar[str] = ""  # the attribute that holds its rows; without one it is a single row
    empty: ClassVar[tuple[str, ...]] = ()  # the table's columns when it has no rows

    def report(self) -> Report:
        raise NotImplementedError

    @property
    def caveats(self) -> Sequence[str]:
        """What changes the meaning of its figures, which a table alone doesn't say."""
        return ()

    def rows(self) -> Iterator[dict[str, Any]]:
        """The table as plain numbers and text."""
        for row in getattr(self, self.table) if self.table else [self]:
            yield dict(_cells(row.fields()))

    def is_subtotal(self, row: Mapping[str, Any]) -> bool:
        """Whether that row sums up others."""
        return False

    def columns(self) -> dict[str, Any]:
        """The table by column and without subtotals, as a pandas or Polars `DataFrame` takes it."""
        return self._by_column([row for row in self.rows() if not self.is_subtotal(row)])

    def _by_column(self, rows: list[dict[str, Any]]) -> dict[str, Any]:
        names = dict.fromkeys(name for row in rows for name in row) or self.empty
        return {name: [row.get(name) for row in rows] for name in names}

    def to_dict(self) -> dict[str, Any]:
        return {name: _plain(value) for name, value in self.fields().items()}

    def to_json(self) -> str:
        return "".join(self.stream_json())

    def to_csv(self) -> str:
        return "".join(self.stream_csv())

    def stream_json(self) -> Iterator[str]:
        """JSON in pieces; a table too large for memory overrides this."""
        yield json.dumps(self.to_dict(), allow_nan=False) + "\n"

    def stream_csv(self) -> Iterator[str]:
        columns = self._by_column(list(self.rows()))
        yield csv_lines([columns, *zip(*columns.values(), strict=True)])

    def __str__(self) -> str:
        from cardodds.render.terminal import as_text

        return as_text(self.report())

    def _repr_html_(self) -> str:
        from cardodds.render.html import for_notebook

        return for_notebook(self.report())


def csv_lines(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_spreadsheet_safe, row) for row in rows)
    return text.getvalue()


@cache
def _public_fields(kind: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(kind) if not field.name.startswith("_")]


def _plain(value: Any) -> Any:
    # The commonest kinds come first, since a discard has thousands of figures.
    match value:
        case float():
            return {"value": value}
        case Card():
            return str(value)
        case None | int() | str():
            return value
        case Fields():
            return {name: _plain(item) for name, item in value.fields().items()}
        case Fraction():
            return {"value": value.numerator / value.denominator, "exact": str(value)}
        case Estimate():
            bounds = dataclasses.asdict(value).items()
            return {name: bound if isfinite(bound) else None for name, bound in bounds}
        case Decimal():
            return int(value) if value == int(value) else float(value)
        case Mapping():
            return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value]


def _cells(fields: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """The fields that fit in one cell each."""
    for name, value in fields.items():
        match value:
            case Card():
                yield name, str(value)
            case Fraction() | Decimal():
                yield name, float(value)
            case Estimate():
                yield from {
                    name: value.value,
                    f"{name}_low": value.low if isfinite(value.low) else None,
                    f"{name}_high": value.high if isfinite(value.high) else None,
                }.items()
            case None | int() | float() | str():
                yield name, value
            case list() | tuple() if _are_words(value):
                yield (
                    name,
                    ("; " if value and isinstance(value[0], str) else " ").join(map(str, value)),
                )


def _are_words(items: Iterable[Any]) -> bool:
    return all(isinstance(item, Card | str) for item in items)


def _spreadsheet_safe(cell: Any) -> Any:
    if isinstance(cell, bool):
        return str(cell).lower()
    # A spreadsheet would run text that starts like a formula.
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
