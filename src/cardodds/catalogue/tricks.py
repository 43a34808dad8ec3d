"""The trick-taking games' questions."""

from typing import Any

from cardodds import limits, tricks
from cardodds.catalogue.parameters import SEED, Parameter, argument, flag, with_default
from cardodds.catalogue.questions import Simulation, question
from cardodds.results import Result
from cardodds.tricks.games import GAMES, HOUSE_RULES, PLAYERS

GAME = (
    Parameter("game", "GAME", f"{', '.join(GAMES)}.", required=True),
    Parameter("players", "N", "Counting you.", kind=int, usual=4),
)
HOUSE = Parameter("house", "RULE", f"A house rule: {', '.join(HOUSE_RULES)}.", several=True)
DEAL = (
    argument("hand"),
    *GAME,
    Parameter("seat", "K", "From 1, on the dealer's left.", kind=int, required=True),
    Parameter("turned", "CARD", "The card turned up.", several=True),
    Parameter("trump", "SUIT", "After a turned wizard, or if no card is turned."),
    Parameter("bids", "BIDS", "So far, from seat 1, parted by commas."),
)
THINKING = (
    HOUSE,
    with_default("opponent", "KIND", "Opponents are skilled or random.", "skilled"),
    Parameter("seconds", "S", "Think for about this long.", kind=float, local=True),
    SEED,
)


@question(
    "tricks bid",
    *DEAL,
    *THINKING,
    example="hand=AQ4.K3..T9&game=oh-hell&seat=2&turned=2H&bids=1&seed=1",
)
def bid(**given: Any) -> Result:
    """What to bid, and how often each bid is made.

    A bid is a number or nil. In Euchre it is pass, order or a suit, and alone may follow
    the last two.

    \b
    Examples:
      cardodds tricks bid AS 4S KH 3H 9D 5D 8C --game oh-hell --seat 1 --turned 2H
      cardodds tricks bid AQ94.K3.872.JT92 --game spades --seat 3 --bids 3,nil
      cardodds tricks bid right AH 9H AS TC --game euchre --seat 1 --turned QH
    """
    return tricks.bid(**given)


@question(
    "tricks card",
    *DEAL,
    Parameter("played", "CARDS", "Every card in order, from the first lead.", several=True),
    Parameter("thrown", "CARD", "What you threw, as a Euchre dealer.", several=True),
    *THINKING,
    example="hand=AS+KH+3H&game=oh-hell&seat=2&turned=2H&bids=1,2,0,1&played=9D&seed=1",
)
def card(**given: Any) -> Result:
    """Which card to play, at any point of the deal.

    HAND is all the cards that you were dealt, played or not. A Euchre dealer who picks up
    is told what to throw.

    \b
    Examples:
      cardodds tricks card AS KH 3H --game oh-hell --seat 2 --turned 2H \\
          --bids 1,2,0,1 --played 9D
      cardodds tricks card JH AH AS 9C TD --game euchre --seat 4 --turned QH \\
          --bids pass,order
    """
    return tricks.card(**given)


def _check_match(**given: Any) -> None:
    from cardodds.tricks.contest.matches import read_match

    given.pop("rows", None)
    read_match(**given)


@question(
    "tricks match",
    argument("first", "PLAYER", several=False, offered=lambda: PLAYERS),
    argument("second", "PLAYER", several=False, offered=lambda: PLAYERS),
    *GAME,
    with_default("deals", "N", "Each shuffle is played from each seat.", 1000, kind=int),
    Parameter("hand-size", "N", "Cards each, in Oh Hell and Wizard.", kind=int, usual=7),
    HOUSE,
    flag("rows", "List every deal, for --csv or --json.", local=True),
    simulation=Simulation(
        "deals",
        limits.WEB_TRICK_DEALS,
        "first=fast&second=greedy&game=oh-hell&deals=2000",
        _check_match,
    ),
)
def match(**given: Any) -> Result:
    """Play a match on duplicate deals.

    A player is random, greedy, fast or expert. The first takes one seat, or one partnership,
    and the second takes all the others.

    \b
    Examples:
      cardodds tricks match expert greedy --game oh-hell --deals 200
      cardodds tricks match fast greedy --game euchre --deals 100000
    """
    answer: Result = tricks.match(**given)
    return answer
