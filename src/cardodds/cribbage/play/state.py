"""A game of cribbage: whose move it is, which moves are legal, and what each one scores."""

from collections.abc import Sequence
from itertools import combinations

from cardodds.cards import PACK, Card, check_copies
from cardodds.cribbage.exact.show import heels
from cardodds.cribbage.play import events
from cardodds.cribbage.play.laying import Play
from cardodds.cribbage.play.moves import Correct, Cut, Deal, Go, Lay, Move, Show, Throw
from cardodds.cribbage.play.rules import CRIB_CARDS, SIX_CARD, Rules, Scores, ShowPoints
from cardodds.cribbage.play.seat_view import COUNT, CUT, DEAL, DISCARD, PEG, SeatView, check_number
from cardodds.cribbage.play.suits import paired, show_total
from cardodds.errors import AmbiguousError, ImpossibleError


class State:
    """Players keep their numbers all game, and player `n` pegs for side `n % rules.sides`.

    `dealer` deals first, and `scores` starts the game part-way. Cards go by seat, and only those
    that are known are held. A refused move changes nothing.

    >>> state = State(dealer=1, scores=(120, 119))
    >>> for move in Deal(((None,) * 6,) * 2), *[Throw((None, None))] * 2, Cut(Card("J")):
    ...     state.apply(move)
    >>> state.scores, state.winner
    ((120, 121), 1)
    """

    def __init__(
        self, rules: Rules = SIX_CARD, dealer: int = 0, scores: Scores | None = None
    ) -> None:
        self.rules, self.dealer, self._start = rules, dealer, (dealer, scores)
        self.scores = self._checked(scores or (0,) * rules.sides)
        self.phase, self.deals = DEAL, 0
        self.moves: list[Move] = []
        self.events: list[events.Event] = []
        self._begin([()] * rules.players, ())
        if scores is None and rules.for_last:
            pone = self.player_in(0)
            self.events.append(events.ForLast(*self._peg(pone, rules.for_last)))

    @property
    def winner(self) -> int | None:
        return self.rules.winner(self.scores)

    @property
    def seat(self) -> int:
        """Of the player to move. The dealer turns the cut, and the next dealer deals."""
        if self.phase == PEG:
            return self.play.seat
        if self.phase == DISCARD:
            return len(self.thrown)
        if self.phase == COUNT:
            return self.rules.show_order[self.shows]
        return 0 if self.phase == DEAL and self.deals else self.rules.players - 1

    @property
    def player(self) -> int:
        return self.player_in(self.seat)

    @property
    def showing_crib(self) -> bool:
        return self.phase == COUNT and self.shows == self.rules.players

    @property
    def to_show(self) -> tuple[Card, ...]:
        """What is known of the next hand to count, or of the crib."""
        if self.showing_crib:
            return self.crib
        return (*self.play.laid(self.shows), *self.play.hands[self.shows])

    def player_in(self, seat: int) -> int:
        return (self.dealer + 1 + seat) % self.rules.players

    def seat_of(self, player: int) -> int:
        return (player - self.dealer - 1) % self.rules.players

    def view(self, player: int | None = None) -> SeatView:
        """What a player can see; by default, the player to move."""
        mover, play, phase = self.seat, self.play, self.phase
        seat = mover if player is None else self.seat_of(player)
        side = self.player_in(seat) % self.rules.sides
        scores, kept = self.scores[side:] + self.scores[:side], self.kept[seat]
        hand = kept if phase in (DISCARD, CUT) else play.hands[seat]
        legal = play.playable if phase == PEG else kept if phase == DISCARD else ()
        if seat != mover or self.rules.target in scores:
            legal = ()
        thrown = self.thrown[seat] if seat < len(self.thrown) else ()
        cut, count, turns = self.cut, play.count, play.turns
        return SeatView(
            self.rules, phase, seat, scores, kept, hand, legal, thrown, cut, count, turns
        )

    def legal_moves(self) -> list[Move]:
        """Every throw, cut, card and go that could come next. Deals are too many to list."""
        if self.winner is not None or self.phase == DEAL:
            return []
        if self.phase == DISCARD:
            hand = self.kept[self.seat]
            cards = (*hand, *[None] * (self.rules.dealt - len(hand)))
            return [*map(Throw, dict.fromkeys(combinations(cards, self.rules.thrown)))]
        if self.phase == CUT:
            seen = self._known()
            ranks = [card.rank for card in seen]
            return [Cut(card) for card in PACK if card not in seen and ranks.count(card.rank) < 4]
        if self.phase == PEG:
            return [*map(Lay, self.play.candidates()), *[Go()] * self.play.may_go]
        return [Show()]

    def apply(self, move: Move) -> None:
        phase = self.phase
        if type(move) is Correct:
            self.scores = self._checked(move.scores)
            self.events.append(events.Corrected(self.player, 0, self.scores))
        elif self.rules.target in self.scores:
            raise ImpossibleError("The game is over.", "move")
        elif phase == PEG and (type(move) is Lay or type(move) is Go):
            self._take_turn(move)
        elif phase == COUNT and type(move) is Show:
            self._show(move)
        elif phase == DISCARD and type(move) is Throw:
            self._throw(move)
        elif phase == CUT and type(move) is Cut:
            self._cut(move)
        elif phase == DEAL and type(move) is Deal:
            self._deal(move)
        else:
            raise ImpossibleError("That move is out of turn.", "move")
        self.moves.append(move)

    def undone(self) -> State:
        """The game as it was before the latest move."""
        state = State(self.rules, *self._start)
        for move in self.moves[:-1]:
            state.apply(move)
        return state

    def _begin(self, hands: list[tuple[Card, ...]], crib: tuple[Card, ...]) -> None:
        self.dealt, self.kept, self.crib = tuple(hands), hands, crib
        self.thrown: list[tuple[Card, ...]] = []
        self.cut: Card | None = None
        self.play, self.shows = Play(rules=self.rules), 0

    def _deal(self, move: Deal) -> None:
        rules = self.rules
        if [*map(len, (*move.hands, move.crib))] != [
            *[rules.dealt] * rules.players,
            rules.from_the_pack,
        ]:
            raise ImpossibleError(
                f"A deal is {rules.dealt} cards to each of {rules.players} players, "
                f"and {rules.from_the_pack} to the crib.",
                "cards",
            )
        *hands, crib = map(_seen, (*move.hands, move.crib))
        _check_copies(sum(hands, crib))
        self.dealer = self.player
        self.phase, self.deals = DISCARD, self.deals + 1
        self._begin(hands, crib)
        self.events.append(events.NewDeal(self.dealer, 0, self.scores))

    def _throw(self, move: Throw) -> None:
        rules, seat, cards = self.rules, self.seat, _seen(move.cards)
        check_number(len(move.cards), rules.thrown)
        hand = self.kept[seat]
        thrown, kept = paired(cards, hand)
        if len(kept) + len(thrown) > rules.dealt:
            raise ImpossibleError("Throw cards that are in the hand.", "cards")
        if len(kept) + len(thrown) > len(hand) or max(hand, default=0) >= len(PACK):
            _check_copies([*paired(hand, self._known())[1], *kept, *thrown])
        # If a throw wasn't seen, any of too many known cards could have gone.
        self.kept[seat] = tuple(kept) if len(kept) <= rules.kept else ()
        self.thrown.append(tuple(thrown))
        self.crib += tuple(thrown)
        self.events.append(events.Threw(self.player_in(seat), 0, self.scores, tuple(thrown)))
        if len(self.thrown) == rules.players:
            self.phase = CUT

    def _cut(self, move: Cut) -> None:
        cut = _seen([move.card])
        _check_copies(self._known() + cut)
        self.phase, self.cut = PEG, move.card
        self.play = Play(self.kept, self.crib + cut, self.rules)
        points = heels(move.card.rank) if move.card else 0
        self.events.append(events.TurnedCut(*self._peg(self.dealer, points), move.card))

    def _take_turn(self, move: Lay | Go) -> None:
        turn = self.play.lay(move.card) if isinstance(move, Lay) else self.play.go()
        scorer = self.player_in(turn.scorer)
        points = turn.points if move.pegged is None else move.pegged
        if turn.card is not None:
            self.events.append(events.LaidCard(*self._peg(scorer, points), turn))
        else:
            if turn.seat != turn.scorer:
                self.events.append(events.SaidGo(self.player_in(turn.seat), 0, self.scores))
            if points:
                self.events.append(events.PeggedGo(*self._peg(scorer, points)))
        if self.play.is_over:
            self.phase = COUNT

    def _show(self, move: Show) -> None:
        player, crib, cards = self.player, self.showing_crib, self.to_show
        size = CRIB_CARDS if crib else self.rules.kept
        if move.cards:
            cards = self._turn_up(move.cards, size)
        if move.pegged:
            show = move.pegged
        elif self.cut and len(cards) == size:
            total = show_total(cards, self.cut, crib)
            show = self.rules.settled(total if move.claim is None else move.claim, total)
        elif move.claim is not None:
            show = ShowPoints(move.claim)
        else:
            raise AmbiguousError("Give the cards to count, or their points.", "cards")
        pegged = self._peg(player, show.points)
        self.events.append(events.Showed(*pegged, cards, crib, move.claim, show))
        if show.muggins and self.winner is None:
            caller = (player + 1) % self.rules.players
            self.events.append(events.CalledMuggins(*self._peg(caller, show.muggins)))
        self.phase, self.shows = DEAL if crib else COUNT, self.shows + 1

    def _turn_up(self, cards: tuple[Card, ...], size: int) -> tuple[Card, ...]:
        known, more = paired(self.to_show, cards)
        if not len(cards) == len(known) + len(more) == size:
            raise ImpossibleError(f"Show {size} cards, with those already seen.", "cards")
        elsewhere = paired(self.to_show, sum(self.play.hands, self.play.seen))[1]
        _check_copies([*elsewhere, *known, *more])
        self.play.seen += tuple(more)
        return (*known, *more)

    def _peg(self, player: int, points: int) -> tuple[int, int, Scores]:
        if points:
            self.scores = self.rules.pegged(self.scores, player, points)
        return player, points, self.scores

    def _known(self) -> tuple[Card, ...]:
        """Before the cut."""
        return sum(self.kept, self.crib)

    def _checked(self, scores: Scores) -> Scores:
        sides, target = self.rules.sides, self.rules.target
        in_range = all(0 <= points <= target for points in scores)
        if len(scores) != sides or not in_range or scores.count(target) > 1:
            raise ImpossibleError(f"Give {sides} scores up to {target}, with one winner.", "score")
        return tuple(scores)


def _seen(cards: Sequence[Card | None]) -> tuple[Card, ...]:
    return tuple([card for card in cards if card is not None])


def _check_copies(cards: Sequence[Card]) -> None:
    """The full check takes longer than a move, so it runs only where it could object."""
    if len({*cards}) < len(cards) or max(cards, default=0) >= len(PACK):
        check_copies(cards, "cards")
