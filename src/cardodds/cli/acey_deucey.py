"""`cardodds acey-deucey`. Options stay text here: the library reads and checks them."""

import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from cardodds import acey_deucey as game
from cardodds.acey_deucey.simulation import strategies as usual
from cardodds.cli.answers import answers, simulates
from cardodds.cli.several import SeveralCards
from cardodds.errors import CardOddsError
from cardodds.files import save_drawing
from cardodds.render.strategy_card import as_card
from cardodds.results import Result

type Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


class RuleOption(click.Option):
    """Listed apart in the help."""

    def get_help_record(self, ctx: click.Context) -> None:
        return None


class UnderHouseRules(SeveralCards):
    """A command that takes every house rule as an option, and a file of them."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        file = click.Path(dir_okay=False, path_type=Path)
        words = "A TOML file of house rules; options override it."
        self.params.append(RuleOption(["--rules"], type=file, help=words))
        for rule in game.RULES:
            self.params.append(
                RuleOption(
                    [f"--{rule.name.replace('_', '-')}"],
                    metavar="|".join(rule.choices) or ("N" if rule.kind == "whole" else "X"),
                    help=rule.help + (f"  [default: {rule.default}]" if rule.default else ""),
                )
            )

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        rules = (option for option in self.params if isinstance(option, RuleOption))
        with formatter.section("House rules"):
            records = (click.Option.get_help_record(option, ctx) for option in rules)
            formatter.write_dl([record for record in records if record], col_max=24)


def _together(*options: Decorator) -> Decorator:
    def add(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return add


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value not in (None, ())}


knowledge = _together(
    click.option("--aces", metavar="N", help="Aces left in the undealt deck."),
    click.option("--twos", metavar="N", help="Twos left in the undealt deck."),
    click.option("--left", metavar="RANK=N", multiple=True, help="Any other count; repeatable."),
    click.option("--cards-left", metavar="N", help="Cards undealt, after those showing."),
    click.option(
        "--seen", metavar="CARDS", multiple=True, help="Cards gone since the shuffle, not showing."
    ),
)
fraction = click.option("--fraction", metavar="X", help="Bet this much of Kelly, such as half.")
purse = _together(
    click.option("--pot", metavar="X", help="What the pot holds."),
    click.option("--bankroll", metavar="X", help="What you have to play with."),
    fraction,
)


@click.group()
def acey_deucey() -> None:
    """Whether to bet on the card between, and how much.

    \b
    Examples:
      cardodds acey-deucey odds 3 Q --pot 10 --bankroll 20
      cardodds acey-deucey track --players 5 --bankroll 20
      cardodds acey-deucey card --save card.html --pair-sting 3
    """


acey_deucey.command_class = UnderHouseRules


@acey_deucey.command()
@click.argument("cards", nargs=-1, required=True, metavar="FIRST SECOND")
@click.option("--ace", metavar="low|high", help="How a first ace was called.")
@knowledge
@purse
@answers
def odds(cards: tuple[str, ...], **options: Any) -> Result:
    """Pass or bet on two cards, with the exact odds.

    \b
    Examples:
      cardodds acey-deucey odds 3 Q --pot 10 --bankroll 20
      cardodds acey-deucey odds 2 10 --aces 1 --twos 1 --cards-left 40
      cardodds acey-deucey odds A 9 --ace low --seen "K K Q 10 J"
    """
    return game.odds(cards, **_given(options))


@acey_deucey.command()
@knowledge
@click.option("--stake", metavar="X", help="The bet to weigh forfeits and payouts against.")
@answers
def ace(**options: Any) -> Result:
    """Call a first ace high or low.

    \b
    Examples:
      cardodds acey-deucey ace
      cardodds acey-deucey ace --seen "K K K Q Q J"
    """
    return game.ace(**_given(options))


@acey_deucey.command()
@click.option("--exceptions", is_flag=True, help="Only the good bets on a spread under 8.")
@answers
def table(**options: Any) -> Result:
    """Every state of two cards and the aces, twos and cards left.

    Up to six decks. For one page to take to the table, see the card command.

    \b
    Examples:
      cardodds acey-deucey table --plot states.png
      cardodds acey-deucey table --decks 2 --csv > states.csv
      cardodds acey-deucey table --exceptions --json
    """
    return game.table(**_given(options))


@acey_deucey.command()
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write it as an .html page that works offline.",
)
@fraction
@answers
def card(save: Path | None, **options: Any) -> Result:
    """A one-page strategy card for your table's rules.

    \b
    Examples:
      cardodds acey-deucey card --save card.html
      cardodds acey-deucey card --rules friday.toml --fraction half
    """
    if save and save.suffix.lower() not in (".html", ".htm"):
        raise click.UsageError(f"--save writes an .html file, not {save.name!r}.")
    found = game.card(**_given(options))
    if save:
        save_drawing(save, as_card(found.report()))
    return found


@acey_deucey.command()
@click.option("--strategy", metavar="NAME", multiple=True, help="One to compare; repeatable.")
@click.option(
    "--games", metavar="N", default=str(usual.GAMES), help="For each strategy.", show_default=True
)
@click.option(
    "--players", metavar="N", default=str(usual.PLAYERS), help="With you.", show_default=True
)
@click.option(
    "--opponents",
    metavar="NAME",
    default=usual.OPPONENTS,
    help="How the others play.",
    show_default=True,
)
@click.option(
    "--bankroll", metavar="X", help=f"Each player's.  [default: {usual.BANKROLL_ANTES} antes]"
)
@click.option(
    "--evening",
    metavar="N",
    default=str(usual.EVENING),
    help="Games played from one bankroll.",
    show_default=True,
)
@click.option(
    "--turn-limit",
    metavar="N",
    default=str(usual.TURN_LIMIT),
    help="Cut a game short here.",
    show_default=True,
)
@answers
@simulates
def simulate(**options: Any) -> Result:
    """Compare strategies over whole games.

    A strategy is spread:N (bet the pot on that spread or more), pot (bet it when favourable),
    kelly or kelly:FRACTION. After pot or kelly, @aces-twos or @all says what is counted.

    \b
    Examples:
      cardodds acey-deucey simulate --seed 1 --plot bankroll.png
      cardodds acey-deucey simulate --strategy kelly --strategy kelly@all
    """
    return game.simulate(**_given(options))


@acey_deucey.command()
@click.argument("events", nargs=-1)
@click.option("--players", metavar="N", help="With you. Without it, every turn is yours.")
@click.option("--seat", metavar="N", help="Yours, where seat 1 plays first.  [default: 1]")
@purse
@answers
def track(events: tuple[str, ...], **options: Any) -> Result:
    """Follow a game card by card, with advice each turn.

    \b
    5 Q               cards, as they are dealt
    pass (p)          no bet
    bet 2 (b 2)       also bet pot, or bet alone for the advised amount
    low, high         how a first ace was called
    higher, lower     the side of a higher-or-lower bet
    undo (u)          take back the last card or action
    shuffle           the deck was shuffled
    seen 5 K          cards shown outside a turn
    pot 12            put the pot right; likewise bankroll 20
    me                it is your turn
    ante              everyone antes again
    quit              stop

    With EVENTS, it answers once and stops.

    \b
    Examples:
      cardodds acey-deucey track --players 5 --seat 2 --bankroll 20
      cardodds acey-deucey track 5 9 pass 3 Q --pot 10 --bankroll 20
    """
    tracker = game.track(" ".join(events), **_given(options))
    return tracker if events else _follow(tracker)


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
