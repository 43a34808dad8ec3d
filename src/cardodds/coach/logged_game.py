"""A game rebuilt from its moves, with the log and the record that they leave. It stores nothing."""

from dataclasses import replace
from itertools import batched

from cardodds.cards import Card, spell
from cardodds.coach.stored_moves import CORRECT, GO, StoredMove, deal_size, standing
from cardodds.coach.terms import YOU
from cardodds.coach.views import Event, Show
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.play import events, moves
from cardodds.cribbage.play.rules import CRIB_CARDS
from cardodds.cribbage.play.seat_view import COUNT, CUT, DEAL, DISCARD, PEG
from cardodds.cribbage.play.state import State
from cardodds.cribbage.play.suits import in_order
from cardodds.cribbage.records.model import Correction, Deal, Hand, from_the
from cardodds.cribbage.records.played import written_deal
from cardodds.cribbage.records.writing import write_score
from cardodds.cribbage.reviewing.positions import Position
from cardodds.errors import ImpossibleError


class LoggedGame:
    """Whatever needs no choice follows each move at once: the cut, goes and counting."""

    def __init__(self, players: tuple[str, ...], state: State) -> None:
        self.players, self.state, self.moves = players, state, 0
        self._start, self._told = state.scores, 0
        # Points for last are pegged before the first deal, and told with it.
        self._before = (0,) * state.rules.sides if state.events else state.scores
        self.back_pegs = [*self._before]
        self.log: list[Event] = []
        self.shows: list[Show] = []
        self._past: list[Deal] = []
        self._corrections: list[Correction] = []
        self._cut: Card | None = None  # face down until all have thrown

    @classmethod
    def after(cls, players: tuple[str, ...], state: State, made: list[StoredMove]) -> LoggedGame:
        game = cls(players, state)
        for number, move in standing(made):
            game.moves = number - 1
            game.make(move)
        game.moves = len(made)
        return game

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
        assert count
        return Position.to_count(count, view.seat, view.scores, view.rules)

    def deals(self) -> tuple[Deal, ...]:
        """For the record. Until the game is over, this deal has only what you have seen."""
        state, rules = self.state, self.state.rules
        over = self.wanted in (DEAL, None)
        crib_is_seen = over or (state.showing_crib and state.dealer == YOU)
        hands = []
        for seat in range(rules.players):
            view = state.view(state.player_in(seat))
            shown = over or seat < state.shows or state.player_in(seat) == YOU
            thrown = view.thrown if crib_is_seen or state.player_in(seat) == YOU else ()
            hands.append(Hand(view.kept if shown else tuple(state.play.laid(seat)), thrown))
        deal = written_deal(state.deals, state.dealer, self._start, hands, state.cut, state.play)
        shown_so_far = [event for event in state.events if isinstance(event, events.Showed)]
        shows = shown_so_far[len(shown_so_far) - state.shows :]
        if rules.muggins or any(event.claim is not None for event in shows):
            deal = replace(deal, show=tuple(event.show for event in shows))
        if crib_is_seen and rules.from_the_pack:
            deal = replace(deal, crib=in_order(state.crib))
        return (*self._past, replace(deal, corrections=tuple(self._corrections)))

    def make(self, move: StoredMove) -> None:
        state = self.state
        if move.kind == DEAL and self.wanted == DEAL:
            self._deal(move.cards)
        else:
            state.apply(self._as_move(move))
        if move.kind == CORRECT and state.phase == PEG:  # any other shows in a deal's own score
            laid = sum(turn.card is not None for turn in state.play.turns)
            self._corrections.append(Correction(laid, move.scores))
        elif move.kind == CORRECT and state.phase in (DISCARD, CUT):
            self._start = move.scores
        while forced := self._forced():
            state.apply(forced)
        self.moves += 1
        for event in state.events[self._told :]:
            self._tell(event)
        self._told = len(state.events)
        if state.winner is not None:
            self._tell_the_end(state.winner)

    def _deal(self, cards: moves.Dealt) -> None:
        state, rules = self.state, self.state.rules
        if len(cards) != deal_size(rules):
            raise ImpossibleError(f"A deal is {deal_size(rules)} cards, with the cut.")
        self._past = [*self.deals()] if state.deals else []
        self._start, self._cut, self.shows, self._corrections = state.scores, cards[-1], [], []
        in_hands = rules.players * rules.dealt
        hands = tuple(batched(cards[:in_hands], rules.dealt, strict=True))
        state.apply(moves.Deal(hands, cards[in_hands:-1]))

    def _as_move(self, move: StoredMove) -> moves.Move:
        if move.kind == DISCARD:
            return moves.Throw(move.cards)
        if move.kind == PEG:
            (card,) = move.seen
            return moves.Lay(card)
        if move.kind == COUNT:
            return moves.Show(move.points, move.seen)
        if move.kind == CUT:
            return moves.Cut(*move.cards)
        if move.kind == CORRECT:
            return moves.Correct(move.scores)
        if move.kind == GO:
            return moves.Go()
        raise ImpossibleError("That move is out of turn.", "move")

    def _forced(self) -> moves.Move | None:
        state = self.state
        if self.wanted == CUT and self._cut:
            return moves.Cut(self._cut)
        if self.wanted == PEG and state.play.must_go:
            return moves.Go()
        if self.wanted == COUNT and not (state.rules.muggins and state.player == YOU):
            return moves.Show() if self._count(state.to_show, state.showing_crib) else None
        return None

    def _count(self, cards: tuple[Card, ...], crib: bool) -> Count | None:
        """None unless every card is known."""
        cut, size = self.state.cut, CRIB_CARDS if crib else self.state.rules.kept
        return Count((*in_order(cards), cut), crib) if cut and len(cards) == size else None

    def _tell_the_end(self, winner: int) -> None:
        rules, scores = self.state.rules, self.state.scores
        words = write_score(from_the(scores, winner))
        words += ("", ", a skunk", ", a double skunk")[rules.skunks(scores)]
        verb = "win"
        if partners := self.players[winner + rules.sides : rules.players : rules.sides]:
            verb, words = "", f"and {partners[0]} win {words}"
        self._note(events.Event(winner, 0, scores), "win", verb, words)

    def _tell(self, event: events.Event) -> None:
        match event:
            case events.ForLast():
                self._note(event, "last", "peg", f"{event.points} for last")
            case events.Corrected():
                self._note(
                    event, "correction", "put", f"the score right: {write_score(event.scores)}"
                )
            case events.NewDeal():
                self._note(event, "deal", "deal", "")
            case events.Threw(cards=cards):
                seen = cards if event.player == YOU else ()
                face_down = "a card" if self.state.rules.thrown == 1 else "two cards"
                self._note(event, "throw", "throw", spell(seen) or face_down, seen)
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
            case events.Showed():
                self._tell_the_show(event)
            case events.CalledMuggins():
                count = self.shows[-1].count
                missed = count and count.total > self.shows[-1].points
                reasons = (count.aloud,) if count and missed else ()
                words = f"muggins and take{'s' * (event.player != YOU)} {event.points}"
                self._note(event, "muggins", "call", words, count.cards if count else (), reasons)

    def _tell_the_show(self, event: events.Showed) -> None:
        crib, show, count = event.crib, event.show, self._count(event.cards, event.crib)
        self.shows.append(Show(event.player, crib, count, event.points, event.claim, show.muggins))
        cards = count.cards if count else ()
        words = f"{'the crib, ' * crib}{spell(cards) or 'unseen'}{',' * crib} for {event.points}"
        words += f", not {event.claim}" * (show.claimed is not None)
        reasons = (count.aloud,) if count and count.total == show.points else ()
        self._note(event, "show", "show", words, cards, reasons)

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
            side = player % self.state.rules.sides
            self.back_pegs[side] = self._before[side]
        self._before = event.scores
        subject = (
            f"You {verb}" if player == YOU else f"{self.players[player]} {verb and verb + 's'}"
        )
        text = f"{subject.rstrip()} {words}".rstrip() + (
            f": {', '.join(reasons)}." if reasons else "."
        )
        self.log.append(
            Event(deal, self.moves, kind, player, cards, points, reasons, event.scores, text)
        )
