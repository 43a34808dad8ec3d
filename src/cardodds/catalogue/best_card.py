"""Best card's questions."""

from typing import Any

from cardodds import best_card, limits
from cardodds.cards import DECKS, GAME_DECKS
from cardodds.catalogue.parameters import Parameter, argument, flag, with_default
from cardodds.catalogue.questions import Simulation, question
from cardodds.results import Result

PARTNER = flag("partner", "One other player is on your side.")
DECK = (
    Parameter("game", "GAME", f"Its deck and rule for following suit: {', '.join(GAME_DECKS)}."),
    Parameter("deck", "NAME", f"{', '.join(DECKS)}.", default="standard"),
    Parameter("decks", "K", "Decks shuffled together.", kind=int, default=1),
    Parameter("jokers", "N", "Jokers added, as top trumps; in Pitch, low.", kind=int, default=0),
    Parameter("trump", "SUIT", "The trump suit."),
)


@question(
    "best-card",
    argument("card", required=False),
    Parameter("players", "P", "Counting you.", kind=int, required=True),
    Parameter("hand-size", "N", "Cards each.", kind=int, usual="those you name"),
    Parameter("hand", "CARDS", "The rest of your hand.", several=True),
    Parameter("seen", "CARDS", "Cards in nobody's hand.", several=True),
    Parameter("held", "CARD=WHO", "WHO is partner or opponent.", several=True),
    PARTNER,
    *DECK,
    flag("explain", "Show the working.", alias="working"),
    Parameter("simulate", "GAMES", "Also deal this many games.", kind=int),
    example="card=KS&players=5&hand-size=3",
    simulation=Simulation(
        "simulate",
        limits.WEB_DEALS,
        "simulate=1000000&card=KS&players=5&hand-size=3",
        lambda simulate, **given: best_card.odds(**given),
    ),
)
def odds(**given: Any) -> Result:
    """The chance that your card is best, or takes the trick.

    Only higher cards of its suit, and trumps, beat a card; an equal one doesn't. Cards of
    yours that you don't name are taken not to beat it. Name your whole hand to see every
    card. `cardodds best-card table` prints a cheat sheet.

    \b
    Examples:
      cardodds best-card K --players 5 --hand-size 3 --explain
      cardodds best-card AS 4S KH 3H 9D 5D 8C --players 4 --trump H --seen 2H
      cardodds best-card left --players 4 --hand-size 5 --game euchre --trump H
      cardodds best-card AQ4.K3..T92 --players 4 --game pitch --trump H
      cardodds best-card Q --players 4 --hand-size 6 --simulate 1000000
    """
    return best_card.odds(**given)


@question(
    "best-card table",
    Parameter("card", "CARDS", "Only these cards.", several=True),
    with_default("players", "RANGE", "Counting you.", "2-6"),
    with_default("hand-size", "RANGE", "Cards each.", "1-6"),
    PARTNER,
    *DECK,
    example="card=Q",
)
def table(**given: Any) -> Result:
    """A one-page cheat sheet: how often each card is the best dealt.

    With trumps, it gives how often each takes the trick when led. Its charts are
    `card` and `compare`.

    \b
    Examples:
      cardodds best-card table
      cardodds best-card table --card Q --players 2-8 --plot queen.png
      cardodds best-card table --game euchre --partner --players 4
    """
    return best_card.table(**given)
