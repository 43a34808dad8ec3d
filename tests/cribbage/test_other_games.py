"""Counts, tallies and records of five-card, lowball, and three and four players."""

import random
from dataclasses import replace

import pytest

from cardodds import cribbage
from cardodds.cards import PACK
from cardodds.coach.logged_game import LoggedGame
from cardodds.coach.stored_moves import StoredMove, deal_size
from cardodds.cribbage.play.rules import read_rules
from cardodds.cribbage.play.state import State
from cardodds.cribbage.records.doubts import doubts
from cardodds.errors import CardOddsError
from tests.cribbage import naive_play
from tests.cribbage.test_state import naive_show

GAMES = [
    *({"variant": "five-card"}, {"players": 3}, {"players": 4}),
    *({"lowball": True, "target": 61}, {"target": 47}),
]
NAMES = ("North", "Zoë, Jr.", "South", "Variant")


@pytest.mark.parametrize(
    ("cards", "cut", "total"),
    [("5H 6H 7H", "8H", 10), ("5H 6H 7H", "8S", 9), ("5C 5D JS", "5S", 15), ("5 5 5", "5", 20)],
)
def test_five_card_hands(cli, cards, cut, total):
    count = cli(f"cribbage score {cards} --cut {cut} --variant five-card --json").json
    assert count["total"] == sum(each["points"] for each in count["combinations"]) == total


def test_five_card_counts_agree_with_a_naive_one():
    rng = random.Random(1)
    for _ in range(1500):
        crib = rng.random() < 0.2
        *cards, cut = rng.sample(PACK[rng.choice([0, 20]) :], 4 + crib)
        count = cribbage.score(cards, cut, crib=crib, variant="five-card")
        assert count.total == naive_show(cards, cut, crib)
        assert count.total == sum(each.points for each in count.combinations)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("score 5 6 7 8 --cut 9 --variant five-card", "has 3 cards, not 4"),
        ("score 5 6 7 --cut 9", "--variant five-card"),
        ("tally K Q 5 9 --variant five-card", "after a single count"),
        ("tally K Q --variant five-card --players 3", "for two players"),
        ("tally A A A A 2 2 2 2 3 3 3 3 4 --players 3", "the play is over"),
    ],
)
def test_refusals(cli, words, cause):
    assert cause in cli(f"cribbage {words}").refusal


def naive_tally(hands, one_count):
    """What a player would write down, and each card's (player, points)."""
    words, laid, pile, passed, seat = [], [], [], set(), 0

    def fitting(seat):
        return [rank for rank in hands[seat] if naive_play.count([*pile, rank]) <= 31]

    while any(hands):
        if cards := fitting(seat):
            hands[seat].remove(cards[0])
            pile.append(cards[0])
            ended = not any(map(fitting, range(len(hands))))
            words.append("A23456789TJQK"[cards[0]])
            laid.append((seat, naive_play.pegs(pile) + (ended and naive_play.count(pile) < 31)))
            if ended and one_count:
                break
            if ended:
                pile, passed = [], set()
        elif hands[seat] and seat not in passed:
            words.append("go")
            passed.add(seat)
        seat = (seat + 1) % len(hands)
    return " ".join([*words, "go"]), laid


@pytest.mark.parametrize("game", [{}, *GAMES[:3]], ids=str)
def test_a_tally_says_whose_points_are_whose(game):
    rng, rules = random.Random(2), read_rules(**game)
    for _ in range(400):
        ranks = [card.rank for card in rng.sample(PACK, 16)]
        hands = [ranks[4 * seat :][: rules.kept] for seat in range(rules.players)]
        words, laid = naive_tally(hands, rules.one_count)
        tally = cribbage.tally(words, **game)
        assert [(play.player, play.points) for play in tally.plays] == laid, words
        assert tally.totals == tuple(
            sum(points for seat, points in laid if seat == each) for each in range(rules.players)
        )


def test_with_every_go_the_point_waits_for_the_last_player():
    points = [cribbage.tally("7 8 6 9" + " go" * goes, every_go=True).totals for goes in (0, 1, 2)]
    assert points == [(3, 6), (3, 6), (3, 7)]
    assert cribbage.tally("7 8 6 9 go").totals == (3, 7)


def random_moves(game, rng):
    state = game.state
    while kind := game.wanted:
        view = state.view()
        if kind == "deal":
            game.make(StoredMove(kind, tuple(rng.sample(PACK, deal_size(state.rules)))))
        elif kind == "count":
            game.make(StoredMove(kind, points=rng.randrange(9)))
        else:
            size = state.rules.thrown if kind == "discard" else 1
            game.make(StoredMove(kind, tuple(rng.sample(view.legal, size))))
        yield


@pytest.mark.parametrize("options", GAMES, ids=str)
def test_a_record_gives_back_the_game_wherever_it_stops(options):
    rng, rules = random.Random(3), read_rules(**options)
    for number in range(6):
        played_by = rules.with_muggins() if number % 2 and not rules.lowball else rules
        state = State(played_by, number % rules.players)
        game = LoggedGame(NAMES[: rules.players], state)
        for _ in random_moves(game, rng):
            if game.wanted and rng.random() > 0.06:
                continue
            record = cribbage.Record(game.players, game.deals(), None, rules)
            (read,) = cribbage.read_records(str(record))
            assert (read, read.version) == (record, 2)
            for seat in range(rules.players):
                assert read.replayed[-1].play.laid(seat) == state.play.laid(seat)
            assert not [note for deal in read.replayed for note in (*deal.notes, *doubts(deal))]
        assert (read.score, read.winner) == (state.scores, state.winner)
        ended = replace(record, result=state.scores)
        assert cribbage.read_records(str(ended).replace("Deal", "deal")) == [ended]


@pytest.mark.parametrize(
    ("text", "game", "score", "dealer"),
    [
        ("Five-card cribbage\nAnn vs Bob\nBob deals\nAnn: 5 6 7 (3 K)", "five-card", (3, 0), 1),
        ("Lowball, game to 91\nPlayers: Ann vs Bob\n80*-70", "lowball", (80, 70), 0),
        (
            "Players: Ann, Bob and Cy\nDeal 2: 9-8-7*\nAnn: A 2 3 4 (K)",
            "three-player",
            (9, 8, 7),
            2,
        ),
        ("Players: A; B; C; D\nDeal 4: 40-45*\nDealer: D", "four-player", (40, 45), 3),
    ],
)
def test_records_as_people_write_them(text, game, score, dealer):
    (record,) = cribbage.read_records(text)
    assert (record.rules.name, record.score, record.deals[0].dealer) == (game, score, dealer)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Players: A vs B vs C\nVariant: five-card\nDeal 1: 0*-0-0", "Line 2: Five-card"),
        ("Players: A vs B vs C\nDeal 1: 0*-0", "111*-102-95"),
        ("Players: A vs B vs C vs D\nDeal 1: 0*-0", "which of the four deals"),
        ("Players: A vs B vs C vs D\nDeal 1: 0*-0\nDealer: B", "the dealer's side"),
        ("Target: 30\n0*-0", "from 31 to 121"),
        ("0*-0\nPlay: 5 6\nCorrected: 1-2 after card 3", "Line 3: There is no card 3"),
    ],
)
def test_records_that_are_refused(text, cause):
    with pytest.raises(CardOddsError) as refusal:
        cribbage.read_records(text)
    assert cause in str(refusal.value)
