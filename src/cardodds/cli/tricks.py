"""`cardodds tricks`."""

import click

from cardodds.cli.questions import commands


@click.group(commands=commands("tricks"))
def tricks() -> None:
    """What to bid and play in Oh Hell, Wizard, Spades and Euchre.

    \b
    Examples:
      cardodds tricks bid AQ4.K3..T9 --game oh-hell --seat 2 --turned 2H --bids 1
      cardodds tricks match expert greedy --game euchre --deals 200
    """
