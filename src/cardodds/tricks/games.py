"""The games, each as the parameters of one model, and the table that one is played at."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from cardodds.cards import GAME_DECKS, Deck, read_game_name, read_suit
from cardodds.errors import ImpossibleError, items_of, one_of, within


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game's rules, with its number of players and size of hand."""

    name: str
    players: int = 4
    hand_size: int
    player_counts: range = range(4, 5)
    partners: bool = False  # they sit opposite
    calls_trumps: bool = False  # the bidding settles trumps, instead of a number of tricks each
    hook: bool = False  # the dealer may not make the bids add up to the tricks
    stick_the_dealer: bool = False
    bonus: int = 0  # for making a bid
    per_trick: int = 0  # of a bid that is made
    per_missed_trick: int = 0  # taken by a player who misses
    per_trick_off: int = 0  # over or under the bid
    overtrick: int = 0
    nil: int = 0
    house: tuple[str, ...] = ()  # the names of its house rules
    swing: int  # the points that one trick commonly decides

    @property
    def title(self) -> str:
        return self.name.replace("-", " ").title()

    @property
    def deck(self) -> Deck:
        return GAME_DECKS[self.name]

    @property
    def trump(self) -> int | None:
        """A suit that is always trumps, and can't be led until it is broken."""
        return read_suit(self.deck.always_trumps) if self.deck.always_trumps else None

    @property
    def places(self) -> int:
        """The decimal places that its mean points earn."""
        return 2 if self.swing < 10 else 1

    @property
    def alternatives(self) -> list[str]:
        """The house rules that it may be played with."""
        return [rule for rule, (game, _) in HOUSE_RULES.items() if game == self.name]

    @property
    def cards(self) -> int:
        return len(self.deck.cards())


GAMES = {
    game.name: game
    for game in (
        Game(
            name="oh-hell",
            hand_size=7,
            player_counts=range(3, 8),
            hook=True,
            bonus=10,
            per_trick=1,
            per_missed_trick=1,
            swing=10,
        ),
        Game(
            name="wizard",
            hand_size=7,
            player_counts=range(3, 7),
            bonus=20,
            per_trick=10,
            per_trick_off=-10,
            swing=40,
        ),
        Game(
            name="spades",
            hand_size=13,
            partners=True,
            per_trick=10,
            overtrick=-9,  # a point, and a tenth of the 100 that ten bags cost
            nil=100,
            swing=80,
        ),
        Game(
            name="euchre",
            hand_size=5,
            partners=True,
            calls_trumps=True,
            stick_the_dealer=True,
            swing=2,
        ),
    )
}


PLAYERS = ("random", "greedy", "fast", "expert")

type HouseRules = str | Iterable[str] | None

# The common alternatives: the game that has each, and what it changes.
HOUSE_RULES: dict[str, tuple[str, dict[str, Any]]] = {
    "no-hook": ("oh-hell", {"hook": False}),
    "miss-scores-nothing": ("oh-hell", {"per_missed_trick": 0}),
    "hook": ("wizard", {"hook": True}),
    "no-bags": ("spades", {"overtrick": 1}),
    "dealer-may-pass": ("euchre", {"stick_the_dealer": False}),
}


def read_game(
    name: str, players: int | None = None, hand_size: int | None = None, house: HouseRules = None
) -> Game:
    """The game at one table."""
    game = GAMES[read_game_name(name, GAMES)]
    if players is not None:
        if game.partners and players != game.players:
            raise ImpossibleError(f"{game.title} is for {game.players} players.", "players")
        counts = game.player_counts
        game = replace(game, players=within("players", players, counts[0], counts[-1]))
    if hand_size is not None:
        if game.partners and hand_size != game.hand_size:
            raise ImpossibleError(f"{game.title} deals {game.hand_size} cards each.", "hand_size")
        most = game.cards // game.players
        game = replace(game, hand_size=within("hand_size", hand_size, 1, most))
    given = " ".join(map(str, items_of(() if house is None else house)))
    for rule in sorted(set(re.findall(r"[^\s,;]+", given.lower().replace("_", "-")))):
        changes = HOUSE_RULES[one_of("house", rule, game.alternatives)][1]
        game = replace(game, house=(*game.house, rule), **changes)
    return game
