"""Cribbage's questions."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from cardodds import cribbage, limits
from cardodds.catalogue.parameters import SEED, Parameter, argument, flag, with_default
from cardodds.catalogue.questions import Simulation, question
from cardodds.cribbage.questions import OPPONENTS, VARIANTS
from cardodds.results import Result

CARDS = argument("cards")
SEAT = (
    flag("dealer", "You deal: the crib is yours.", default=None),
    flag("pone", "They deal: the crib is theirs.", default=None),
)
SCORE = Parameter("score", "97-102", "Play to win from this score, yours first.")
MATCH_POINTS = flag("match-points", "Play for a tournament's points: a win 2, a skunk 3, a loss 0.")
# The options that `read_rules` takes.
VARIANT = with_default("variant", None, "The game.", VARIANTS[0], choices=VARIANTS)
PLAYERS = with_default("players", "2|3|4", "Four play as two partnerships.", 2, kind=int)
LOWBALL = flag("lowball", "Lowball: the first to reach the target loses.")
TARGET = Parameter(
    "target",
    "N",
    "The score that ends a game, from 31 to 121.",
    kind=int,
    usual="121; five-card 61",
)
GAME = (VARIANT, PLAYERS, LOWBALL, TARGET)
PLACE = Parameter("seat", "K", "Your seat, from 1 on the dealer's left.", kind=int)
SIMULATE = Parameter("simulate", "N", "Also score N random cribs for each throw.", kind=int)


@question(
    "cribbage score",
    CARDS,
    Parameter("cut", "CARD", "The starter, turned up on the pack."),
    flag("crib", "Count a crib, where a flush needs all five cards."),
    VARIANT,
    example="cards=5H+5D+5C+JS&cut=5S",
)
def score(**given: Any) -> Result:
    """Count a hand or a crib, aloud and combination by combination.

    \b
    Examples:
      cardodds cribbage score 5H 5D 5C JS --cut 5S
      cardodds cribbage score 2H 4H 6H 8H --cut QS --crib
      cardodds cribbage score 4-4-5-5 --cut 6
      cardodds cribbage score 5H 6H 7H --cut 8H --variant five-card
    """
    return cribbage.score(**given)


@question(
    "cribbage discard",
    CARDS,
    *SEAT,
    flag("partner", "The crib is your partner's, with four players."),
    Parameter(
        "opponent", None, "How they throw.", choices=OPPONENTS, usual="skilled, for 2 players"
    ),
    SCORE,
    MATCH_POINTS,
    *GAME,
    PLACE,
    example="cards=AS+AH+4S+6D+7D+8C&dealer=true",
)
def discard(**given: Any) -> Result:
    """Rank every throw from your deal, and say why the best is best.

    The charts are `distributions` and `cuts`.

    \b
    Examples:
      cardodds cribbage discard AS AH 4S 6D 7D 8C --dealer --opponent random
      cardodds cribbage discard A-4-6-7-8-K --pone --plot throws.png
      cardodds cribbage discard 2 3 4 9 9 K --score '115-117*'
      cardodds cribbage discard 5H 6S 7D JC KH --players 4 --partner --opponent skilled
      cardodds cribbage discard 3C 5D 6H 7S KC --variant five-card --score '52-55*'
    """
    return cribbage.discard(**given)


def _check_cribs(dealer: bool | None = None, pone: bool | None = None, **given: Any) -> None:
    from cardodds.cribbage.analysis.crib_report import read_crib_terms

    read_crib_terms(dealer, pone, **given)


@question(
    "cribbage crib-table",
    *SEAT,
    with_default("opponent", None, "How they throw.", "random", choices=OPPONENTS),
    SIMULATE,
    remembered=True,
    simulation=Simulation("simulate", limits.WEB_CRIBS, "simulate=10000", _check_cribs),
)
def crib_table(**given: Any) -> Result:
    """The mean crib from every two cards that you could throw.

    The charts are `heat-map` and `histogram`.

    \b
    Examples:
      cardodds cribbage crib-table
      cardodds cribbage crib-table --opponent skilled --pone
      cardodds cribbage crib-table --plot cribs.png --chart heat-map
      cardodds cribbage crib-table --simulate 10000 --csv
    """
    return cribbage.crib_table(**given)


@question(
    "cribbage suits",
    SIMULATE,
    remembered=True,
    simulation=Simulation("simulate", limits.WEB_CRIBS, "simulate=10000"),
)
def suits(**given: Any) -> Result:
    """What throwing two cards of one suit is worth.

    \b
    Examples:
      cardodds cribbage suits
      cardodds cribbage suits --simulate 10000 --seed 1
    """
    return cribbage.suits(**given)


@question("cribbage stats", remembered=True)
def stats() -> Result:
    """How often each score comes up, over all hands and cribs.

    \b
    Examples:
      cardodds cribbage stats
      cardodds cribbage stats --plot scores.svg
    """
    return cribbage.stats()


@question(
    "cribbage tally",
    CARDS,
    VARIANT,
    PLAYERS,
    flag("every-go", "A final go is one player's, and doesn't end the count for all."),
    example="cards=K+Q+5+go+9+8+7",
)
def tally(**given: Any) -> Result:
    """Score a play card by card, with every reason.

    Give the cards in turn order, with `go` where a player first can't lay. The goes that end a
    count may be left out.

    \b
    Examples:
      cardodds cribbage tally 4 6 5
      cardodds cribbage tally K Q 5 go 9 7 8 7
      cardodds cribbage tally K Q 5 go 5 --players 3
    """
    return cribbage.tally(**given)


@question(
    "cribbage peg",
    argument("kept"),
    *SEAT,
    Parameter("played", "CARDS", "The play so far, from the lead.", default=""),
    Parameter("cut", "CARD", "The starter."),
    Parameter("thrown", "CARDS", "What you threw."),
    SCORE,
    MATCH_POINTS,
    *GAME,
    PLACE,
    SEED,
    example="kept=5+6+9+K&dealer=true&played=10",
)
def peg(**given: Any) -> Result:
    """Rank the cards that you can lay. KEPT is all that you kept, played or not.

    --played accepts `go`, and `pone:` or `dealer:` before a card to say whose it is.

    \b
    Examples:
      cardodds cribbage peg 4 5 6 K --pone
      cardodds cribbage peg 5 6 9 K --dealer --played "10 5 5"
      cardodds cribbage peg AH 6D 7D 8C --played 9C --cut KD --score '117*-115'
      cardodds cribbage peg 4 5 6 K --players 3 --seat 2 --played 9 --seed 1
    """
    return cribbage.peg(**given)


@question(
    "cribbage board",
    argument("score"),
    *SEAT,
    MATCH_POINTS,
    VARIANT,
    TARGET,
    example="score=97-102&dealer=true",
)
def board(score: tuple[str, ...], **given: Any) -> Result:
    """Your chances from a score, and whether to attack or defend.

    The score is that at the start of a deal. Yours comes first, and a star marks the
    dealer's.

    \b
    Examples:
      cardodds cribbage board '97*-102'
      cardodds cribbage board 85-110 --pone --match-points
      cardodds cribbage board 0-0 --dealer --plot board.png
      cardodds cribbage board '40*-45' --variant five-card
    """
    return cribbage.board(" ".join(score), **given)


def _built_in_players() -> Collection[str]:
    from cardodds.cribbage.contest.players import NAMES

    return NAMES


def _read_match(
    first: str, second: str, third: str | None = None, score: str | None = None, **given: Any
) -> tuple[list[str], tuple[int, ...] | None]:
    """The names for a record, and the scores to start from."""
    from cardodds.cribbage.contest.terms import read_entrants, read_start
    from cardodds.cribbage.play.rules import read_rules

    rules = read_rules(**{each.name: given[each.name] for each in GAME if each.name in given})
    sides = read_entrants([first, second, *filter(None, [third])], rules)
    return [*map(str, sides)] * (rules.players // rules.sides), read_start(score, rules)


@question(
    "cribbage match",
    argument("first", "PLAYER", several=False, offered=_built_in_players),
    argument("second", "PLAYER", several=False, offered=_built_in_players),
    argument("third", "[PLAYER]", several=False, required=False, offered=_built_in_players),
    with_default("games", "N", "Each shuffle is played once for each side.", 1000, kind=int),
    Parameter("score", "117-118*", "Start from this score. Each player takes each side of it."),
    *GAME,
    Parameter(
        "rows", None, "List each one, for --csv or --json.", choices=("games", "deals"), local=True
    ),
    with_default(
        "time-limit",
        "SECONDS",
        "For each answer of a cmd: player.",
        limits.MOVE_SECONDS,
        kind=float,
        local=True,
    ),
    Parameter(
        "record", None, "Write every game to this file, for `review`.", kind=Path, local=True
    ),
    simulation=Simulation(
        "games", limits.WEB_GAMES, "first=fast&second=greedy&games=2000", _read_match
    ),
)
def match(
    first: str, second: str, third: str | None = None, record: Path | None = None, **given: Any
) -> Result:
    """Play a match on duplicate deals.

    A player is random, greedy, fast, expert, or cmd:PROGRAM ARGS for a program that speaks the
    player protocol. Name one for each side: three with --players 3, and otherwise two.

    \b
    Examples:
      cardodds cribbage match fast greedy --games 20000
      cardodds cribbage match expert fast --score '117-118*'
      cardodds cribbage match expert greedy greedy --players 3 --games 300
      cardodds cribbage match fast greedy --lowball --rows deals --csv
      cardodds cribbage match expert "cmd:python my_bot.py" --games 500
    """
    players = [first, second, *filter(None, [third])]
    if record is None:
        found: Result = cribbage.match(*players, **given)
        return found
    from cardodds.cribbage.records.played import names_for, record_of
    from cardodds.files import replacing

    seated, start = _read_match(first, second, third, **given)
    names = names_for(*seated)
    with replacing(record) as file:
        recorded: Result = cribbage.match(
            *players,
            **given,
            recorder=lambda game: print(record_of(game, names, start), end="", file=file),
        )
    return recorded
