"""Advice near home: true chances, the right choice and the real reason."""

import random
import re
import subprocess
import sys

import numpy as np
import pytest

from cardodds import cribbage
from cardodds.cribbage.advice.pegging import by_turn, reasons
from cardodds.cribbage.training.endgame.playing_out import WON, Script, play_out
from tests.cribbage import reference_search
from tests.cribbage.naive_play import DEALER
from tests.cribbage.reference_search import GO, Table


def positions(seed, most_need, laid=range(3, 7)):
    """Random plays with a choice to make, once the other seat has shown two suits."""
    lots = random.Random(seed)
    while True:
        *cards, cut = lots.sample(range(52), 13)
        dealt = tuple(121 - lots.randint(3, most_need) for _ in range(2))
        held, played, shown = [cards[:4], cards[6:10]], [], [[], []]
        table, length = Table(dealt).pegged(DEALER, 2 * (cut // 4 == 10)), lots.choice(laid)
        while len(played) < length and not table.is_over:
            seat = table.turn
            rank = lots.choice(table.options([card // 4 for card in held[seat]]))
            played.append(next((card for card in held[seat] if card // 4 == rank), None))
            if rank != GO:
                held[seat].remove(played[-1])
                shown[seat].append(played[-1])
            table = table.after(rank)
        seat = table.turn
        choices = table.options([card // 4 for card in held[seat]])
        if not table.is_over and len(choices) > 1 and len({c % 4 for c in shown[1 - seat]}) > 1:
            kept, thrown = cards[6 * seat : 6 * seat + 4], cards[6 * seat + 4 : 6 * seat + 6]
            advice = cribbage.peg(
                kept,
                seat == DEALER,
                played=["go" if card is None else card for card in played],
                cut=cut,
                thrown=thrown,
                score=(table.scores[seat], table.scores[1 - seat]),
            )
            yield advice, (seat, kept, thrown, cut, dealt, played)


def first(count, found):
    return [next(found) for _ in range(count)]


@pytest.mark.parametrize("most_need", [8, 24, 60])
def test_the_search_agrees_with_the_reference(most_need):
    for advice, position in first(25, positions(most_need, most_need)):
        slow = reference_search.Search(*position)
        holds = {
            card: sum(weight for hand, weight in slow.range.items() if card.rank in hand.held)
            for card in advice.holds
        }
        assert advice.holds == pytest.approx(holds, abs=1e-3)
        # The engine takes the chance of nobs in the crib to be apart from the crib's ranks.
        assert {lay.card.rank: lay.win for lay in advice.options} == pytest.approx(
            slow.wins(), abs=0.004
        )


@pytest.mark.parametrize(
    ("kept", "thrown", "cut", "played", "score", "card", "because"),
    [
        ("A 4 4 5", "7 9", "8", "6 A 7 4 6", "114*-105", "4", "last card is a 2 "),
        ("A 4 4 5", "7 9", "8", "6 A 7 4 6", "114*-107", "5", "last card is a 3 "),
        ("6 6 7 8", "4 10", "A", "10 6 9 6 3", "107*-119", "8", "last card is a 7 "),
        ("6 6 7 8", "4 10", "A", "10 6 9 6 3", "107*-118", "7", "last card is a 4 "),
        ("6 6 7 8", "4 10", "A", "10 6 9 6 3", "107*-115", "8", "last card is a "),
    ],
)
def test_dan_barlows_problems(kept, thrown, cut, played, score, card, because):
    """From his eighth tip at cribbage.org."""
    advice = cribbage.peg(kept, thrown=thrown, cut=cut, played=played, score=score)
    assert str(advice.best.card) == card
    assert because in advice.why


@pytest.mark.parametrize("scores", [(120, 120), (119, 118), (117, 119), (115, 117), (108, 111)])
def test_the_two_seats_chances_add_up(scores):
    lots, (pone, dealer) = random.Random(1), scores
    deals = [lots.sample(range(52), 6) for _ in range(600)]
    as_pone = [cribbage.discard(deal, False, score=(pone, dealer)).best.win for deal in deals]
    as_dealer = [cribbage.discard(deal, True, score=(dealer, pone)).best.win for deal in deals]
    noise = np.std(np.add(as_pone, as_dealer)) / len(deals) ** 0.5
    assert np.mean(as_pone) + np.mean(as_dealer) == pytest.approx(1, abs=0.015 + 2.5 * noise)


def test_expert_beats_fast_near_home():
    played = cribbage.match("expert", "fast", 1200, score="116-118*", seed=1)
    assert played.win.low > 0.52


def test_a_dealer_who_needs_two_keeps_an_answer_to_low_leads():
    advice = cribbage.discard("AC 4D 5H 9S TC KD", score="119*-119")
    assert {"AC", "4D"} <= {*map(str, advice.best.keep)}
    for option in (advice.best, next(o for o in advice.options if "AC" in map(str, o.throw))):
        script = Script((2, 2), DEALER, tuple(map(int, (*option.keep, *option.throw))))
        won = play_out(script, 2000, np.uint64(1))[:, WON].mean()
        assert option.win == pytest.approx(won, abs=0.045)


def test_a_crib_that_is_never_counted_is_left_out():
    for deal in ("A 4 5 9 10 K", "2 3 7 8 J Q", "5 5 6 6 K K"):
        for score in ("120-120*", "120*-120"):
            assert "crib" not in str(cribbage.discard(deal, score=score)).lower()


def test_a_throws_reason_quotes_its_table():
    lots = random.Random(3)
    for _ in range(150):
        score, dealer = [121 - lots.randint(1, 20) for _ in range(2)], lots.random() < 0.5
        advice = cribbage.discard(lots.sample(range(52), 6), dealer, score=score)
        ends = advice.best.endings
        assert sum(ends.fields().values()) == pytest.approx(1)
        won_now = ends.you_peg_out + ends.you_count_out + ends.heels * dealer
        assert won_now - 1e-4 <= advice.best.win <= won_now + ends.another_deal + 1e-4
        if found := re.search(
            r"((?:you|they) [a-z ]+?) (\S+) of the time against (\S+%)", advice.why
        ):
            table = next(
                b for b in advice.report().blocks if "ends" in getattr(b, "headings", "-")[0]
            )
            way, *figures = found.groups()
            if figures != ["0.0%", "0.0%"]:
                assert (way.capitalize(), *figures) in table.rows
        else:
            assert "worth the same" in advice.why


def test_pone_is_told_the_lead_that_peg_advises():
    advice = cribbage.discard("2 4 4 5 7 Q", score="114-117*")
    lead = cribbage.peg(advice.best.keep, thrown=advice.best.throw, score="114-117*").best.card
    assert advice.to_dict()["lead"] == str(lead)
    assert f"lead the {lead.face}" in str(advice)


def test_a_cards_endings_and_reason_agree_with_its_chance():
    explained = 0
    for advice, _ in first(120, positions(5, 12)):
        best, other, ends = advice.best, reasons.rival(advice), advice.endings
        assert sum(ends.fields().values()) == pytest.approx(1)
        won_now = ends.you_peg_out + ends.you_count_out
        assert won_now - 1e-5 <= best.win <= won_now + ends.another_deal + 1e-5
        if found := re.search(
            r"\((\d+)%\), \S+ wins (\d+)% of the time and \S+ wins (\d+)%", advice.why
        ):
            held, wins, other_wins = (int(figure) / 100 for figure in found.groups())
            rounding = 0.01 * (held + 1)
            assert held * (wins - other_wins) + rounding >= 0.6 * (best.win - other.win)
            explained += 1
    assert explained > 30


def test_a_pegging_reason_accounts_for_most_of_the_gap():
    for advice, _ in first(60, positions(6, 121)):
        best, *_, other = sorted(advice.options, key=lambda lay: -lay.net)
        gains = list(by_turn.gains(advice, best, other, None))
        assert sum(gain.points for gain in gains) == pytest.approx(best.net - other.net, abs=1e-5)
        if best.net > other.net:
            reason = by_turn.causes(advice, best, other)
            told = sum(max(gain.points, 0) for gain in gains if gain.words in reason)
            assert told >= 0.6 * (best.net - other.net)


def test_ranks_that_hurt_alike_are_counted_together():
    advice = cribbage.peg("2 4 5 9", pone=True)
    reason = reasons.compare(advice, advice.best, advice.options[-1])
    assert "chiefly 2 for a 5 or any ten-card" in reason


def test_a_match_starts_from_a_score_on_each_side(cli, tmp_path):
    file = tmp_path / "games.txt"
    answer = cli(
        f"cribbage match fast greedy --games 4 --score 110*-115 --record {file} --json"
    ).json
    assert answer["score"] == "115-110*"
    starts = [(game.deals[0].dealer, game.deals[0].score) for game in cribbage.open_records(file)]
    assert starts == [(0, (110, 115)), (1, (115, 110))] * 2
    assert "star" in cli("cribbage match fast fast --score 110-115").refusal
    assert "0 to 60" in cli("cribbage match fast fast --score 61*-3 --target 61").refusal


def test_the_endgames_tables_load_only_when_needed():
    program = (
        "from cardodds import cribbage; from cardodds.cribbage.engine import model;"
        "cribbage.discard('A 4 5 9 10 K', score='90*-110');"
        "cribbage.peg('5 6 9 K', played='10', score='90*-110').report();"
        "print(model.networks.cache_info().currsize);"
        "cribbage.discard('A 4 5 9 10 K', score='110*-110');"
        "print(model.networks.cache_info().currsize)"
    )
    ran = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert ran.stdout.split() == ["0", "1"]


def test_measure_endgame_plays_out_what_it_states(cli):
    answer = cli("cribbage measure endgame --deals 50 --holes 1 --seed 1 --json").json
    pone, dealer = answer["best_throws"]
    assert (pone["score"], dealer["score"]) == ("120-120*", "120*-120")
    assert pone["won"]["value"] + dealer["won"]["value"] == pytest.approx(1)
    for figure in answer["replayed"]:
        assert figure["stated"]["value"] == pytest.approx(figure["won"]["value"], abs=0.05)
    assert 0 <= answer["best_replies"][0]["both"]["value"] < 0.1
