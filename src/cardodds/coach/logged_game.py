"""A game rebuilt from its moves, with the log and the record that they leave. It stores nothing."""

from dataclasses import replace
from typing import NamedTuple

from cardodds.cards import PACK, Card, spell
from cardodds.coach.views import Event, Show
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.play import events, moves
from cardodds.cribbage.play.game import skunks
from cardodds.cribbage.play.seat_view import COUNT, CUT, DEAL, DISCARD, PEG
from cardodds.cribbage.play.state import State
from cardodds.cribbage.records.model import Deal, Hand
from cardodds.cribbage.records.played import written_deal
from cardodds.cribbage.reviewing.positions import Position
from cardodds.errors import ImpossibleError

YOU, OPPONENT = 0, 1


class StoredMove(NamedTuple):
    """A deal's cards are pone's six, the dealer's six and the cut."""

    kind: str  # deal, discard, peg or count
    cards: tuple[Card, ...] = ()
    points: int | None = None


class LoggedGame:
    """Whatever needs no choice follows each move at once: the cut, goes and counting."""

    def __init__(self, players: tuple[str, str], state: State) -> None:
        self.players, self.state, self.moves = players, state, 0
        self.back_pegs, self._start = [*state.scores], state.scores
        self.log: list[Event] = []
        self.shows: list[Show] = []
        self._past: list[Deal] = []
        self._cut: Card | None = None  # face down until both have thrown

    @property
    def wanted(self) -> str | None:
        """The kind of the next move, or None once the game is over."""
        return self.state.phase if self.state.winner is None else None

    @property
    def mover(self) -> int:
        """You also say when to deal again."""
        return self.state.player if self.wanted in (DISCARD, PEG) else YOU

    def position(self) -> Position:
        """What the mover knows, when the move is a choice."""
        state, view = self.state, self.state.view()
        if self.wanted != COUNT:
            return Position.of(view)
        count = self._count(state.to_show, state.showing_crib)
        return Position.to_count(count, view.seat, view.scores, view.rules)

    def deals(self) -> tuple[Deal, ...]:
        """For the record. Until the game is over, this deal has only what you have seen."""
        state = self.state
        hands = [
            Hand(view.kept, view.thrown) for view in map(state.view, map(state.player_in, (0, 1)))
        ]
        if self.wanted not in (DEAL, None):
            seat = state.seat_of(OPPONENT)
            thrown = hands[seat].thrown if state.showing_crib else ()
            hands[seat] = Hand(tuple(state.play.laid(seat)), thrown)
        deal = written_deal(state.deals, state.dealer, self._start, hands, state.cut, state.play)
        if state.rules.muggins:
            shown = [event.show for event in state.events if isinstance(event, events.Showed)]
            deal = replace(deal, show=tuple(shown[len(shown) - state.shows :]))
        return (*self._past, deal)

    def make(self, move: StoredMove) -> None:
        if move.kind != self.wanted:
            raise ImpossibleError("That move is out of turn.", "move")
        state, told = self.state, len(self.state.events)
        if move.kind == DEAL:
            self._deal(move.cards)
        elif move.kind == COUNT:
            state.apply(moves.Show(move.points))
        elif move.kind == DISCARD:
            state.apply(moves.Throw(move.cards))
        else:
            (card,) = move.cards
            state.apply(moves.Lay(card))
        while forced := self._forced():
            state.apply(forced)
        self.moves += 1
        for event in state.events[told:]:
            self._tell(event)
        if state.winner is not None:
            lost, target = min(state.scores), state.rules.target
            words = f"{target}-{lost}{('', ', a skunk', ', a double skunk')[skunks(lost, target)]}"
            self._note(events.Event(state.winner, 0, state.scores), "win", "win", words)

    def _deal(self, cards: tuple[Card, ...]) -> None:
        if len(cards) != 13 or max(cards) >= len(PACK):
            raise ImpossibleError("A deal is thirteen cards with their suits.")
        self._past = [*self.deals()] if self.state.deals else []
        self._start, self._cut, self.shows = self.state.scores, cards[12], []
        self.state.apply(moves.Deal((cards[:6], cards[6:12])))

    def _forced(self) -> moves.Move | None:
        state = self.state
        if self.wanted == CUT:
            return moves.Cut(self._cut)
        if self.wanted == PEG and state.play.must_go:
            return moves.Go()
        if self.wanted == COUNT and not (state.rules.muggins and state.player == YOU):
            return moves.Show()
        return None

    def _count(self, cards: tuple[Card, ...], crib: bool) -> Count:
        assert self._cut
        return Count((*sorted(cards), self._cut), crib)

    def _tell(self, event: events.Event) -> None:
        match event:
            case events.NewDeal():
                self._note(event, "deal", "deal", "")
            case events.Threw(cards=cards):
                seen = cards if event.player == YOU else ()
                self._note(event, "throw", "throw", spell(seen) or "two cards", seen)
            case events.TurnedCut(card=Card() as cut):
                heels = (f"his heels for {event.points}",) * bool(event.points)
                self._note(event, "cut", "turn", f"up {cut.face}", (cut,), heels)
            case events.LaidCard(turn=turn) if turn.card:
                words = f"{turn.card.face}, making {turn.total}"
                self._note(event, "lay", "lay", words, (turn.card,), turn.reasons)
            case events.SaidGo():
                self._note(event, "go", "say", "go")
            case events.PeggedGo():
                self._note(event, "point", "peg", f"{event.points} for the go")
            case events.Showed(player, points, _, cards, crib, claim, show):
                count = self._count(cards, crib)
                self.shows.append(Show(player, crib, count, points, claim, show.muggins))
                words = f"{'the crib, ' * crib}{spell(count.cards)}{',' * crib} for {points}"
                words += f", not {claim}" * (show.claimed is not None)
                reasons = () if show.muggins else (count.aloud,)
                self._note(event, "show", "show", words, count.cards, reasons)
            case events.CalledMuggins():
                count, words = self.shows[-1].count, f"muggins and takes {event.points}"
                self._note(event, "muggins", "call", words, count.cards, (count.aloud,))

    def _note(
        self,
        event: events.Event,
        kind: str,
        verb: str,
        words: str,
        cards: tuple[Card, ...] = (),
        reasons: tuple[str, ...] = (),
    ) -> None:
        player, points, deal = event.player, event.points, self.state.deals
        if points:
            self.back_pegs[player] = self.log[-1].scores[player]
        subject = f"You {verb}" if player == YOU else f"{self.players[player]} {verb}s"
        text = f"{subject} {words}".rstrip() + (f": {', '.join(reasons)}." if reasons else ".")
        self.log.append(
            Event(deal, self.moves, kind, player, cards, points, reasons, event.scores, text)
        )
