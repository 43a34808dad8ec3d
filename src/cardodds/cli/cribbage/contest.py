"""The commands that pit players against each other."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from cardodds import cribbage, limits
from cardodds.cli.answers import answers, simulates
from cardodds.files import replacing
from cardodds.results import Result


@click.command()
@click.argument("first", metavar="PLAYER")
@click.argument("second", metavar="PLAYER")
@click.option(
    "--games", type=int, default=1000, show_default=True, metavar="N", help="Two to each shuffle."
)
@click.option("--target", type=int, default=121, metavar="121|61", help="The score that wins.")
@click.option(
    "--time-limit",
    type=float,
    default=limits.MOVE_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="For each answer of a cmd: player.",
)
@click.option(
    "--record",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write every game to this file, for `review`.",
)
@answers
@simulates
def match(record: Path | None = None, **question: Any) -> Result:
    """Play a match on duplicate deals.

    A player is random, greedy, fast, expert, or cmd:PROGRAM ARGS for a program that speaks the
    player protocol.

    \b
    Examples:
      cardodds cribbage match fast greedy --games 20000
      cardodds cribbage match expert "cmd:python my_bot.py" --games 500
    """
    if record is None:
        return cribbage.match(**question)
    from cardodds.cribbage.records.played import names_for, record_of

    names = names_for(question["first"], question["second"])
    with replacing(record) as file:
        return cribbage.match(
            **question, recorder=lambda deals: print(record_of(deals, names), end="", file=file)
        )


@click.command()
@click.argument("player", default="expert")
@click.option("--seed", type=int, help="Repeat an earlier run exactly.")
def bot(player: str, seed: int | None) -> None:
    """Answer the player protocol on standard input.

    PLAYER is random, greedy, fast or expert.

    \b
    Example:
      cardodds cribbage match greedy "cmd:cardodds cribbage bot fast"
    """
    from cardodds.cribbage.play.asking import Question, answer_to_json

    answering = cribbage.bot(player, seed)
    click.echo(f"seed {answering.seed}", err=True)
    for line in iter(partial(sys.stdin.buffer.readline, limits.PROTOCOL_LINE + 1), b""):
        if line.strip():
            click.echo(answer_to_json(answering.answer(Question.from_json(line))))
