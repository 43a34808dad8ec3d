"""An OpenSpiel deal as our model sees it."""

import random
from dataclasses import dataclass

import pyspiel

from cardodds.cards import Card
from cardodds.tricks.games import Game
from cardodds.tricks.model.deal import ALONE, PASS
from cardodds.tricks.model.rules import CARDS
from cardodds.tricks.model.table import Table

_RANKS = "23456789TJQKA"
_NUMBERED = {
    "oh-hell": [rank + suit for rank in _RANKS for suit in "CDSH"],
    "spades": [rank + suit for suit in "CDHS" for rank in _RANKS],
    "euchre": [rank + suit for rank in _RANKS[-6:] for suit in "CDHS"],
}
GO_ALONE, WITH_PARTNER = 29, 30


def load(game: Game) -> pyspiel.Game:
    settings = {
        "oh-hell": {"players": game.players, "num_tricks_fixed": game.hand_size},
        "euchre": {"stick_the_dealer": game.stick_the_dealer},
    }
    return pyspiel.load_game(game.name.replace("-", "_"), settings.get(game.name, {}))


@dataclass
class Mirror:
    """A fresh deal under OpenSpiel's referee, and how its players and actions map to ours."""

    game: Game
    start: pyspiel.State
    dealer: int
    hands: list[int]  # by our seats
    turned: int

    @classmethod
    def deal(cls, game: Game, referee: pyspiel.Game, chance: random.Random) -> Mirror:
        state = referee.new_initial_state()
        while state.is_chance_node():
            state.apply_action(chance.choice(state.legal_actions()))
        turns = game.trump is None
        history, dealt = state.history(), game.players * game.hand_size
        dealer = history[-dealt - 2] if turns else game.players - 1
        mirror = cls(game, state, dealer, [0] * game.players, 0)
        cards = [1 << mirror.move(action) for action in history[-dealt - turns :]]
        for place, card in enumerate(cards[:dealt]):
            mirror.hands[mirror.seat(place + dealer * game.calls_trumps)] |= card
        mirror.turned = cards[-1] * turns
        return mirror

    def seat(self, player: int) -> int:
        return (player - self.dealer - 1) % self.game.players

    def move(self, action: int) -> int:
        """A card, a number of tricks, or a call as if with a partner."""
        if action < self.game.cards:
            return CARDS.index(Card(_NUMBERED[self.game.name][action]))
        bid = action - self.game.cards
        return (PASS, 0, 1, 2, 3)[bid] if self.game.calls_trumps else bid

    def moves(self, actions: list[int]) -> list[tuple[int, int]]:
        """Our moves for these actions, each with the place of its action.

        OpenSpiel asks a maker about going alone after the dealer's throw, and asks for that throw
        even from a dealer who will sit out.
        """
        moves: list[tuple[int, int]] = []
        for place, action in enumerate(actions):
            if not (self.game.calls_trumps and action >= GO_ALONE):
                moves.append((place, self.move(action)))
            elif action == GO_ALONE:
                call = next(place for place, move in moves if move != PASS)
                moves[call] = call, moves[call][1] + ALONE
                if call == 1:
                    del moves[2]
        return moves

    def table(self) -> Table:
        turned = CARDS[self.turned.bit_length() - 1].suit if self.turned else self.game.trump
        return Table(self.game, self.hands, self.turned, turned)
