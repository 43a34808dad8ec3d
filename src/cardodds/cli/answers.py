"""The options that commands share: how an answer is shown, and how long work is run."""

import functools
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from cardodds.catalogue.parameters import JOBS, SCHEDULER, SEED
from cardodds.cli.options import option
from cardodds.results import Result


def answers(command: Callable[..., Result]) -> Callable[..., None]:
    """Add --json, --csv, --plot and --chart to a command that returns a result."""

    @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    @click.option("--csv", "as_csv", is_flag=True, help="Print the table as CSV.")
    @click.option(
        "--plot",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Save the charts as .png, .svg or .html.",
    )
    @click.option("--chart", metavar="NAME", help="Save only this chart.")
    @functools.wraps(command)
    def show(
        as_json: bool, as_csv: bool, plot: Path | None, chart: str | None, **options: Any
    ) -> None:
        if as_json and as_csv:
            raise click.UsageError("Choose --json or --csv, not both.")
        if chart and not plot:
            raise click.UsageError("--chart needs --plot FILE to save it in.")
        if plot:
            _check_plot(plot)
        result = command(**options)
        if plot:
            from cardodds import charts

            charts.save(result, plot, chart)
        if as_csv and (seed := getattr(result, "seed", None)) is not None:
            click.echo(f"seed {seed}", err=True)
        for caveat in result.caveats if as_csv else ():
            click.echo(caveat, err=True)
        if as_csv and isinstance(sys.stdout, io.TextIOWrapper):
            # The system's own encoding may lack the letters of a name.
            sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
        if as_json or as_csv:
            sys.stdout.writelines(result.stream_json() if as_json else result.stream_csv())
            sys.stdout.flush()
        else:
            from cardodds.render.terminal import Terminal

            Terminal().show(result.report())

    return show


def _check_plot(plot: Path) -> None:
    """Refuse a file that can't be written before the work, which may be long."""
    from cardodds.charts.files import FORMATS

    if plot.suffix.lower() not in FORMATS:
        raise click.UsageError(f"--plot writes {', '.join(FORMATS)} files, not {plot.name!r}.")
    if not plot.parent.is_dir():
        raise click.UsageError(f"--plot: there is no folder {str(plot.parent)!r}.")


def simulates(command: Callable[..., Result]) -> Callable[..., Result]:
    """Add --seed, --jobs and --scheduler, and pass them on with `progress` as keywords."""

    @option(SEED)
    @option(JOBS)
    @option(SCHEDULER)
    @functools.wraps(command)
    def simulate(**options: Any) -> Result:
        with progress_bar("Simulating") as progress:
            return command(**options, progress=progress)

    return simulate


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[int, int], None] | None]:
    """A callback that draws a bar on standard error, or None where that isn't a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(doing, visible=False)
        yield lambda done, total: bar.update(task, completed=done, total=total, visible=True)
