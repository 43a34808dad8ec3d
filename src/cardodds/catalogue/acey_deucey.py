"""Acey Deucey's questions. Their values stay text here: the library reads and checks them."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from cardodds import acey_deucey, limits
from cardodds.acey_deucey.simulation import strategies
from cardodds.catalogue.parameters import Parameter, argument, flag, with_default
from cardodds.catalogue.questions import Simulation, question
from cardodds.errors import LimitError, UnreadableError, named
from cardodds.results import Result


def _house_rule(rule: acey_deucey.Rule) -> Parameter:
    metavar = "|".join(rule.choices) or ("N" if rule.kind == "whole" else "X")
    return Parameter(rule.name.replace("_", "-"), metavar, rule.help, usual=rule.default)


_RULES_FILE = Parameter(
    "rules", None, "A TOML file of house rules; options override it.", kind=Path, local=True
)
HOUSE_RULES = [
    replace(each, heading="House rules")
    for each in (_RULES_FILE, *map(_house_rule, acey_deucey.RULES))
]
KNOWLEDGE = (
    Parameter("aces", "N", "Aces left in the undealt deck."),
    Parameter("twos", "N", "Twos left in the undealt deck."),
    Parameter("left", "RANK=N", "Any other count; repeatable.", several=True),
    Parameter("cards-left", "N", "Cards undealt, after those showing."),
    Parameter("seen", "CARDS", "Cards gone since the shuffle, not showing.", several=True),
)
FRACTION = Parameter("fraction", "X", "Bet this much of Kelly, such as half.")
PURSE = (
    Parameter("pot", "X", "What the pot holds."),
    Parameter("bankroll", "X", "What you have to play with."),
    FRACTION,
)


@question(
    "acey-deucey odds",
    argument("cards", "FIRST SECOND", parts=("first", "second")),
    Parameter("ace", "low|high", "How a first ace was called."),
    *KNOWLEDGE,
    *PURSE,
    *HOUSE_RULES,
    example="cards=3+Q&pot=10&bankroll=20",
)
def odds(cards: tuple[str, ...], **given: Any) -> Result:
    """Pass or bet on two cards, with the exact odds.

    \b
    Examples:
      cardodds acey-deucey odds 3 Q --pot 10 --bankroll 20
      cardodds acey-deucey odds 2 10 --aces 1 --twos 1 --cards-left 40
      cardodds acey-deucey odds A 9 --ace low --seen "K K Q 10 J"
    """
    return acey_deucey.odds(cards, **given)


@question(
    "acey-deucey ace",
    *KNOWLEDGE,
    Parameter("stake", "X", "The bet to weigh forfeits and payouts against."),
    *HOUSE_RULES,
    example="seen=K+K+Q",
)
def ace(**given: Any) -> Result:
    """Call a first ace high or low.

    \b
    Examples:
      cardodds acey-deucey ace
      cardodds acey-deucey ace --seen "K K K Q Q J"
    """
    return acey_deucey.ace(**given)


def _check_states(table: acey_deucey.StateTable) -> None:
    if table.count > limits.WEB_STATES:
        raise LimitError(
            f"The API lists at most {limits.WEB_STATES:,} states, not {table.count:,}: "
            "ask for fewer decks or for the exceptions, or use the command.",
            "decks",
        )


@question(
    "acey-deucey table",
    flag("exceptions", "Only the good bets on a spread under 8."),
    *HOUSE_RULES,
    example="exceptions=true",
    remembered=True,
    check_size=_check_states,
)
def table(**given: Any) -> Result:
    """Every state of two cards and the aces, twos and cards left.

    Up to six decks. For one page to take to the table, see the card command.

    \b
    Examples:
      cardodds acey-deucey table --plot states.png
      cardodds acey-deucey table --decks 2 --csv > states.csv
      cardodds acey-deucey table --exceptions --json
    """
    return acey_deucey.table(**given)


@question(
    "acey-deucey card",
    Parameter("save", None, "Write it as an .html page that works offline.", kind=Path, local=True),
    FRACTION,
    *HOUSE_RULES,
    remembered=True,
)
def card(save: Path | None = None, **given: Any) -> Result:
    """A one-page strategy card for your table's rules.

    \b
    Examples:
      cardodds acey-deucey card --save card.html
      cardodds acey-deucey card --rules friday.toml --fraction half
    """
    if save and save.suffix.lower() not in (".html", ".htm"):
        raise UnreadableError(
            t"{named('save')} writes an .html file, not {repr(save.name)}.", "save"
        )
    found = acey_deucey.card(**given)
    if save:
        from cardodds.files import save_drawing
        from cardodds.render.strategy_card import as_card

        save_drawing(save, as_card(found.report()))
    return found


def _check_comparison(**given: Any) -> None:
    from cardodds.acey_deucey.simulation.comparing import read_simulation

    given.pop("rows", None)
    read_simulation(**given)


@question(
    "acey-deucey simulate",
    Parameter("strategy", "NAME", "One to compare; repeatable.", several=True),
    with_default("games", "N", "For each strategy.", str(strategies.GAMES)),
    Parameter("players", "N", "With you.", usual=strategies.PLAYERS),
    Parameter(
        "opponents",
        "NAME",
        "One strategy for all the others, or one for each in turn.",
        several=True,
        usual=strategies.OPPONENTS,
    ),
    Parameter("bankroll", "X", "Each player's.", usual=f"{strategies.BANKROLL_ANTES} antes"),
    with_default("evening", "N", "Games played from one bankroll.", str(strategies.EVENING)),
    with_default("turn-limit", "N", "Cut a game short here.", str(strategies.TURN_LIMIT)),
    flag("rows", "List every evening, for --csv or --json.", local=True),
    *HOUSE_RULES,
    simulation=Simulation("games", limits.WEB_GAMES, "games=20000", _check_comparison),
)
def simulate(**given: Any) -> Result:
    """Compare strategies over whole games.

    A strategy is spread:N (bet the pot on that spread or more), pot (bet it when favourable),
    flat:X (bet that much when favourable), kelly or kelly:FRACTION. After any of them,
    @aces-twos or @all says what is counted.

    \b
    Examples:
      cardodds acey-deucey simulate --seed 1 --plot bankroll.png
      cardodds acey-deucey simulate --strategy kelly --strategy kelly@all
      cardodds acey-deucey simulate --opponents pot,flat:2,kelly@all --rows --csv
    """
    found: Result = acey_deucey.simulate(**given)
    return found


@question(
    "acey-deucey track",
    argument("events", required=False),
    Parameter("players", "N", "With you. Without it, every turn is yours."),
    Parameter("seat", "N", "Yours, where seat 1 plays first.", usual=1),
    *PURSE,
    *HOUSE_RULES,
    example="events=5+9+pass+3+Q&pot=10&bankroll=20",
)
def track(events: tuple[str, ...], **given: Any) -> Result:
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
    set sting 3       change a rule, the players or your seat from now on
    anyway            after a bet or pass that was questioned: it was made
    me                it is your turn
    ante              everyone antes again
    quit              stop

    With EVENTS, it answers once and stops.

    \b
    Examples:
      cardodds acey-deucey track --players 5 --seat 2 --bankroll 20
      cardodds acey-deucey track 5 9 pass 3 Q --pot 10 --bankroll 20
    """
    return acey_deucey.track(" ".join(events), **given)


@question(
    "acey-deucey red-dog",
    argument("cards", "[FIRST SECOND]", required=False, parts=("first", "second")),
    Parameter("decks", "N", "In the shoe.", usual=1),
    example="cards=3+J&decks=6",
)
def red_dog(cards: tuple[str, ...], **given: Any) -> Result:
    """The casino's version: whether to raise, or the house's edge.

    \b
    Examples:
      cardodds acey-deucey red-dog 3 J
      cardodds acey-deucey red-dog --decks 6
    """
    return acey_deucey.red_dog(cards if any(cards) else None, **given)
