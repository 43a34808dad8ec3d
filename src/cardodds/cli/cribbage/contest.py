"""The command that plays for another program."""

import sys
from functools import partial

import click

from cardodds import cribbage, limits
from cardodds.catalogue.parameters import SEED
from cardodds.cli.options import option


@click.command()
@click.argument("player", default="expert")
@option(SEED)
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
