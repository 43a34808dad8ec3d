"""A game with real cards as its page shows it: which taps can come next, and what they come to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from cardodds.cards import PACK, RANKS_ALONE, Card
from cardodds.coach.logged_game import LoggedGame
from cardodds.coach.stored_moves import GO, StoredMove
from cardodds.coach.terms import YOU, Terms
from cardodds.coach.views import Event
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.play.rules import CRIB_CARDS
from cardodds.cribbage.play.seat_view import COUNT, CUT, DEAL, DISCARD, PEG
from cardodds.cribbage.play.state import State
from cardodds.cribbage.play.suits import in_order, matching, paired
from cardodds.cribbage.records.model import by_seat
from cardodds.cribbage.reviewing.positions import Position, TableCard, on_the_table
from cardodds.errors import ImpossibleError
from cardodds.results import plural

OVER = "over"


@dataclass(frozen=True)
class RealTable:
    """`picked` are the cards tapped so far of a deal, a throw or a show, which aren't yet stored.

    `phase` is deal, discard, cut, peg, count or over. You are player 0.
    """

    id: int
    terms: Terms
    game: LoggedGame
    picked: tuple[Card, ...] = ()

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def move(self) -> int:
        """The number that the next tap must give."""
        return self.game.moves + 1

    @property
    def phase(self) -> str:
        return self.game.wanted or OVER

    @property
    def dealer(self) -> int:
        return self.state.player if self.phase == DEAL else self.state.dealer

    @property
    def seats(self) -> tuple[str, ...]:
        return by_seat(self.terms.players, self.state.dealer)

    @property
    def hand(self) -> tuple[Card, ...]:
        return self.picked if self.phase == DEAL else in_order(self.state.view(YOU).hand)

    @property
    def plays(self) -> tuple[TableCard, ...]:
        return on_the_table(self.state.view(YOU))

    @property
    def showing(self) -> tuple[Card, ...]:
        """What is known of the hand or crib to be counted."""
        return (*in_order(self.state.to_show), *self.picked)

    @property
    def news(self) -> list[Event]:
        """What the latest tap brought about."""
        told = [event for event in self.game.log if event.kind not in ("deal", "throw")]
        latest = self.game.log[-1].move if self.game.log else 0
        return [event for event in told if event.move == latest]

    @property
    def position(self) -> Position | None:
        """Your choice, if you have one to make."""
        yours = self.phase in (DISCARD, PEG) and self.state.player == YOU
        return self.game.position() if yours else None

    @property
    def lacks(self) -> int:
        """The cards still to be tapped before the next move can be made."""
        rules = self.terms.rules
        if self.phase == COUNT:
            return (CRIB_CARDS if self.state.showing_crib else rules.kept) - len(self.showing)
        wanted = {DEAL: rules.dealt, DISCARD: rules.thrown, OVER: 0}.get(self.phase, 1)
        return wanted - len(self.picked)

    @property
    def can_undo(self) -> bool:
        return bool(self.picked) or any(event.kind != "last" for event in self.game.log)

    @property
    def may_go(self) -> bool:
        return self.phase == PEG and self.state.play.may_go

    @cached_property
    def keys(self) -> dict[Card, Card]:
        """Each card or rank that can be tapped, and the card that it stands for."""
        if not self.lacks:
            return {}
        if self.position:
            held = paired(self.picked, self.position.legal)[1]
            alike = {key: matching(key, held) for key in (*PACK, *RANKS_ALONE)}
            # In the play suits are all the same, but a throw's may make a flush.
            return {
                key: cards[0]
                for key, cards in alike.items()
                if cards and (self.phase == PEG or key in cards or len({*cards}) == 1)
            }
        keys = [*self._unseen(*RANKS_ALONE), *self._unseen(*PACK)]
        if self.phase == PEG:
            ranks = {card.rank for card in self.state.play.candidates()}
            keys = [key for key in keys if key.rank in ranks]
        return {key: key for key in keys}

    @cached_property
    def count(self) -> Count | None:
        """Of the show that waits, by the suits that were given."""
        cut, whole = self.state.cut, self.phase == COUNT and not self.lacks
        return Count((*self.showing, cut), self.state.showing_crib) if cut and whole else None

    @property
    def totals(self) -> dict[int, str]:
        """What that show could come to, the least first, and what each total adds to the count."""
        if not (count := self.count):
            return {}
        suitings = (
            [card]
            if card.suit is not None
            else [each for each in matching(card, PACK) if each not in self._seen]
            for card in (*count.cards, count.cut)
        )
        found = {(count.total, "")}
        for cards in product(*suitings):
            if len({*cards}) == len(cards):
                suited = Count(cards, count.crib)
                extras = ["flush"] * (suited.flush > count.flush)
                found.add(
                    (suited.total, " + ".join(extras + ["nobs"] * (suited.nobs > count.nobs)))
                )
        return dict(sorted(dict(sorted(found, reverse=True)).items()))

    @property
    def prompt(self) -> str:
        state, players, more = self.state, self.terms.players, plural(self.lacks, "card")
        whose = "your" if state.player == YOU else f"{players[state.player]}'s"
        if self.phase == DEAL:
            return f"{_sentence(whose)} deal. Tap your cards: {self.lacks} to go."
        if self.phase == DISCARD:
            owner = "your" if state.dealer == YOU else f"{players[state.dealer]}'s"
            return f"Tap {more} to throw to {owner} crib."
        if self.phase == CUT:
            return "Tap the cut."
        if self.phase == PEG:
            turn = f"{_sentence(whose)} {'turn' if state.play.count else 'lead'}"
            return f"{turn}: tap the card{', or Go' * self.may_go}."
        if self.phase == COUNT:
            shown = f"{_sentence(whose)} {'crib' if state.showing_crib else 'hand'}"
            if self.count:
                return f"{shown}: {self.count.aloud}."
            return f"{shown}: tap the other {more.removeprefix('1 ')}."
        return self.game.log[-1].text

    def picking(self, key: Card) -> RealTable:
        if key not in self.keys:
            raise ImpossibleError(f"{key.face} can't come next.", "cards")
        return replace(self, picked=(*self.picked, self.keys[key]))

    def completed(self) -> list[StoredMove]:
        """The moves that the picked cards make, once they are all there. A show needs points."""
        if self.lacks or self.phase == COUNT:
            return []
        rules, unseen = self.terms.rules, StoredMove(DISCARD, (None,) * self.terms.rules.thrown)
        before = (YOU - self.dealer - 1) % rules.players
        after = rules.players - 1 - before
        if self.phase == DEAL:
            rest = (None,) * (after * rules.dealt + rules.from_the_pack + 1)
            cards = (*(None,) * (before * rules.dealt), *self.picked, *rest)
            return [StoredMove(DEAL, cards), *[unseen] * before]
        return [StoredMove(self.phase, self.picked), *[unseen] * after * (self.phase == DISCARD)]

    def go(self) -> StoredMove:
        if not self.may_go:
            raise ImpossibleError("There is no go now.", "cards")
        return StoredMove(GO)

    @cached_property
    def _seen(self) -> tuple[Card, ...]:
        """Every card of this deal that you know of."""
        if self.phase == DEAL:
            return self.picked
        state = self.state
        if self.phase in (DISCARD, CUT):
            return sum(state.kept, state.crib)
        return sum(state.play.hands, state.play.seen + self.picked)

    def _unseen(self, *cards: Card) -> Iterator[Card]:
        ranks = [card.rank for card in self._seen]
        for card in cards:
            if ranks.count(card.rank) < 4 and (card.suit is None or card not in self._seen):
                yield card


def _sentence(words: str) -> str:
    return words[0].upper() + words[1:]
