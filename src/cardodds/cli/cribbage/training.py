"""The commands that rebuild the shipped tables and measure them."""

from pathlib import Path
from typing import Any

import click
import platformdirs

from cardodds.catalogue.parameters import JOBS, SEED
from cardodds.cli.answers import answers, progress_bar, simulates
from cardodds.cli.options import option
from cardodds.results import Result

_TABLES = click.Choice(["exact", "throws", "pegging", "outcomes", "endgame", "board", "variants"])


@click.command()
@click.argument("tables", nargs=-1, type=_TABLES)
@click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep checkpoints here.  [default: the cache folder]",
)
def train(tables: tuple[str, ...], work: Path | None) -> None:
    """Rebuild the tables that ship with cardodds, in place. Players never need this.

    A run that was stopped carries on when it is started again.

    \b
    Examples:
      cardodds cribbage train
      cardodds cribbage train board
    """
    from cardodds.cribbage.training.rebuild import rebuild

    with progress_bar("Training") as bar:

        def progress(table: str, done: int, total: int) -> None:
            if not done:
                click.echo(f"Building {table}.", err=True)
            if bar:
                bar(done, total)

        rebuild(
            tables,
            (work or platformdirs.user_cache_path("cardodds", appauthor=False)) / "training",
            progress,
        )


@click.group()
def measure() -> None:
    """Check the engine. Each measurement takes minutes.

    \b
    Example:
      cardodds cribbage measure exploitability
    """


@measure.command()
@answers
def exploitability() -> Result:
    """What the shipped pegging loses to an exact best reply.

    \b
    Example:
      cardodds cribbage measure exploitability
    """
    from cardodds.cribbage.training import proofs

    return proofs.exploitability()


@measure.command()
@click.option("--iterations", default=40, show_default=True, type=click.IntRange(1, 1000))
@answers
def equilibrium(iterations: int) -> Result:
    """Solve the play for four random cards each.

    \b
    Example:
      cardodds cribbage measure equilibrium --iterations 60
    """
    from cardodds.cribbage.training import proofs

    with progress_bar("Solving") as progress:
        return proofs.equilibrium(iterations, progress)


@measure.command()
@click.option(
    "--deals",
    default=1000,
    show_default=True,
    type=click.IntRange(20, 100_000),
    help="At each score. The other checks grow with it.",
)
@click.option(
    "--holes",
    default=14,
    show_default=True,
    type=click.IntRange(1, 24),
    help="Try every score with both players this near home.",
)
@option(SEED)
@option(JOBS)
@answers
def endgame(**question: Any) -> Result:
    """The endgame's chances, against deals played out.

    \b
    Example:
      cardodds cribbage measure endgame --deals 200 --holes 6
    """
    from cardodds.cribbage.training.endgame.checks import check_endgame

    with progress_bar("Playing") as progress:
        return check_endgame(**question, progress=progress)


@measure.command()
@click.argument("scores", nargs=-1)
@click.option("--games", default=40_000, show_default=True, type=int, help="From each score.")
@answers
@simulates
def board(**question: Any) -> Result:
    """The board's chances, against games from given scores.

    With no SCORES, it tries twenty near home.

    \b
    Example:
      cardodds cribbage measure board '120*-118' --games 10000
    """
    from cardodds.cribbage.training import proofs

    return proofs.board_check(**question)


@measure.command()
@click.option("--games", default=40_000, show_default=True, type=int)
@answers
@simulates
def calibration(**question: Any) -> Result:
    """The board's chances against expert's own results.

    \b
    Example:
      cardodds cribbage measure calibration --games 10000
    """
    from cardodds.cribbage.training import proofs

    return proofs.calibration(**question)
