"""The game model against a naive referee, for every game, and against the compiled referee."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, count

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardodds.cards import PACK, RANKS_ALONE, Card, read_cards
from cardodds.cribbage.play import events
from cardodds.cribbage.play import game as compiled
from cardodds.cribbage.play.asking import Question
from cardodds.cribbage.play.moves import Correct, Cut, Deal, Go, Lay, Show, Throw
from cardodds.cribbage.play.packed import packed_view
from cardodds.cribbage.play.rules import FIVE_CARD, FOUR_PLAYERS, SIX_CARD, THREE_PLAYERS, Rules
from cardodds.cribbage.play.seat_view import COUNT, DEAL, DISCARD, PEG
from cardodds.cribbage.play.state import State
from cardodds.cribbage.play.suits import show_total
from cardodds.errors import CardOddsError
from tests.cribbage import naive_play
from tests.cribbage.compiled_moves import make_move, question_in

GAMES = {
    "six-card": SIX_CARD,
    "five-card": FIVE_CARD,
    "three": THREE_PLAYERS,
    "four": FOUR_PLAYERS,
    "lowball": Rules(lowball=True),
    "to 31": Rules(target=31),
}
each_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


def shuffled(rules, rng):
    cards = iter(rng.sample(PACK, 21))
    hands = [tuple(next(cards) for _ in range(rules.dealt)) for _ in range(rules.players)]
    return Deal(tuple(hands), (next(cards),) * (rules.players == 3))


def any_move(state, rng):
    return shuffled(state.rules, rng) if state.phase == DEAL else rng.choice(state.legal_moves())


def played(state, rng, until=None):
    while state.winner is None and state.phase != until:
        state.apply(any_move(state, rng))
    return state


def naive_show(cards, cut, crib):
    every = [*cards, cut]
    groups = [[c // 4 for c in g] for size in range(2, 6) for g in combinations(every, size)]
    runs = [len(g) for g in groups if len(g) > 2 and sorted(g) == [*range(min(g), min(g) + len(g))]]
    suits = [len({card % 4 for card in some}) == 1 for some in (cards, every)]
    return (
        2 * sum(naive_play.count(group) == 15 for group in groups)
        + 2 * sum(len(group) == 2 and group[0] == group[1] for group in groups)
        + sum(run for run in runs if run == max(runs))
        + (len(every) if suits[1] else len(cards) * (suits[0] and not crib))
        + (40 + cut % 4 in cards)
    )


def naive_scores(rules, dealer, moves):
    """Each score as (player, why, points), from nothing but the cards of the moves."""
    players = rules.players
    cards = (move for move in moves if not isinstance(move, Go | Show))
    if rules == FIVE_CARD:
        yield 1 - dealer, "last", 3
    for deals in count(dealer):
        order = [(deals + 1 + place) % players for place in range(players)]
        deal = next(cards)
        kept, crib = dict(zip(order, map(set, deal.hands), strict=True)), [*deal.crib]
        for player in order:
            crib += next(cards).cards
            kept[player] -= {*crib}
        cut = next(cards).card
        yield order[-1], "heels", 2 * (cut // 4 == 10)
        held, last = {player: {*hand} for player, hand in kept.items()}, order[-1]
        while any(held.values()):
            pile = []
            while able := [
                (last + step) % players
                for step in range(1, players + 1)
                for card in held[(last + step) % players]
                if naive_play.count([*pile, card // 4]) <= 31
            ]:
                last, card = able[0], next(cards).card
                held[last].remove(card)
                pile.append(card // 4)
                assert naive_play.count(pile) <= 31
                yield last, "card", naive_play.pegs(pile)
            yield last, "go", int(naive_play.count(pile) < 31)
            if rules == FIVE_CARD:
                break
        for place, player in enumerate(order):
            yield player, f"hand {place}", naive_show(kept[player], cut, False)
        yield order[-1], "crib", naive_show(crib, cut, True)


def refereed(state, dealer, start):
    """Check every point of a finished game, and say how it was ended."""
    rules, scores, expected = state.rules, [*(start or [0] * state.rules.sides)], []
    for player, why, points in naive_scores(rules, dealer, state.moves):
        if why == "last" and start:
            continue
        side = player % 2 if rules.players == 4 else player
        scores[side] = min(scores[side] + points, rules.target)
        expected += [player] * points
        if scores[side] == rules.target:
            break
    pegged = [event.player for event in state.events for _ in range(event.points)]
    assert pegged in (expected, [*expected, player] * (why == "card"))  # with its go
    assert state.scores == tuple(scores)
    assert state.winner == (1 - side if rules.lowball else side)
    return why


@each_game
def test_a_naive_referee_agrees_on_every_point_and_every_way_to_go_out(rules):
    rng, endings = random.Random(1), Counter()
    for game in range(700):
        near_home = tuple(rules.target - rng.randint(1, 20) for _ in range(rules.sides))
        dealer, start = rng.randrange(rules.players), near_home if game % 10 else None
        endings[refereed(played(State(rules, dealer, start), rng), dealer, start)] += 1
    hands = {f"hand {place}" for place in range(rules.players)}
    assert endings.keys() == {"heels", "card", "go", "crib", *hands}


@given(st.integers(0, 2**32), st.sampled_from([121, 61]), st.integers(0, 1), st.integers(0, 60))
def test_the_compiled_referee_agrees_at_every_move(seed, target, dealer, lead):
    rng, game = random.Random(seed), compiled.new_game(dealer, target)
    game.scores[:] = start = lead, target - 61
    state = State(Rules(target=target), dealer, start)
    while state.winner is None:
        move = any_move(state, rng)
        if state.phase in (DISCARD, PEG):
            assert state.player == compiled.player_in(game, compiled.seat_to_move(game))
            asked, view = Question.from_state(state), compiled.view_from(game, state.seat)
            assert asked.to_json() == question_in(game).to_json()
            assert packed_view(state.view())[-3:] == view[-3:]
            assert state.phase == DISCARD or compiled.must_go(game) == (move == Go())
        match move:
            case Deal(hands):
                compiled.deal(game, np.array([*hands[0], *hands[1], 0]))
            case Throw(cards):
                make_move(game, cards)
            case Cut(card):
                game.cut = card
                compiled.turn_cut(game)
            case Lay(card):
                make_move(game, [card])
            case Go():
                compiled.go(game)
            case Show():
                compiled.count_show(game, compiled.points_to_show(game))
        state.apply(move)
        assert state.scores == tuple(game.scores)
    assert state.winner == game.winner


@pytest.mark.parametrize(
    ("cards", "cut", "points"),
    [("5H 6H 7H", "8H", 10), ("5H 6H 7H", "8S", 9), ("5C 5D JS", "5S", 15), ("5H 6H 7H", "8", 9)],
)
def test_published_five_card_hands(cards, cut, points):
    assert show_total(read_cards(cards), Card(cut), False) == points


@each_game
@pytest.mark.parametrize("suits", [True, False])
def test_a_game_can_be_followed_from_one_seat(rules, suits):
    """As at a real table: the others' cards are unknown until they are laid or shown."""

    def seen(cards, mine=True):
        return tuple(
            (card if suits else RANKS_ALONE[card.rank]) if mine else None for card in cards
        )

    rng = random.Random(2)
    for _ in range(8):
        real, followed = State(rules), State(rules)
        while real.winner is None:
            move, player, shown = any_move(real, rng), real.player, real.phase == COUNT
            cards = seen(real.to_show) if shown else ()
            real.apply(move)
            match move:
                case Deal(hands, crib):
                    known = (seen(hand, real.player_in(at) == 0) for at, hand in enumerate(hands))
                    move = Deal(tuple(known), seen(crib, False))
                case Throw(thrown):
                    move = Throw(seen(thrown, player == 0))
                case Cut(card):
                    move = Cut(*seen([card]))
                case Lay(card):
                    move = Lay(*seen([card]))
                    assert {move, Lay(RANKS_ALONE[card.rank])} & {*followed.legal_moves()}
                case Show():
                    move = Show(cards=cards, pegged=None if suits else real.events[-1].show)
            followed.apply(move)
            assert (followed.scores, followed.player) == (real.scores, real.player)
            if suits:
                assert followed.view(0) == real.view(0)


def snapshot(state):
    views = [*map(state.view, range(state.rules.players))]
    return views, [*state.events], [*state.moves], state.crib, state.play.seen, state.legal_moves()


@each_game
def test_any_move_can_be_undone_and_a_refused_one_changes_nothing(rules):
    rng, state, refusals = random.Random(3), State(replace(rules, target=31), 1), 0
    while state.winner is None:
        before, cards = snapshot(state), tuple(rng.sample(PACK, 4))
        for wrong in (Lay(cards[0]), Throw(cards[: rules.thrown]), Go(), Show(cards=cards)):
            if wrong not in state.legal_moves():
                with pytest.raises(CardOddsError):
                    state.apply(wrong)
                refusals += 1
                assert snapshot(state) == before
        state.apply(any_move(state, rng))
        assert snapshot(state.undone()) == before
    assert refusals > 50


def test_a_corrected_score_stands_and_can_take_back_a_win():
    state = played(State(scores=(118, 119)), random.Random(4))
    with pytest.raises(CardOddsError, match="over"):
        state.apply(Show())
    state.apply(Correct((100, 90)))
    assert (state.winner, state.scores) == (None, (100, 90))
    assert state.undone().winner is not None
    assert played(state, random.Random(4)).winner is not None
    with pytest.raises(CardOddsError, match="one winner"):
        state.apply(Correct((121, 121)))


@pytest.mark.parametrize(
    ("muggins", "claim", "gains"),
    [(True, 4, (4, 5)), (True, 12, (9, 0)), (False, 4, (9, 0)), (True, None, (9, 0))],
)
def test_muggins_takes_what_is_overlooked(muggins, claim, gains):
    state = State(replace(FIVE_CARD, muggins=muggins), 1, (0, 0))
    state.apply(Deal((read_cards("5H 6H 7H KC KD"), (None,) * 5)))
    for move in (Throw(read_cards("K K")), Throw((None, None)), Cut(Card("8S"))):
        state.apply(move)
    before = played(state, random.Random(5), COUNT).scores
    state.apply(Show(claim))
    assert tuple(np.subtract(state.scores, before)) == gains
    assert isinstance(state.events[-1], events.CalledMuggins) == bool(gains[1])
