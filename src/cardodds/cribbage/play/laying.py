"""The play of one deal, for any number of seats and with any of their cards unknown."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cardodds.cards import KING, PACK, RANKS_ALONE, Card, check_copies
from cardodds.cribbage.exact.show import pips
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.rules import SIX_CARD, Rules
from cardodds.cribbage.play.suits import matching
from cardodds.errors import ImpossibleError

# Looked up, since a game between Python players spends most of its time here.
_RANKS = [card.rank for card in (*PACK, *RANKS_ALONE)]
_PIPS = [*map(pips, _RANKS)]
_CEILINGS = [*map(pegging.ceiling, range(pegging.MOST))]

_ALIKE = {2: "a pair", 6: "three of a kind", 12: "four of a kind"}
_ONE_TOO_MANY = {3: "fourth", 4: "fifth"}


class Turn(NamedTuple):
    """A card or, with None, a go. The `points` are the `scorer`'s, who laid the latest card."""

    seat: int
    card: Card | None
    total: int  # the count that it leaves, even if the next starts at once
    pile: int  # the ranks in that count, as `pegging` packs them
    scorer: int
    points: int
    closing: str  # "go" or "last card" if it ends a count short of 31

    @property
    def reasons(self) -> tuple[str, ...]:
        """Its points, as players call them."""
        called = []
        if self.card:
            pairs = pegging.pair_points(self.pile)
            called = [
                ("fifteen" if self.total == 15 else "thirty-one", pegging.count_points(self.total)),
                (_ALIKE.get(pairs, ""), pairs),
                ("a run", pegging.run_points(self.pile)),
            ]
        called.append((self.closing, int(bool(self.closing))))
        return tuple(f"{name} for {points}" for name, points in called if points)


class Play:
    """`hands` are the cards that each seat is known to hold, and `seen` those known elsewhere.

    `lay` and `go` are checked, and a refusal changes nothing.
    """

    def __init__(
        self,
        hands: Iterable[Sequence[Card]] | None = None,
        seen: Sequence[Card] = (),
        rules: Rules = SIX_CARD,
    ) -> None:
        self.rules, self.seen = rules, tuple(seen)
        self.hands = [*map(tuple, hands or [()] * rules.players)]
        self.held = [rules.kept] * rules.players  # known or not
        self.floors = [0] * rules.players  # the lowest rank that each seat's goes leave possible
        self.seat = self.count = self.pile = 0
        self.passed: tuple[int, ...] = ()  # the seats that have said go in this count
        self.turns: tuple[Turn, ...] = ()
        self.playable: tuple[Card, ...] = self.hands[0]  # the mover's known cards that fit
        self.is_over = False

    @classmethod
    def seen_by(
        cls, seat: int, kept: Sequence[Card], seen: Sequence[Card] = (), rules: Rules = SIX_CARD
    ) -> Play:
        """A play in which only one seat's cards are known."""
        return cls([kept if each == seat else () for each in range(rules.players)], seen, rules)

    @property
    def may_go(self) -> bool:
        return not self.playable and _CEILINGS[self.count] < KING

    @property
    def must_go(self) -> bool:
        stuck = not (self.playable or self.is_over)
        return stuck and len(self.hands[self.seat]) == self.held[self.seat] > 0

    def laid(self, seat: int) -> list[Card]:
        return [turn.card for turn in self.turns if turn.card and turn.seat == seat]

    def candidates(self) -> Iterator[Card]:
        """What the mover could lay: known cards, and each rank that an unknown one could be."""
        yield from dict.fromkeys(self.playable)
        if len(self.hands[self.seat]) < self.held[self.seat] and not self.is_over:
            ranks = [card.rank for cards in (*self.hands, self.seen) for card in cards]
            for card in RANKS_ALONE[self.floors[self.seat] : _CEILINGS[self.count] + 1]:
                if ranks.count(card.rank) < 4 and card not in self.playable:
                    yield card

    def after(self, *cards: Card | None) -> Play:
        """A copy with these cards laid. None is a go."""
        play = object.__new__(Play)
        vars(play).update(vars(self), hands=[*self.hands], held=[*self.held], floors=[*self.floors])
        for card in cards:
            play.lay(card) if card else play.go()
        return play

    def lay(self, card: Card) -> Turn:
        seat = self.seat
        if card < len(PACK) and card in self.playable:
            hand = self.hands[seat]
            place = hand.index(card)
            self.hands[seat] = hand[:place] + hand[place + 1 :]
        else:
            card = self._take_doubtful(card)
        self.seen += (card,)
        self.held[seat] -= 1
        self.count = count = self.count + _PIPS[card]
        self.pile = pile = self.pile << 4 | _RANKS[card] + 1
        points = pegging.count_points(count) + pegging.pair_points(pile) + pegging.run_points(pile)
        return self._end_turn(card, seat, points)

    def go(self) -> Turn:
        if not self.may_go:
            raise ImpossibleError(f"There is no go on {self.count}: {self._why_no_go()}.")
        self.floors[self.seat] = max(self.floors[self.seat], _CEILINGS[self.count] + 1)
        self.passed += (self.seat,)
        return self._end_turn(None, self.turns[-1].scorer, 0)

    def _end_turn(self, card: Card | None, scorer: int, points: int) -> Turn:
        seat, count, pile, closing = self.seat, self.count, self.pile, ""
        following = None if count == pegging.MOST else self._next_after(seat)
        if following is None:
            self.count, self.pile, self.passed = 0, 0, ()
            following = self._next_after(scorer)
            if count < pegging.MOST:
                closing, points = "last card" if following is None else "go", points + 1
            if following is None or self.rules.one_count:
                following, self.is_over = scorer, True
        self.seat, room = following, 0 if self.is_over else pegging.MOST - self.count
        self.playable = tuple([held for held in self.hands[following] if _PIPS[held] <= room])
        turn = Turn(seat, card, count, pile, scorer, points, closing)
        self.turns += (turn,)
        return turn

    def _next_after(self, seat: int) -> int | None:
        """The next on the left who has cards and hasn't said go, who may be the same seat."""
        for _ in self.held:
            seat = (seat + 1) % len(self.held)
            if self.held[seat] and seat not in self.passed:
                return seat
        return None

    def _take_doubtful(self, card: Card) -> Card:
        """Take a card that isn't plainly in the mover's hand, and give all that is known of it."""
        seat, rest = self.seat, [*self.hands[self.seat]]
        all_known, matches = len(rest) == self.held[seat], matching(card, rest)
        self._check(card, could_hold=bool(matches) or not all_known)
        if matches:
            rest.remove(matches[0])
            if card.suit is None and len({*matches}) > 1:
                # Either could have been laid, so neither's suit is known any more.
                rest = [card if other in matches else other for other in rest]
            elif card.suit is None and all_known:
                card = matches[0]
        hands = [*self.hands[:seat], tuple(rest), *self.hands[seat + 1 :]]
        check_copies([*(each for cards in (*hands, self.seen) for each in cards), card])
        self.hands = hands
        return card

    def _check(self, card: Card, could_hold: bool) -> None:
        rules, seat = self.rules, self.seat
        who, extra = rules.seat_name(seat), f"a {_ONE_TOO_MANY[rules.kept]} card"
        if self.is_over and rules.players * rules.kept != 8:
            why = "after a single count" if rules.one_count else "and every card is laid"
            cause = f"{card} can't be laid: the play is over {why}"
        elif self.is_over:
            cause = f"{card} would be {extra} from one player: all eight are laid"
        elif card.rank > _CEILINGS[self.count]:
            cause = f"{card} doesn't fit on {self.count}, and {self._why_no_go()}"
        elif card.rank < self.floors[seat]:
            cause = f"{card} was playable at an earlier go, so {who} had to lay it then"
        elif could_hold:
            return
        elif sum(self.held) == self.held[seat]:
            cause = f"{card} would be {extra} from {rules.seat_name((seat + 1) % rules.players)}"
        else:
            cause = f"It is {who}'s turn on {self.count}, and {who} doesn't hold {card}"
        raise ImpossibleError(f"{cause}.")

    def _why_no_go(self) -> str:
        able = f"can play {self.playable[0]}" if self.playable else "has a playable card"
        return f"{self.rules.seat_name(self.seat)} {able}"
