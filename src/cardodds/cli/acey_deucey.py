"""`cardodds acey-deucey`, whose tracker can follow a game as it is typed."""

import io
import sys
from typing import Any, cast

import click

from cardodds import acey_deucey as game
from cardodds.catalogue.acey_deucey import track
from cardodds.cli.questions import command, commands
from cardodds.errors import CardOddsError
from cardodds.results import Result


@click.group(commands=commands("acey_deucey"))
def acey_deucey() -> None:
    """Whether to bet on the card between, and how much.

    \b
    Examples:
      cardodds acey-deucey odds 3 Q --pot 10 --bankroll 20
      cardodds acey-deucey track --players 5 --bankroll 20
      cardodds acey-deucey card --save card.html --pair-sting 3
    """


def _track(**values: Any) -> Result:
    tracker = cast("game.Tracker", track.answer(values))
    return tracker if values["events"] else _follow(tracker)


acey_deucey.add_command(command(track, _track))


def _follow(tracker: game.Tracker) -> Result:
    from cardodds.render.terminal import Terminal

    flags, typing = click.get_current_context().params, sys.stdin.isatty()
    terminal = Terminal(sys.stderr if flags["as_json"] or flags["as_csv"] else None)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if typing:
        terminal.say(
            "Type cards as they appear, then bet 2 or pass. Also: undo, shuffle, help, quit."
        )
    while True:
        try:
            line = input(f"{'/'.join(tracker.expects)}> " if typing else "").strip()
        except EOFError:
            return tracker
        if line.lower() in ("quit", "exit"):
            return tracker
        if line.lower() in ("help", "?"):
            terminal.say(click.get_current_context().get_help().partition("\n\nOptions:")[0])
        elif line:
            try:
                tracker = tracker.after(line)
            except CardOddsError as error:
                if not typing:  # nobody is there to put it right, and later advice would be wrong
                    raise
                terminal.say(f"{error} That line was not taken.", "red")
                continue
            terminal.say(" ".join([*tracker.news, tracker.status]), "dim")
            if tracker.answer:
                terminal.say(tracker.headline, "bold" if tracker.mine else "")
