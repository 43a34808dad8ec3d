"""Sampled chances against enumeration, and the hidden hands against what is known."""

from collections import Counter
from itertools import product

import pytest

from cardodds import tricks
from cardodds.tricks.engine import worlds
from cardodds.tricks.engine.skilled import chance_of
from cardodds.tricks.engine.thinking import think
from cardodds.tricks.engine.workspace import RANDOM, SKILLED, new_workspace
from cardodds.tricks.games import read_game
from cardodds.tricks.model.deal import STOCK, THROWN
from cardodds.tricks.model.table import Table, cards_in
from cardodds.tricks.position import read_position
from tests.tricks import oracle


def near(estimate, value):
    return abs(estimate.value - value) <= 2 * estimate.margin < 0.05


def by_bid(advice):
    return {option.bid: option for option in advice.options}


def test_one_card_is_best_cards_chance():
    advice = tricks.bid("AS", game="oh-hell", seat=1, turned="2H", seed=1)
    assert near(by_bid(advice)["1"].made, 2109 / 4900)
    assert near(by_bid(advice)["0"].made, 1 - 2109 / 4900)
    assert str(advice.cards[0].trick) == "2109/4900"
    assert advice.best.points.value == pytest.approx(1 + 9 * advice.best.made.value)


def test_one_card_allows_for_the_bids_as_bayes_would():
    """Two skilled players have bid 1 and 0, so the first is likelier to hold a trump."""
    game, workspace = read_game("oh-hell", 3, 1, "no-hook"), new_workspace("oh-hell", [], 1)
    unseen = [card for card in oracle.PACK if card not in ("8H", "2H")]

    def chance(card, bids):
        table, _ = read_position(
            card, "oh-hell", len(bids), 3, "2H", None, bids[:-1], house=game.house
        )
        return chance_of(table.rules, table.deal, workspace, bids[-1])

    first, second = ({card: chance(card, bids) for card in unseen} for bids in ([1], [1, 0]))
    deals = {(a, b): first[a] * second[b] for a, b in product(unseen, repeat=2) if a != b}
    won = sum(
        weight
        for cards, weight in deals.items()
        if oracle.winner([*cards, "8H"], "H", "oh-hell") == 2
    )
    advice = tricks.bid(
        "8H", game="oh-hell", players=3, seat=3, turned="2H", bids="1,0", house="no-hook", seed=1
    )
    assert near(by_bid(advice)["1"].made, won / sum(deals.values()))
    assert by_bid(advice)["1"].made.high < (44 / 50) * (43 / 49)  # the chance without the bids


def test_two_cards_agree_with_enumeration_against_random_opponents():
    """Seat 1 has led 5C and seat 2 has shown out with 7D. Seat 3 wants one trick, and is last."""
    unseen = [card for card in oracle.PACK if card not in ("KC", "4C", "2H", "5C", "7D")]
    made = Counter()
    for mine, kept in (("KC", "4C"), ("4C", "KC")):
        for first, second in product(unseen, repeat=2):
            if first != second and second[1] != "C":
                lead = oracle.winner(["5C", "7D", mine], "H", "oh-hell")
                last = [first, second, kept]
                won = (lead + oracle.winner(last[lead:] + last[:lead], "H", "oh-hell")) % 3
                made[mine] += (lead == 2) + (won == 2) == 1
                made["deals"] += 0.5
    position = {"players": 3, "seat": 3, "turned": "2H", "bids": "0,0,1", "played": "5C 7D"}
    advice = tricks.card("KC 4C", game="oh-hell", **position, opponent="random", seed=1)
    for option in advice.options:
        assert near(option.made, made[str(option.card)] / made["deals"])


def test_a_lead_from_two_cards_agrees_with_enumeration_against_random_opponents():
    # Within a suit only a card's place against AS and 9H matters, so each kind is dealt once.
    kinds = Counter(
        card[1] if card[1] != "H" else "high" if card[0] in "TJQKA" else "low"
        for card in oracle.PACK
        if card not in ("AS", "9H", "2H")
    )
    cards = {"S": "3S", "C": "3C", "D": "3D", "high": "KH", "low": "3H"}
    both = Counter()
    for deal in product(kinds, repeat=4):
        weight, left = 1, kinds.copy()
        for kind in deal:
            weight, left[kind] = weight * left[kind], left[kind] - 1
        hands = [[cards[kind] for kind in deal[:2]], [cards[kind] for kind in deal[2:]]]
        both["deals"] += weight
        for lead, kept in (("AS", "9H"), ("9H", "AS")):
            plays = list(
                product(*(oracle.legal(hand, [lead], [], "H", "oh-hell") for hand in hands))
            )
            for play in plays:
                rest = [hand[1 - hand.index(card)] for hand, card in zip(hands, play, strict=True)]
                tricks_won = [
                    oracle.winner(trick, "H", "oh-hell") == 0
                    for trick in ([lead, *play], [kept, *rest])
                ]
                both[lead] += weight * all(tricks_won) / len(plays)
    position = {"players": 3, "seat": 1, "turned": "2H", "bids": "2,0,1"}
    advice = tricks.card(
        "AS 9H", game="oh-hell", **position, opponent="random", seed=1, seconds=0.1
    )
    for option in advice.options:
        assert near(option.made, both[str(option.card)] / both["deals"])


def guesses(count, style=SKILLED, **position):
    table, seat = read_position(**position)
    workspace = new_workspace(table.game.name, [style] * 8, 1)
    hidden, deals = worlds.first_guess(table, seat, workspace)
    for _ in range(count):
        worlds.stir(table.rules, hidden, deals, workspace)
        yield tuple(deals[worlds.WORLD].hands.tolist())


def test_hidden_hands_fit_voids_and_the_card_picked_up():
    position = {"game": "euchre", "seat": 1, "turned": "JH", "bids": "pass,order"}
    for hands in guesses(300, hand="AS KS 9C TC 9D", played="AS 9S QD TS", **position):
        assert [len(cards_in(hands[holder])) for holder in (1, 2, 3, THROWN, STOCK)] == [
            4,
            4,
            4,
            1,
            3,
        ]
        assert "JH" in map(str, cards_in(hands[3]))
        assert not any(str(card)[1] == "S" for card in cards_in(hands[2]))
        assert sum(hands).bit_count() == 20


def test_deals_that_no_swap_of_two_cards_joins_are_equally_likely():
    table = Table(read_game("oh-hell", 4, 13), [0] * 4, 0, 4)
    club, diamond, heart, spade = (1 << 13 * suit for suit in range(4))
    table.deal.hands[0], table.deal.gone = (
        spade,
        table.rules.pack ^ (club | diamond | heart | spade),
    )
    table.deal.lacks[1:4] = club, diamond, heart
    table.played_by = lambda seat: 2**12 - 1
    workspace = new_workspace("oh-hell", [RANDOM] * 8, 1)
    hidden, deals = worlds.first_guess(table, 0, workspace)
    seen = Counter()
    for _ in range(4000):
        worlds.stir(table.rules, hidden, deals, workspace)
        seen[int(deals[worlds.WORLD].hands[1])] += 1
    assert seen.keys() == {diamond, heart}
    assert 1600 < seen[diamond] < 2400


def test_a_high_bid_suggests_trumps():
    def trumps(bid):
        position = {"game": "oh-hell", "seat": 2, "turned": "2H", "bids": bid}
        hands = guesses(300, hand="AS 4S KD 3C 9D", **position)
        return sum(card.suit == 2 for each in hands for card in cards_in(each[0])) / 300

    assert trumps("3") > trumps("0") + 1


def test_thinking_never_looks_at_another_hand():
    game = read_game("oh-hell", 3, 3)
    cards = [1 << place for place in range(0, 48, 4)]
    figures = []
    for others in (cards[3:9], cards[6:12]):
        table = Table(game, [sum(cards[:3]), sum(others[:3]), sum(others[3:])], 1 << 51, 3)
        for bid in (1, 0, 1):
            table.push(bid)
        figures.append([(option.move, option.points) for option in think(table, 1, 0.005)])
    assert figures[0] == figures[1]


@pytest.mark.parametrize(
    ("hand", "position"),
    [
        ("AS 4S KH 3H 9D", {"game": "oh-hell", "turned": "2H", "bids": "2,0,1"}),
        ("AQ94.K3.872.JT92", {"game": "spades", "bids": "3,nil,5"}),
    ],
)
def test_intervals_cover_the_long_run_figure(hand, position):
    long_run = tricks.bid(hand, seat=4, **position, seed=0, seconds=0.6).best
    runs = [tricks.bid(hand, seat=4, **position, seed=seed, seconds=0.02) for seed in range(1, 41)]
    assert sum(by_bid(run)[long_run.bid].points.covers(long_run.points.value) for run in runs) >= 33
