"""Reports for the terminal, within 80 columns."""

import io
import re
from typing import IO

import rich.box
import rich.table
from rich.console import Console, RenderableType
from rich.text import Text

from cardodds.cards import SUIT_SYMBOLS, SUITS
from cardodds.render.fitting import column_widths, fitted
from cardodds.render.shading import DARK_FROM, LEVELS, shaded_rows
from cardodds.results import HeatMap, Report, Table

WIDTH = 80
_LETTERS = str.maketrans(SUIT_SYMBOLS, SUITS)
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class Terminal:
    def __init__(self, file: IO[str] | None = None) -> None:
        self.console = Console(
            file=file, highlight=False, markup=False, emoji=False, force_jupyter=False
        )
        self.console.width = min(self.console.width, WIDTH)
        # Pipes get letters, which other programs and cardodds itself read back.
        self.symbols = self.console.is_terminal and not self.console.options.ascii_only

    def show(self, report: Report) -> None:
        self.say(report.headline, "bold")
        for block in report.blocks:
            self.console.print()
            if isinstance(block, str):
                self.say(block)
                continue
            if block.title:
                self.say(block.title, "bold")
            for number, part in enumerate(fitted(block, self.console.width)):
                if number:
                    self.console.print()
                self._print(self._table(part) if isinstance(part, Table) else self._grid(part))

    def say(self, words: str, style: str = "") -> None:
        self._print(self.text(words, style))

    def text(self, words: str, style: str = "") -> Text:
        words = _CONTROLS.sub(" ", words)  # a name from a file must not steer the terminal
        if not self.symbols:
            return Text(words.translate(_LETTERS), style)
        text = Text(words, style)
        text.highlight_regex(r"\w*[♦♥]", "red")
        return text

    def _print(self, drawn: RenderableType) -> None:
        lines = []
        for segments in self.console.render_lines(drawn, pad=False):
            lines.append(Text.assemble(*((part.text, part.style or "") for part in segments)))
            lines[-1].rstrip()
        self.console.print(Text("\n").join(lines), soft_wrap=True)

    def _table(self, table: Table) -> rich.table.Table:
        drawn = rich.table.Table(
            box=rich.box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
        )
        for place, width in enumerate(column_widths(table, self.console.width)):
            drawn.add_column(
                self.text(table.headings[place]),
                justify="left" if table.holds_words(place) else "right",
                overflow="fold",
                width=width,
            )
        for place, row in enumerate(table.rows):
            drawn.add_row(*map(self.text, row), style="bold" if place in table.best else None)
        return drawn

    def _grid(self, grid: HeatMap) -> rich.table.Table:
        drawn = rich.table.Table(box=None, padding=0)
        for heading in ("", *(f" {column}" for column in grid.columns)):
            drawn.add_column(self.text(heading), justify="right", overflow="fold")
        for label, cells in shaded_rows(grid):
            shaded = (
                Text(
                    f" {figure}",
                    f"{'#ffffff' if level >= DARK_FROM else '#000000'} on {LEVELS[level]}"
                    if figure
                    else "",
                )
                for figure, level in cells
            )
            drawn.add_row(self.text(label, "bold"), *shaded)
        return drawn


def as_text(report: Report) -> str:
    text = io.StringIO()
    Terminal(text).show(report)
    return text.getvalue().removesuffix("\n")
