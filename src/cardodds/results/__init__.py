"""What every answer has in common."""

from cardodds.results.figures import exactly, percent, plural, points, signed
from cardodds.results.report import Block, HeatMap, Report, Table
from cardodds.results.result import Fields, Result
from cardodds.results.rows import Rows

__all__ = [
    "Block",
    "Fields",
    "HeatMap",
    "Report",
    "Result",
    "Rows",
    "Table",
    "exactly",
    "percent",
    "plural",
    "points",
    "signed",
]
