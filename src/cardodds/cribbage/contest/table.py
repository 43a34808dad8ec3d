"""A chunk of a match on the plain game model: for any rules, Python players and programs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import tee
from random import Random

import numpy as np

from cardodds.cards import PACK, Card, read_cards
from cardodds.cribbage.contest.deals import KINDS, Deals
from cardodds.cribbage.contest.players import Bot
from cardodds.cribbage.contest.programs import Program, Programs
from cardodds.cribbage.contest.terms import Entrant, Terms, is_program, name_for
from cardodds.cribbage.play import events
from cardodds.cribbage.play.asking import Question
from cardodds.cribbage.play.game import CRIB, HAND, HEELS, NOBODY, PEGGING
from cardodds.cribbage.play.moves import Cut, Deal, Go, Lay, Show, Throw
from cardodds.cribbage.play.rules import Rules
from cardodds.cribbage.play.seat_view import DISCARD, PEG
from cardodds.cribbage.play.state import State
from cardodds.errors import ImpossibleError
from cardodds.probability.players import ask

type Answering = Callable[[Question], tuple[Card, ...]]

_GO, _SHOW, _LAYS = Go(), Show(), [*map(Lay, PACK)]


@dataclass
class Table:
    """The task that a match gives to the runner."""

    terms: Terms
    recording: bool
    programs: Programs

    def __call__(self, seed: np.uint64, games: int) -> tuple[Deals, list[State]]:
        terms, rules = self.terms, self.terms.rules
        shuffles, random = Random(int(seed)), Random(int(~seed))
        rows: list[list[int]] = []
        recorded = []
        commands = {side: str(each) for side, each in enumerate(terms.entrants) if is_program(each)}
        with self.programs.lent(commands) as programs:
            sides = [
                _Side(programs.get(side) or entrant) for side, entrant in enumerate(terms.entrants)
            ]
            for game in range(games):
                dealer = game % rules.sides
                if not (dealer and terms.duplicate):
                    packs = tee(_packs(rules, Random(shuffles.getrandbits(64))), rules.sides)
                start = terms.start and terms.start[-dealer - 1 :] + terms.start[: -dealer - 1]
                state = State(rules, dealer, start)
                while state.winner is None:
                    before = len(state.events)
                    _play_deal(state, next(packs[dealer]), sides, random)
                    rows.append(_row(state, before))
                recorded += [state] * self.recording
        return Deals.of(rows, rules.sides), recorded


class _Side:
    """Whoever plays for a side, giving only answers that the rules allow."""

    def __init__(self, player: Entrant | Program) -> None:
        self.always_asked = isinstance(player, Program)  # even with only one card that fits
        self.answer: Answering
        if isinstance(player, Program):
            self.answer = partial(_ask_program, player)
        elif isinstance(player, str):
            self.answer = Bot(player, 0)
        else:
            name = name_for(player)
            self.answer = lambda asked: ask(name, player, asked, partial(_read_answer, asked))


def _packs(rules: Rules, shuffles: Random) -> Iterator[list[Card]]:
    """For each deal, as many cards as it takes, with the cut."""
    while True:
        yield shuffles.sample(PACK, rules.players * rules.dealt + 1 + rules.from_the_pack)


def _play_deal(state: State, pack: Sequence[Card], sides: Sequence[_Side], random: Random) -> None:
    """Until the deal or the game ends."""
    rules, apply, target = state.rules, state.apply, state.rules.target
    size, seats = rules.dealt, range(rules.players)
    hands = tuple([tuple(pack[seat * size : (seat + 1) * size]) for seat in seats])
    cut, *spare = pack[len(seats) * size :]
    apply(Deal(hands, tuple(spare)))
    side_in = [state.player_in(seat) % rules.sides for seat in seats]
    for seat, side in enumerate(side_in):
        scores, hand = state.scores[side:] + state.scores[:side], hands[seat]
        asked = Question(rules, DISCARD, seat, scores, hand, hand, hand, random=random)
        apply(Throw(sides[side].answer(asked)))
    apply(Cut(cut))
    play = state.play
    while not play.is_over and target not in (scores := state.scores):
        seat, legal = play.seat, play.playable
        side = side_in[seat]
        if len(legal) > 1 or (legal and sides[side].always_asked):
            kept, hand, thrown = state.kept[seat], play.hands[seat], state.thrown[seat]
            scores, count, turns = scores[side:] + scores[:side], play.count, play.turns
            legal = sides[side].answer(
                Question(
                    rules, PEG, seat, scores, kept, hand, legal, thrown, cut, count, turns, random
                )
            )
        apply(_LAYS[legal[0]] if legal else _GO)
    for _ in rules.show_order:
        if target not in state.scores:
            apply(_SHOW)


def _row(state: State, since: int) -> list[int]:
    """The deal just played, for `Deals.of`."""
    sides, winner = state.rules.sides, state.winner
    points = [0] * len(KINDS) * sides
    for event in state.events[since:]:
        if event.points:
            kind = HEELS if type(event) is events.TurnedCut else PEGGING
            if type(event) is events.Showed:
                kind = CRIB if event.crib else HAND
            points[event.player % sides * len(KINDS) + kind] += event.points
    return [state.dealer % sides, NOBODY if winner is None else winner, *state.scores, *points]


def _read_answer(asked: Question, answer: object) -> tuple[Card, ...]:
    """A card or several, in any form that names them."""
    cards = tuple(answer) if isinstance(answer, (tuple, list)) else (answer,)
    # Most answers are plainly legal, and reading one in full takes longer than the move.
    if len(cards) == (1 if asked.phase == PEG else asked.rules.thrown):
        first, last = cards[0], cards[-1]
        is_held = type(first) is type(last) is Card and first in asked.legal and last in asked.legal
        if is_held and (len(cards) == 1 or first != last):
            return cards
    return asked.chosen(read_cards(answer, "cards"))  # type: ignore[arg-type]


def _ask_program(program: Program, asked: Question) -> tuple[Card, ...]:
    cards = program.answer(asked)
    try:
        return asked.checked(cards)
    except ImpossibleError as error:
        raise program.fault(
            f"made an illegal move: {error} It was asked: {asked.to_json()}"
        ) from None
