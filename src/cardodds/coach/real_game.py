"""A game with real cards, rebuilt from its moves. Other players' cards are known once shown."""

from dataclasses import replace

from cardodds.coach.logged_game import LoggedGame
from cardodds.coach.stored_moves import StoredMove
from cardodds.cribbage.play import moves
from cardodds.cribbage.play.laying import Play
from cardodds.cribbage.play.rules import ShowPoints
from cardodds.cribbage.play.seat_view import COUNT
from cardodds.cribbage.play.sequence import readings
from cardodds.cribbage.play.suits import in_order
from cardodds.cribbage.records.model import Deal, by_seat


class RealGame(LoggedGame):
    """Each show waits to be pegged, since only the players can see suits that weren't given."""

    def deals(self) -> tuple[Deal, ...]:
        *past, deal = super().deals()
        hands = [*deal.hands]
        for shown in self.shows:
            if shown.count and shown.crib:
                deal = replace(deal, crib=in_order(shown.count.cards))
            elif shown.count:
                hands[shown.player] = hands[shown.player]._replace(kept=in_order(shown.count.cards))
        deal = replace(deal, number=max(deal.number, 1), hands=tuple(hands))
        return (*past, self._beyond_doubt(deal) if deal.play else deal)

    def _beyond_doubt(self, deal: Deal) -> Deal:
        """Where a hand isn't known, a card after a go may read as either player's."""
        rules, turns = self.state.rules, self.state.play.turns
        start = Play([hand.kept for hand in by_seat(deal.hands, deal.dealer)], rules=rules)
        if rules.players > 2 or len(readings(start, deal.play, "file")) == 1:
            return deal
        laid = zip(deal.play, (turn for turn in turns if turn.card), strict=True)
        return replace(deal, play=tuple(mark._replace(seat=turn.seat) for mark, turn in laid))

    def _forced(self) -> moves.Move | None:
        return None if self.wanted == COUNT else super()._forced()

    def _as_move(self, move: StoredMove) -> moves.Move:
        if move.kind == COUNT and move.points is not None:
            return moves.Show(move.points, move.seen, ShowPoints(move.points))
        return super()._as_move(move)
