"""Reviews: grades without hindsight, luck and skill that add up, and doubts about scores."""

import contextlib
import csv
import io
import random
from dataclasses import astuple, replace
from functools import cache
from math import fsum
from pathlib import Path
from statistics import fmean

import pytest

from cardodds import charts, cribbage
from cardodds.cards import PACK, RANKS_ALONE, spell
from cardodds.cribbage import Position, read_records
from cardodds.cribbage.records.doubts import doubts
from cardodds.cribbage.records.model import Hand
from cardodds.cribbage.records.played import names_for, record_of
from cardodds.cribbage.reviewing.splitting import DealStages, joined
from cardodds.errors import CardOddsError
from cardodds.probability import Estimate

SCRAP = Path(__file__).with_name("fixtures") / "scrap-v1.txt"


def reviewed(*lines, **options):
    text = "\n".join(["cardodds record 1", "Players: North vs South", *lines])
    return cribbage.review(read_records(text), **options).games[0]


@cache
def recorded(first, second, games):
    records, names = [], names_for(first, second)
    cribbage.match(
        *(first, second, games),
        seed=7,
        duplicate=False,
        recorder=lambda deals: records.append(record_of(deals, names)),
    )
    return records


@pytest.fixture(scope="module")
def uneven():
    return cribbage.review(recorded("expert", "random", 60))


def blurred(record, rng):
    """As a person might have written it: without some suits, hands, cuts and plays."""
    keeps_suit = [rng.random() < 0.3 for _ in RANKS_ALONE]

    def some(cards, share=1.0):
        seen = [card for card in cards if rng.random() < share]
        return tuple(card if keeps_suit[card.rank] else RANKS_ALONE[card.rank] for card in seen)

    deals = [
        replace(
            deal,
            hands=tuple(
                Hand(some(hand.kept, rng.choice([0, 0.6, 1, 1])), some(hand.thrown, 0.7))
                for hand in deal.hands
            ),
            cut=next(iter(some([deal.cut], 0.9)), None),
            play=tuple(
                step._replace(card=some([turn.card])[0], seat=turn.seat)
                for step, turn in zip(
                    deal.play, [turn for turn in replayed.play.turns if turn.card], strict=True
                )
            )[: rng.choice([0, 3, 8, 8])],
        )
        for deal, replayed in zip(record.deals, record.replayed, strict=True)
    ]
    return read_records(str(replace(record, deals=tuple(deals))))[0]


def chance(score, dealer):
    """The first player's, before a deal."""
    return float(score[0] == 121) if 121 in score else cribbage.board(score, dealer == 0).win


def luck_of_six(deal, player):
    kept, thrown = deal.hands[player == deal.deal.dealer]
    if len(kept + thrown) < 6:
        return 0
    score, dealer = deal.start[:: 1 - 2 * player], deal.deal.dealer
    win = cribbage.discard(kept + thrown, player == dealer, score=score).best.win
    return (1 - win if player else win) - chance(deal.start, dealer)


def assert_adds_up(game):
    """One part of a split is the remainder, so each of the others is found again another way."""
    for review, deal in zip(game.deals, game.record.replayed, strict=True):
        split, dealer = review.split, review.dealer
        stages = {each.stage: each.win for each in game.chances if each.deal == review.number}
        first, second = (
            fsum(each.loss for each in game.by(player) if each.deal == review.number)
            for player in (0, 1)
        )
        start, cut = chance(deal.start, dealer), stages.get("cut", 0) - stages.get("throws", 0)
        if deal.counted and all(len(kept + thrown) == 6 for kept, thrown in deal.hands):
            dealt = chance(deal.counted, 1 - dealer) - start - cut + first - second
        else:
            dealt = luck_of_six(deal, 0) + luck_of_six(deal, 1)
        end = chance(deal.end, 1 - dealer) if deal.end else split.end
        hidden = end - (start + dealt + cut - first + second)
        expected = start, dealt, cut, -first, second, hidden, end
        assert astuple(split) == pytest.approx(expected, abs=1e-6)
    totals = [*map(fsum, zip(*(astuple(deal.split) for deal in game.deals), strict=True))]
    start, *parts, end = astuple(game.split)
    assert (start, end) == (game.deals[0].split.start, game.deals[-1].split.end)
    assert parts[:4] == pytest.approx(totals[1:5])
    assert fsum(parts) == pytest.approx(end - start, abs=1e-12)


@pytest.mark.parametrize("part", ["start", "deal", "cut", "first_skill", "second_skill"])
def test_a_wrong_part_is_caught_though_the_remainder_hides_it(part):
    game = cribbage.review(SCRAP).games[0]
    first, second, third = game.deals
    wrong = {part: getattr(second.split, part) + 0.01}
    split = replace(second.split, **wrong, unattributed=second.split.unattributed - 0.01)
    deals = first, replace(second, split=split), third
    with pytest.raises(AssertionError):
        assert_adds_up(replace(game, deals=deals, split=joined([deal.split for deal in deals])))


def test_a_decision_is_graded_as_discard_and_peg_advise():
    throw, lead, _ = reviewed(
        "Deal 1: 40-45*", "North: 5-5-9-K (J-Q)", "Cut: 2", "Play: 5 10 K 6"
    ).decisions[:3]
    options = cribbage.discard("5 5 9 J Q K", score="40-45*").options
    made = next(option for option in options if str(option.throw) == str(throw.played))
    assert (throw.best, throw.label, throw.player) == (options[0].throw, "blunder", 0)
    assert throw.loss == pytest.approx(options[0].win - made.win)
    assert throw.cost == pytest.approx(made.cost)
    cards = cribbage.peg("5 5 9 K", cut="2", thrown="J Q", score="40-45*").options
    assert lead.best == (cards[0].card,)
    five = next(lay for lay in cards if str(lay.card) == "5")
    assert lead.loss == pytest.approx(cards[0].win - five.win)
    assert "after 5 their reply pegs" in lead.reason


@pytest.mark.parametrize("five", ["5C", "5D"])
def test_the_reason_names_the_card_of_a_pair_that_was_laid(five):
    (lead,) = reviewed("40-45*", "North: 4H-5C-5D-KS", f"Play: {five}").decisions
    assert f"after {lead.played[0].face} their reply" in lead.reason


def test_nothing_is_judged_by_hindsight():
    mine = "Deal 1: 90-95*", "North: 3-4-7-K (9-Q)"
    games = [
        reviewed(*mine, "South: 4-4-5-6 (5-5)", "Cut: J", "Play: 4 4 7 6", "Result: 100-121"),
        reviewed(*mine, "South: A-9-10-K (2-8)", "Cut: J", "Play: 4 K 3"),
        reviewed(*mine, "Cut: J", "Play: 4"),
    ]
    assert len({tuple(game.by(0)[:2]) for game in games}) == 1
    assert reviewed(*mine, "Cut: 8").by(0)[0] == games[0].by(0)[0]


def test_labels_tell_good_from_bad_in_a_decided_game():
    for score in ("75*-5", "5*-100"):
        bad, good = (
            reviewed(f"Deal 1: {score}", f"North: {hand}").decisions[0]
            for hand in ("2-5-9-J (5-K)", "5-5-J-K (2-9)")
        )
        assert bad.loss < 0.005
        assert bad.is_error
        assert not good.is_error


def test_a_game_to_61_is_the_second_half_of_one_to_121():
    cards = "North: 3-4-7-K (9-Q)", "Cut: J", "Play: 4 4 7"
    short, long = reviewed("Target: 61", "50-52*", *cards), reviewed("110-112*", *cards)
    assert short.split == long.split
    assert "50-52*" in str(short.decisions[0].position.advice())


def test_expert_is_nearly_free_of_error_and_random_is_full_of_it(uneven):
    expert, at_random = uneven.sides
    assert expert.errors < 0.03 * expert.decisions
    assert expert.labels["mistake"] + expert.labels["blunder"] < 0.005 * expert.decisions
    assert at_random.errors > 0.35 * at_random.decisions
    assert at_random.loss > 20 * expert.loss


def test_the_parts_add_up_to_the_result(uneven):
    for game in uneven.games:
        assert_adds_up(game)
        assert game.split.start == pytest.approx(
            cribbage.board("0-0", dealer=game.deals[0].dealer == 0).win
        )
        assert (game.split.end, game.split.unattributed) == (1 - game.winner, 0)
        assert game.split.skill == pytest.approx((-game.sides[0].loss, game.sides[1].loss))
        assert not game.notes


def test_luck_averages_zero_even_between_unequal_players(uneven):
    assert abs(uneven.luck.value) < 1.5 * uneven.luck.margin
    # Skill, not luck, accounts for the results.
    assert uneven.luck.margin < 0.1 < 0.35 < fmean(sum(g.split.skill) for g in uneven.games)


def test_the_cut_is_as_often_good_for_the_dealer_as_bad(uneven):
    cuts = [(1 - 2 * deal.dealer) * deal.split.cut for game in uneven.games for deal in game.deals]
    mean = Estimate.of_mean(fsum(cuts), fsum(cut**2 for cut in cuts), len(cuts))
    assert abs(mean.value) < 1.5 * mean.margin < 0.01


@pytest.mark.parametrize("theirs", ["?", "AS 2S 6D 8H (10C QD)", "A 2 6 8"])
def test_the_luck_of_every_possible_cut_sums_to_nothing(theirs):
    lucks = []
    for cut in PACK:
        text = f"cardodds record 1\n100*-103\nN: 5H 5D JS KC (7S 9S)\nS: {theirs}\nCut: {cut}"
        with contextlib.suppress(CardOddsError):
            (deal,) = read_records(text)[0].replayed
            # A rank whose suit isn't known makes each card of that rank less likely.
            weight = 0.75 if theirs == "A 2 6 8" and cut.rank in (0, 1, 5, 7) else 1
            lucks.append(weight * DealStages(deal, [], "win").split().cut)
    assert max(lucks) > 0.05
    assert fsum(lucks) == pytest.approx(0, abs=1e-9)


def test_what_missing_cards_hide_is_unattributed():
    game = cribbage.review(SCRAP).games[0]
    whole, unseen, _ = (deal.split for deal in game.deals)
    assert_adds_up(game)
    assert (whole.unattributed, unseen.second_skill, game.notes) == (0, 0, ())
    assert abs(unseen.unattributed) > 0.01
    assert {each.player for each in game.decisions if each.deal == 9} == {0}


def test_true_games_with_cards_left_out_add_up_and_raise_no_doubt():
    rng = random.Random(1)
    records = [blurred(record, rng) for record in recorded("random", "greedy", 12)]
    for game in cribbage.review(records).games:
        assert_adds_up(game)
        assert (game.notes, game.split.end) == ((), 1 - game.winner)


# Pegging gives the dealer 5; by ranks pone has 9, and the dealer 4 in hand and 2 in the crib.
DEAL = "Deal 1: 10*-10\nNorth: {}\nSouth: {}\nCut: 7\nPlay: 8 J 6 5 A A 2 K\nResult: {}"
NORTH, SOUTH = "A-5-J-K (7-9)", "A-2-6-8 (10-Q)"


@pytest.mark.parametrize(
    ("north", "south", "result", "possible"),
    [
        (NORTH, SOUTH, "21-19", True),
        (NORTH, SOUTH, "22-19", True),  # nobs
        (NORTH, SOUTH, "25-24", True),  # two flushes
        (NORTH, SOUTH, "20-19", False),
        (NORTH, SOUTH, "21-20", False),  # South has no jack
        (NORTH, SOUTH, "23-19", False),
        (NORTH, "AS-2H-6-8 (10-Q)", "21-23", False),
        (NORTH, "?", "31-19", True),  # they threw 7-8, say
        (NORTH, "?", "20-19", False),  # the crib holds a pair, whatever they threw
        ("A-5-J-K (J-9)", SOUTH, "24-19", True),  # one jack or the other has nobs
        ("A-5-J-K (J-9)", SOUTH, "25-19", False),  # but not both
    ],
)
def test_a_written_score_stands_and_is_doubted_only_if_impossible(north, south, result, possible):
    game = reviewed(DEAL.format(north, south, result))
    assert "-".join(map(str, game.score)) == result
    assert [note.line for note in game.notes] == ([] if possible else [3])
    assert game.split.end == pytest.approx(cribbage.board(result, pone=True).win)


def test_a_wrong_call_stands_too():
    game = reviewed(DEAL.format(NORTH, SOUTH, "19-19").replace("A A", "A A (31-2)"))
    assert [note.text for note in game.notes] == [
        "A is called as (31-2), but it makes 31 and pegs 4."
    ]


def test_an_impossible_show_is_doubted():
    (deal,) = read_records("cardodds record 1\n0*-0\nCut: K\nShow: 19, 29, 4")[0].replayed
    assert [doubt.split(" is ")[0] for doubt in doubts(deal)] == [
        "Pone's hand",
        "The dealer's hand",
    ]


def test_points_lost_to_muggins_are_skill():
    game = reviewed(
        DEAL.format(NORTH, SOUTH, "24-16").replace("Result", "Show: 6 (muggins 3)\nResult")
    )
    missed = game.decisions[-1]
    assert (missed.kind, missed.player, missed.played, missed.best) == ("count", 1, 6, 9)
    assert missed.loss == pytest.approx(cribbage.board("19*-15").win - cribbage.board("16*-18").win)
    assert (game.notes, game.split.unattributed, missed.is_error) == ((), 0, True)


def test_match_points_change_the_aim():
    (game,) = cribbage.review(recorded("expert", "random", 60)[0], match_points=True).games
    lost = [fsum(each.match_points for each in game.by(player)) for player in (0, 1)]
    assert game.split.skill == pytest.approx((-lost[0], lost[1]))
    assert game.split.end == (3 if game.score[1] <= 90 else 2)
    assert game.split.second_skill == pytest.approx(fsum(d.match_points for d in game.by(1)))
    assert game.chances[-1].win == 1


def test_a_position_survives_as_text(uneven):
    for decision in uneven.games[0].decisions:
        assert Position.read(decision.position.text) == decision.position


@pytest.mark.parametrize(
    "text",
    [
        *("", "{}", "[" * 5000, '["peg",true,"5 5",[0,0],"",null,"",false,121]'),
        '["peg",true,"A 2 3 4",[0,0],"",null,"",false,121]',
        '["discard",true,"A 2 3 4 5 6",[0,70],"",null,"",false,61]',
        '["count",true,"A 2 3 4",7,"",{},"",false,121]',
    ],
)
def test_other_text_is_no_position(text):
    with pytest.raises(CardOddsError):
        Position.read(text)


def test_the_command(cli, tmp_path):
    file = tmp_path / "two.txt"
    file.write_text(SCRAP.read_text().replace("North", "=N\x1b[2J") * 2)
    games = cli(f"cribbage review {file} --json").json["games"]
    first = games[1]["decisions"][0]
    assert (len(games), first["player"], first["played"]) == (2, 1, ["T", "Q"])
    assert {"best", "loss", "label", "cost", "reason"} <= first.keys()
    rows = list(csv.DictReader(io.StringIO(cli(f"cribbage review {file} --csv").out)))
    assert {row["name"] for row in rows} == {"'=N [2J", "South"}
    for line in (f"{file}", f"{file} --game 2 --match-points", "-"):
        shown = cli(f"cribbage review {line}", SCRAP.read_text()).out
        assert "Unattributed" in shown
        assert "\x1b" not in shown
        assert max(map(len, shown.splitlines())) <= 80
    assert "from 1 to 2" in cli(f"cribbage review {file} --game 3").refusal
    assert "missing.txt" in cli("cribbage review missing.txt").refusal


def test_progress_is_told_after_each_game():
    told = []
    cribbage.review(cribbage.open_records(SCRAP) * 3, progress=lambda *step: told.append(step))
    assert told == [(1, 3), (2, 3), (3, 3)]


def test_charts(uneven):
    game = uneven.games[0]
    line = charts.chart(game, "chances").to_dict()["datasets"]
    assert [chance.win for chance in game.chances] in (
        [row.get("win") for row in rows] for rows in line.values()
    )
    for result in (game, uneven, reviewed("Deal 1: 0*-0")):
        assert "Luck of the cut" in charts.as_svg(result)


def test_a_reason_names_the_better_choice():
    (throw,) = reviewed("114*-103", "North: A-7-7-8 (5-Q)").decisions
    kept = [card for card in throw.position.hand if card not in throw.best]
    assert f"{spell(throw.best)} " in throw.reason or f" {spell(kept)} " in throw.reason


def test_the_headline_says_when_most_of_a_game_is_hidden():
    hidden = reviewed("60*-60", "North: A-7-7-8 (5-Q)", "Result: 121-90")
    assert "Gaps in the record" in hidden.report().headline
    whole = cribbage.review(recorded("fast", "fast", 1)).games[0]
    assert "Gaps in the record" not in whole.report().headline


def test_a_review_is_the_same_on_any_number_of_workers(monkeypatch):
    records = recorded("random", "greedy", 4)
    alone = cribbage.review(records, jobs=1).to_json()
    assert cribbage.review(records, jobs=3).to_json() == alone
    monkeypatch.setattr("cardodds.cribbage.reviewing.games._A_CHUNK", 3)  # so, on processes
    assert cribbage.review(records, jobs=2).to_json() == alone
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=2, processes=False, **local) as cluster:
        assert cribbage.review(records, scheduler=cluster.scheduler_address).to_json() == alone
