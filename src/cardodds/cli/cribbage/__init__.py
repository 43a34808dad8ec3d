"""`cardodds cribbage`."""

import click

from cardodds.cli.lazy import LazyGroup
from cardodds.cli.questions import commands

_COMMANDS = {
    "contest": ("bot",),
    "playing": ("play",),
    "practising": ("practice",),
    "reviews": ("review", "games", "history"),
    "training": ("train", "measure"),
}


@click.group(
    cls=LazyGroup,
    commands=commands("cribbage"),
    homes={name: f"{__name__}.{module}" for module, names in _COMMANDS.items() for name in names},
)
def cribbage() -> None:
    """Count hands, choose throws and peg.

    \b
    Examples:
      cardodds cribbage score 5H 5D 5C JS --cut 5S
      cardodds cribbage discard A-4-6-7-8-K --pone
    """


# A negative score is then refused as a score, rather than as an unknown option.
cribbage.commands["board"].context_settings["ignore_unknown_options"] = True
