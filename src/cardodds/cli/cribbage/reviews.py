"""The commands that look back: reviews, stored games and history."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardodds import coach, cribbage, limits
from cardodds.catalogue.cribbage import MATCH_POINTS
from cardodds.catalogue.parameters import JOBS, SCHEDULER
from cardodds.cli.answers import answers, progress_bar
from cardodds.cli.options import option
from cardodds.errors import CardOddsError, within
from cardodds.files import replacing
from cardodds.results import Result, plural

if TYPE_CHECKING:
    from cardodds.cribbage import Record

_FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)


@click.command()
@click.argument("file", type=_FILE)
@click.option("--game", type=int, metavar="N", help="Review only this game of the file.")
@option(MATCH_POINTS)
@option(JOBS)
@option(SCHEDULER)
@answers
def review(file: Path, game: int | None, **options: Any) -> Result:
    """Grade the games in a file, and tell luck from skill.

    FILE is plain text, or - for standard input. One deal is enough:

    \b
      Deal 1: 111*-102
      North: 3-7-8-9 (5-Q)
      South: 4-?-?-?
      Cut: 10
      Play: 4 8

    \b
    Examples:
      cardodds cribbage review game.txt --plot game.png
      cardodds cribbage review season.txt --game 3 --match-points
    """
    records = _read(file)
    if game is not None:
        records = [records[within("game", game, 1, len(records)) - 1]]
    with progress_bar("Reviewing") as progress:
        return cribbage.review(records, **options, progress=progress)


@click.command()
@click.option("--by", metavar="day|week|month", help="By default, whichever suits its length.")
@answers
def history(by: str | None) -> Result:
    """Your error rate over time, from games and drills.

    \b
    Example:
      cardodds cribbage history --by week --plot progress.png
    """
    return coach.Coach().history(by and by.lower())


class _ListsByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        bare = not args or (args[0].startswith("-") and args[0] not in ctx.help_option_names)
        return super().parse_args(ctx, ["list", *args] if bare else args)


@click.group(cls=_ListsByDefault)
def games() -> None:
    """List, review, export, import and delete your stored games.

    They are kept in your data folder, or in CARDODDS_HOME.

    \b
    Examples:
      cardodds cribbage games
      cardodds cribbage games review 3
      cardodds cribbage games export --output all.txt
    """


@games.command("list")
@click.option("--last", type=int, metavar="N", help="Only the newest N.")
@answers
def list_games(last: int | None) -> Result:
    """List the stored games, the newest first.

    \b
    Example:
      cardodds cribbage games list --last 5
    """
    return coach.Coach().games(last)


@games.command("review")
@click.argument("game", type=int)
@option(MATCH_POINTS)
@answers
def review_stored(game: int, match_points: bool) -> Result:
    """Review a stored game, finished or not.

    \b
    Example:
      cardodds cribbage games review 3 --plot game.png
    """
    return coach.Coach().review(game, match_points=match_points)


@games.command()
@click.argument("numbers", metavar="[GAME]...", type=int, nargs=-1)
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="A file.")
def export(numbers: tuple[int, ...], output: Path | None) -> None:
    """Print these games as records, or all of them.

    A game still being played has only the cards that you have seen.

    \b
    Example:
      cardodds cribbage games export 3 4 --output two.txt
    """
    from cardodds.coach.exporting import holds_all_of

    club = coach.Coach()
    texts = [*club.export(numbers or None)]
    if not texts:
        raise coach.NotFoundError(f"No games are stored in {club.path}, so nothing was written.")
    if output and str(output) != "-":
        with replacing(output, holds_all_of) as file:
            file.writelines(texts)
    else:
        sys.stdout.buffer.write("".join(texts).encode())  # a record is UTF-8 wherever it goes


@games.command("import")
@click.argument("files", metavar="FILE...", type=_FILE, nargs=-1, required=True)
@click.option("--me", metavar="NAME", help="Whose decisions join your history.  [default: You]")
@answers
def import_games(files: tuple[Path, ...], me: str | None) -> Result:
    """Store the games in files of records.

    On any error none is stored. A game that is already stored is brought up to date.

    \b
    Example:
      cardodds cribbage games import club-night.txt --me North
    """
    files = tuple(match for file in files for match in _matches(file))
    records = [record for file in files for record in _read(file, named=len(files) > 1)]
    with progress_bar("Importing") as progress:
        return coach.Coach().import_games(records, me, progress)


@games.command()
@click.argument("numbers", metavar="GAME...", type=int, nargs=-1, required=True)
def delete(numbers: tuple[int, ...]) -> None:
    """Delete stored games for good, with their part in your history.

    \b
    Example:
      cardodds cribbage games delete 3
    """
    coach.Coach().delete(*numbers)
    click.echo(f"Deleted {plural(len({*numbers}), 'game')}.")


def _matches(file: Path) -> list[Path]:
    """Windows leaves `*.txt` to the program. A name that matches nothing is refused when read."""
    if file.exists() or not {*"*?"} & {*str(file)}:
        return [file]
    # Brackets are ordinary letters to Windows.
    pattern = str(file.relative_to(file.anchor)).replace("[", "[[]")
    return sorted(each for each in Path(file.anchor).glob(pattern) if each.is_file()) or [file]


def _read(file: Path, named: bool = False) -> list[Record]:
    with progress_bar("Reading") as progress:
        try:
            if str(file) == "-":
                text = sys.stdin.buffer.read(limits.RECORD_BYTES + 1)
                return cribbage.read_records(text, progress)
            return cribbage.open_records(file, progress)
        except CardOddsError as error:
            raise type(error)(f"{file}: {error}" if named else str(error), "file") from None
