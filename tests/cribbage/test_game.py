import copy
import random

import numpy as np
import pytest

from cardodds import cribbage
from cardodds.cards import PACK, read_cards
from cardodds.cribbage.play import game as rules
from cardodds.cribbage.play import pegging
from cardodds.errors import CardOddsError
from tests.cribbage import naive_play
from tests.cribbage.compiled_moves import make_move, question_in

KINDS = {"pegging": rules.PEGGING, "hand": rules.HAND, "crib": rules.CRIB, "heels": rules.HEELS}


def in_order_laid(game, seat):
    return game.hands[seat].tolist()[3::-1]


def referee(deals, target):
    """Replay a game's cards naively, and compare the scores after every deal."""
    scores, points = [0, 0], np.zeros((2, 4), int)
    for number, game in enumerate(deals):
        assert max(scores) < target
        assert game.dealer == (deals[0].dealer + number) % 2
        assert len({*game.hands.ravel().tolist(), game.cut}) == 13
        kept = [in_order_laid(game, seat) for seat in (0, 1)]
        for seat, kind, gain in naive_play.deal(kept, game.hands[:, 4:].ravel().tolist(), game.cut):
            player = game.dealer if seat == naive_play.DEALER else 1 - game.dealer
            scores[player] = min(scores[player] + gain, target)
            points[player, KINDS[kind]] += gain
            if scores[player] == target:
                break
        assert game.scores.tolist() == scores
        # A card that pegs out may or may not carry its go with it.
        assert np.abs(game.points - points).sum() <= (max(scores) == target)
    assert scores[deals[-1].winner] == target
    return scores


@pytest.mark.parametrize(
    ("first", "second", "games", "target"),
    [
        ("random", "random", 1500, 121),
        ("fast", "greedy", 1000, 121),
        ("fast", "random", 500, 61),
        ("expert", "fast", 40, 121),
    ],
)
def test_a_naive_referee_agrees_on_every_point(first, second, games, target):
    finals = []
    played = cribbage.match(
        first,
        second,
        games,
        target=target,
        seed=5,
        recorder=lambda deals: finals.append(referee(deals, target)),
    )
    mine, theirs = np.array(finals).T
    assert len(finals) == games
    assert played.win.value == pytest.approx(np.mean(mine == target))
    assert played.skunk.value == pytest.approx(np.mean(theirs <= target - 31))
    assert played.skunked.value == pytest.approx(np.mean(mine <= target - 31))


def play_deal(game, choose):
    """The steps as plain Python, which is how people and programs take them."""
    while game.phase < rules.DEALT_OUT and game.winner == rules.NOBODY:
        if game.phase == rules.CUTTING:
            rules.turn_cut(game)
        elif game.phase > rules.PLAYING:
            rules.count_show(game, rules.points_to_show(game))
        elif game.phase == rules.PLAYING and rules.must_go(game):
            rules.go(game)
        else:
            make_move(game, choose(game))


def any_move(luck, game):
    asked = question_in(game)
    fitting = [card for card in asked.hand if asked.count + min(card.rank + 1, 10) <= 31]
    return luck.sample(fitting, 1 if asked.cut else 2)


def test_the_steps_score_alike_as_plain_python():
    luck = random.Random(1)
    for _ in range(30):
        game, deals = rules.new_game(luck.randrange(2)), []
        while game.winner == rules.NOBODY:
            rules.deal(game, np.array(luck.sample(range(52), 13)))
            play_deal(game, lambda game: any_move(luck, game))
            deals.append(copy.copy(game))
        referee(deals, 121)


def dealt(cards, pone=0, dealer=0):
    game = rules.new_game(1)
    rules.deal(game, np.array(read_cards(cards)))
    game.scores[:] = pone, dealer
    return game


def last_cards(game):
    asked = question_in(game)
    return asked.hand[-1:] if asked.cut else asked.hand[-2:]


def test_heels_win_at_once():
    game = dealt("5C 5D 5H JS 2C 3C  7C 8C 9D KD 2D 3D  JH", pone=120, dealer=119)
    play_deal(game, last_cards)
    assert (game.winner, game.scores.tolist(), game.moves) == (1, [120, 121], 0)


def test_pone_counts_out_first():
    game = dealt("KC QC TD 9D 2C 3C  KH QH JS TS 5D 5H  5S", pone=115, dealer=110)
    moves = iter(["2C 3C", "5D 5H", "KC", "QH", "TD", "KH", "9D", "JS", "QC", "TS"])
    play_deal(game, lambda game: read_cards(next(moves)))
    assert game.winner == 0
    assert game.points[1, [rules.HAND, rules.CRIB]].tolist() == [0, 0]


@pytest.mark.parametrize(
    ("loser", "target", "skunks"),
    [(91, 121, 0), (90, 121, 1), (75, 121, 1), (61, 121, 1), (60, 121, 2), (55, 121, 2)],
)
def test_skunk_lines(loser, target, skunks):
    assert rules.skunks(loser, target) == skunks


@pytest.mark.parametrize(
    ("cards", "cause"),
    [("5C", "Throw two cards"), ("5C 5C", "twice"), ("5C 7C", "7C isn't in the hand")],
)
def test_an_illegal_throw_changes_nothing(cards, cause):
    game = dealt("5C 5D 5H JS 2C 3C  7C 8C 9D KD 2D 3D  JH")
    before = game.tobytes()
    with pytest.raises(CardOddsError, match=cause):
        make_move(game, [read_cards(card)[0] for card in cards.split()])
    assert game.tobytes() == before


def with_other_hidden_cards(luck, game):
    """The same game to the mover's eyes, with every card that they can't see drawn again."""
    seat, other = rules.seat_to_move(game), copy.copy(game)
    playing = game.phase == rules.PLAYING
    hidden = [*range(pegging.held(game.position, 1 - seat)), 4, 5]
    seen = {*game.hands[seat].tolist(), *np.delete(game.hands[1 - seat], hidden).tolist()}
    unseen = sorted({*range(52)} - seen - ({int(game.cut)} if playing else set()))
    *cards, cut = luck.sample(unseen, len(hidden) + 1)
    other.hands[1 - seat][hidden] = cards
    other.cut = game.cut if playing else cut
    return other


@pytest.mark.parametrize("player", ["random", "greedy", "fast", "expert"])
def test_hidden_cards_never_change_a_move(player):
    from cardodds.cribbage.engine import players, workspace

    luck, known = random.Random(2), players.knowledge()
    code, work = getattr(players, player.upper()), workspace.new_workspace()

    def move(game):
        view = rules.view_from(game, int(rules.seat_to_move(game)))
        work.choosing.generator = 7
        places = dict.fromkeys(players.choose(code, known, work, view))
        return [PACK[(*view.kept, *view.thrown)[place]] for place in places]

    def checked(game):
        other = with_other_hidden_cards(luck, game)
        assert other.tobytes() != game.tobytes()
        assert question_in(other) == question_in(game)
        assert move(other) == move(game)
        return move(game)

    for _ in range(25):
        play_deal(dealt(luck.sample(PACK, 13), luck.randrange(121), luck.randrange(121)), checked)
