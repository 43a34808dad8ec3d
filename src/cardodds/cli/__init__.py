"""The `cardodds` command. Each command reads input, calls one library function and shows it."""

import codecs
import io
import logging
import os
import signal
import sys

import click

from cardodds.cli.lazy import LazyGroup
from cardodds.errors import CardOddsError

_PLAIN = {"♣": "C", "♦": "D", "♥": "H", "♠": "S", "±": "+/-"}


@click.group(
    cls=LazyGroup,
    homes={
        "cribbage": "cardodds.cli.cribbage",
        "tricks": "cardodds.cli.tricks",
        "best-card": "cardodds.cli.best_card",
        "acey-deucey": "cardodds.cli.acey_deucey",
        "serve": "cardodds.cli.serve",
        "completion": "cardodds.cli.completion",
    },
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 80},
)
@click.version_option(package_name="cardodds")
def cardodds() -> None:
    """What to do with your cards, and how sure that is.

    \b
    Examples:
      cardodds cribbage discard AS AH 4S 6D 7D 8C --dealer
      cardodds tricks bid AQ4.K3..T9 --game oh-hell --seat 1 --turned 2H
      cardodds best-card K --players 5 --hand-size 3
      cardodds acey-deucey odds 3 Q --pot 10 --bankroll 20
    """


def main() -> None:
    # The matrices are small, and NumPy's own threads only spin against ours.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _set_up_streams()
    _tidy_up_when_ended()
    sys.exit(run(sys.argv[1:]))


def run(words: list[str]) -> int:
    """Run one command and give its exit status; every refusal is one message and status 2."""
    try:
        # A score's star must not be matched against file names on Windows.
        status = cardodds.main(words, "cardodds", standalone_mode=False, windows_expand_args=False)
    except click.exceptions.NoArgsIsHelpError as bare:
        click.echo(bare.format_message())
        return 0
    except click.ClickException as error:
        return _refuse(error.format_message())
    except CardOddsError as error:
        return _refuse(str(error))
    except OSError as error:
        return _refuse(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except click.Abort:
        click.echo("Stopped.", err=True)
        return 130
    return int(status or 0)


def _refuse(message: str) -> int:
    click.echo(f"Error: {message}", err=True)
    return 2


def _in_plain_letters(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _PLAIN.get(error.object[error.start], "?"), error.start + 1


def _tidy_up_when_ended() -> None:
    """`kill` and a closed terminal then unwind as Ctrl-C does, leaving no player or file behind."""
    for ending in signal.Signals:
        if ending.name in ("SIGTERM", "SIGHUP") and signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))


def _set_up_streams() -> None:
    codecs.register_error("plain", _in_plain_letters)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="plain")
    notices = logging.getLogger("cardodds")
    notices.setLevel(logging.INFO)
    notices.addHandler(logging.StreamHandler())
