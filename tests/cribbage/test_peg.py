import random
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardodds import cribbage
from cardodds.cards import RANKS_ALONE
from cardodds.cribbage import tables
from cardodds.cribbage.exact.rank_sets import rank_sets
from cardodds.errors import CardOddsError
from tests.cribbage import naive, naive_play


def test_the_search_agrees_with_the_solvers_best_reply():
    """One walks lists of holdings down from a position; the other sweeps the whole tree."""
    by_keep = tables.read("pegging", "by_keep")[naive_play.PONE]
    for number in random.Random(1).sample(range(len(by_keep)), 25):
        kept = [RANKS_ALONE[rank] for rank in rank_sets(4)[number]]
        assert cribbage.peg(kept, pone=True).best.net == pytest.approx(by_keep[number], abs=1e-3)


def endings(seed):
    """Plays in which the dealer is to choose between their last two cards, against one."""
    luck = random.Random(seed)
    while True:
        *cards, cut = luck.sample(range(luck.choice([28, 52])), 9)
        pone, dealer = [card // 4 for card in cards[:4]], [card // 4 for card in cards[4:]]
        laid = list(naive_play.play([pone, dealer]))
        if len(laid) == 8 and [seat for seat, *_ in laid[:6]] == [0, 1, 0, 1, 0, 1]:
            played = " ".join(
                f"{('pone', 'dealer')[seat]}:{RANKS_ALONE[rank]}" for seat, rank, _ in laid[:5]
            )
            if naive_play.count([rank for _, rank, _ in laid[:6]]) <= 31 and len({*dealer[2:]}) > 1:
                yield pone[:3], dealer, played, cut


def finishes(pone, dealer, rank, advice):
    """Each way that the play can end after the dealer lays `rank`, with its chance."""
    order = next(rest for rest in permutations(dealer[2:]) if rest[0] == rank)
    for card, chance in advice.holds.items():
        if chance:
            hands = [[*pone, card.rank], [*dealer[:2], *order]]
            yield chance, list(naive_play.play(hands))[5:], hands


def test_last_cards_agree_with_brute_force():
    for _, (pone, dealer, played, _) in zip(range(60), endings(2), strict=False):
        advice = cribbage.peg([RANKS_ALONE[rank] for rank in dealer], dealer=True, played=played)
        assert sum(advice.holds.values()) == pytest.approx(1)
        for option in advice.options:
            net = sum(
                chance * sum(points if seat else -points for seat, _, points in rest)
                for chance, rest, _ in finishes(pone, dealer, option.card.rank, advice)
            )
            assert option.net == pytest.approx(net, abs=1e-5)


@pytest.mark.parametrize("needs", [(1, 1), (2, 1), (4, 1), (7, 1)])
def test_endgames_agree_with_brute_force(needs):
    """The dealer needs 1 and has a pair, so they win unless pone pegs out or counts out first."""
    chances = set()
    fair = (end for end in endings(3) if len({*end[1]}) < 4 and naive.JACK not in end[0])
    for _, (pone, dealer, played, cut) in zip(range(25), fair, strict=False):
        kept, score = [RANKS_ALONE[rank] for rank in dealer], (121 - needs[1], 121 - needs[0])
        cut = RANKS_ALONE[cut // 4]
        advice = cribbage.peg(kept, dealer=True, played=played, cut=cut, score=score)
        for option in advice.options:
            least = most = 0
            for chance, rest, hands in finishes(pone, dealer, option.card.rank, advice):
                shown = sum(naive.rank_parts(tuple(sorted([*hands[0], cut.rank]))).values())
                # Only a flush or nobs, which ranks can't settle, lies between the two bounds.
                unsettled = 4 if len({*hands[0]}) == 4 else hands[0][3] == naive.JACK
                most += chance * dealer_wins(rest, shown, needs)
                least += chance * dealer_wins(rest, shown + unsettled, needs)
            assert least - 1e-5 <= option.win <= most + 1e-5
            assert most - option.win <= 0.15 * (most - least) + 0.03
            chances.add(round(option.win, 2))
    assert len(chances) > 2


def dealer_wins(rest, shown, needs):
    needs = list(needs)
    for seat, _, points in [*rest, (naive_play.PONE, None, shown)]:
        needs[seat] -= points
        if needs[seat] <= 0:
            return seat
    return True


def test_json_ranks_the_legal_cards(cli):
    answer = cli("cribbage peg 2 5 9 K --dealer --played '10 K 6' --json").json
    assert [option["card"] for option in answer["options"]] == ["5", "2"]
    assert answer["options"][0]["reasons"] == ["thirty-one for 2"]
    assert answer["options"][0]["net"]["value"] > answer["options"][1]["net"]["value"]


def test_play_past_31_is_a_go():
    advice = cribbage.peg("4 8 9 K", dealer=True, played="10 8 Q")
    assert (advice.count, advice.options) == (28, ())
    assert str(advice).startswith("Say go")


def test_a_five_is_the_worst_lead_and_says_which_replies_hurt():
    worst = cribbage.peg("2 4 5 9", pone=True).options[-1]
    assert str(worst.card) == "5"
    assert {str(reply.card) for reply in worst.replies} == {"5", "T", "J", "Q", "K"}


def test_cards_seen_leave_their_range():
    advice = cribbage.peg("7 7 2 3", pone=True, thrown="7 K", cut="7")
    assert advice.holds[RANKS_ALONE[6]] == 0
    assert all(reply.card.rank != 6 for option in advice.options for reply in option.replies)


def test_it_copes_with_plays_that_the_strategy_never_makes():
    luck = random.Random(4)
    for _ in range(150):
        ranks = [card // 4 for card in luck.sample(range(52), 8)]
        hands = ranks[:4], ranks[4:]
        laid = list(naive_play.play(hands))
        *before, (seat, rank, _) = laid[: luck.randint(1, len(laid))]
        played = [f"{('pone', 'dealer')[who]}:{RANKS_ALONE[card]}" for who, card, _ in before]
        kept = [RANKS_ALONE[card] for card in hands[seat]]
        advice = cribbage.peg(kept, dealer=bool(seat), played=" ".join(played))
        assert advice.options or advice.count + min(rank + 1, 10) > 31
        assert all(-30 < option.net < 30 for option in advice.options)
        assert str(advice)


def test_the_score_changes_the_card_and_says_why():
    question = {"kept": "KD 4S 3S JS", "played": "4D", "cut": "AH"}
    assert str(cribbage.peg(**question, dealer=True).best.card) == "4S"
    advice = cribbage.peg(**question, score="114*-108")
    assert str(advice.best.card) != "4S"
    assert "they need 13 and count first: if they hold a 4" in advice.why
    assert advice.why.endswith("since it lets them peg 6.")


def test_a_card_that_nets_less_may_score_more():
    advice = cribbage.peg("TC 4D QS 3S", played="7D", cut="2C", score="96*-96")
    assert "after 3♠ your second card pegs" in advice.why


def test_a_card_that_pegs_out_wins():
    advice = cribbage.peg("4 9 10 K", played="4", score="119*-118")
    assert (str(advice.best.card), advice.best.win) == ("4", 1)
    assert [option.win for option in advice.options] == sorted(
        (option.win for option in advice.options), reverse=True
    )


def test_points_rank_the_cards_once_the_game_is_decided():
    advice = cribbage.peg("5 6 9 K", played="10", score="120*-10")
    assert {option.win for option in advice.options} == {1}
    assert str(advice.best.card) == "5"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("4 5 6 --pone", "all 4 cards"),
        ("4 5 6 7", "--dealer"),
        ("4H 5 6 7 --pone --cut 4H", "4H"),
        ("4H 5H 6H 7H --dealer --played 4H", "4H"),
        ("4 5 6 7 --pone --played 9", "doesn't hold 9"),
        ("4 5 6 7 --pone --played 4", "not yours"),
        ("A 2 9 K --dealer --played 'K 9 Q go'", "can play A"),
        ("A A 2 2 --pone --played 'A 3 A 3 2 4 2 4 5'", "fifth card"),
        ("4 5 6 7 --pone --match-points", "--score"),
        ("4 5 6 7 --pone --thrown 8", "2 cards"),
    ],
)
def test_what_cannot_happen_is_refused_by_name(cli, words, cause):
    assert cause in cli(f"cribbage peg {words}").refusal


def test_two_readings_are_both_named(cli):
    refusal = cli("cribbage peg K 9 2 A --pone --played 'K Q 9 A'").refusal
    assert "dealer:A" in refusal
    assert "dealer:go pone:A" in refusal


RANK = st.sampled_from(["A", "2", "5", "9", "K", "KS", "5H"])


@given(
    st.lists(RANK, min_size=4, max_size=4),
    st.lists(RANK | st.just("go"), max_size=9),
    st.booleans(),
)
def test_any_play_is_advised_on_or_refused(kept, played, dealer):
    try:
        advice = cribbage.peg(kept, dealer, played=played, score=(110, 115))
    except CardOddsError:
        return
    assert all(0 <= option.win <= 1 and option.count <= 31 for option in advice.options)
    assert advice.to_json()
