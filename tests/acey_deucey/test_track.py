import random
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardodds.acey_deucey import HouseRules, Strategy, odds, track
from cardodds.errors import AmbiguousError, CardOddsError
from tests.acey_deucey import oracle
from tests.acey_deucey.house import HOUSES

TABLE = {"players": 3, "seat": 2, "bankroll": 20}


def test_it_advises_from_every_card_seen():
    tracker = track("K K 5 9 pass 3 Q", pot=10, bankroll=20)
    assert tracker.answer == odds("3", "Q", seen="K K 5 9", pot=10, bankroll=20)


@pytest.mark.parametrize(
    ("events", "pot", "bankroll", "turn"),
    [
        ("2 K bet 1 7", 2, 20, 2),
        ("2 K bet 1 K 3 Q bet 2.50 A", "7.5", "17.5", 3),
        ("5 9 p 3 Q b 1 3", 5, 18, 3),
        ("5 9 p 3 Q bet pot 7", 3, 22, 3),  # the pot is emptied, and everyone antes again
        ("A low 10 bet 1 A", 5, 20, 2),
        ("A 10 high bet 1 J", 2, 20, 2),
        ("pot 12 bankroll 7 ante me", 15, 6, 2),
    ],
)
def test_it_follows_the_money(events, pot, bankroll, turn):
    tracker = track(events, **TABLE)
    assert (tracker.pot, tracker.bankroll, tracker.turn) == (Decimal(pot), Decimal(bankroll), turn)


@pytest.mark.parametrize("rules", HOUSES, ids=repr)
def test_following_its_advice_plays_the_same_game_as_plain_python(rules):
    class Watched(oracle.Deck):
        def start(self, players):
            self.drawn = []
            return 0

        def draw(self):
            self.drawn.append(super().draw())
            return self.drawn[-1]

    def others_bet(odds):
        low, high = sorted(post + 1 for post in odds.deal[:2])
        left = dict(zip([14, *range(2, 14)], odds.knowledge.unseen, strict=True))
        pot = int(odds.pot / rules.chip)
        return oracle.choose(rules, theirs, low, high, left, pot, chips)[1] * rules.chip

    # The others bet the pot whenever a full count favours it, and can always afford to.
    deck, chips = Watched(rules.decks, random.Random(2)), int(10**6 / rules.chip)
    mine, theirs = Strategy.read("kelly:0.00001@all"), Strategy.read("pot@all")
    for _ in range(12):
        deck.cards = []
        [(own, _, _, _, unfinished)] = oracle.evening(
            rules, deck, [mine, theirs, theirs], chips, 1, 10**4
        )
        assert not unfinished
        tracker = track(players=3, bankroll=10**6 - rules.ante, fraction=0.00001, rules=rules)
        for card in deck.drawn:
            tracker = tracker.after("23456789TJQKA"[card - 2])
            answer = tracker.answer
            if "low" in tracker.expects:
                tracker = tracker.after(answer.call)
            elif "bet" in tracker.expects:
                bet = answer.bet if tracker.mine else others_bet(answer)
                side = answer.side.replace("between", "")
                tracker = tracker.after(f"bet {bet} {side}" if bet else "pass")
        if tracker.showing:
            tracker = tracker.after("pass")
        assert "The pot is empty." in tracker.news
        assert tracker.bankroll + rules.ante == own * rules.chip


def test_shuffles():
    assert track("5 9 pass 3 shuffle").cards_left == 51
    assert track("5 9 pass 3 Q", shuffle="turn").cards_left == 50
    assert track("seen 5 5 K").left["5"] == 2
    low = track("5 9 pass", shuffle_below=51)
    assert (low.cards_left, low.news) == (52, ("The deck is shuffled.",))
    assert track("5 9 p shuffle shuffle", reante="shuffle", **TABLE).pot == 6


def test_events_rebuild_it_and_undo_drops_the_last():
    tracker = track("Five of hearts, 9♠; P\r\n\r\nace LOW 10d bet $1,50 undo Bet=2 4", **TABLE)
    assert tracker.events == ("5H", "9S", "pass", "A", "low", "TD", "bet:2", "4")
    assert track(" ".join(tracker.events), **TABLE).to_dict() == tracker.to_dict()
    assert tracker.undo().to_dict() == track(tracker.events[:-1], **TABLE).to_dict()
    assert (tracker.pot, tracker.undo().pot) == (1, 3)


@pytest.mark.parametrize(
    ("events", "named"),
    [
        ("3 Q 7", "bet or pass"),
        ("3 pass", "two cards"),
        ("3 Q bet 4", "more than the pot"),
        ("3 Q bet", "how much"),
        ("3 Q bet 1 pass", "third card"),
        ("A Q bet 1", "low or high"),
        ("3 Q low", "No first ace"),
        ("3 Q higher", "no higher-or-lower"),
        ("3H 3H", "say shuffle"),
        ("5 5 5 5 5", "only 4"),
        ("pot 1e999999999", "at most"),
        ("undo", "nothing to undo"),
        ("fold", "fold"),
    ],
)
def test_slips_are_named(events, named):
    with pytest.raises(CardOddsError, match=named):
        track(events, **TABLE)


def test_the_terminal_drives_it(cli):
    line = "acey-deucey track --pot 10 --bankroll 20"
    typed = "\ufeff5 9\r\npass\n\n3 K\nundo\nQ\nquit\n4\n"
    assert "Bet 1.50: 3 and Q" in cli(line, typed).out
    assert cli(f"{line} --json", typed).json == cli(f"{line} 5 9 pass 3 Q --json").json
    assert cli(line, "3 Q\n7\n").status == 2


def test_a_slip_at_the_keyboard_loses_nothing(capsys, monkeypatch):
    from cardodds.cli import run

    lines = iter(["3", "banana", "help", "Q", "quit"])
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    assert run(["acey-deucey", "track"]) == 0
    shown = capsys.readouterr().out
    assert "'banana' is not a card" in shown
    assert "Favourable: 3 and Q" in shown


WORDS = [
    *"AAA22378QKK",
    *("AS", "pass", "pass", "bet", "low", "high", "higher", "lower", "shuffle", "ante", "me"),
    *("bet 1", "bet pot", "pot 0", "pot 1e9", "bankroll 0", "seen 4 5", "seen:", "bet:1e-999999"),
    "undo",
    *("bet 0.1 anyway", "pass!", "set pair split", "set decks 2", "set decks 1", "set players 2"),
    *(
        "set ace-rank low",
        "set sting-pays pot",
        "set players none",
        "set seat 3",
        "set:",
        "set x 1",
    ),
]


@settings(deadline=2_000, max_examples=150)
@given(
    st.lists(
        st.sampled_from(WORDS) | st.sampled_from(WORDS[:16]) | st.text(max_size=8), min_size=25
    ),
    st.sampled_from([*HOUSES, HouseRules(shuffle_below=48)]),
    st.sampled_from([{}, TABLE, {"pot": 3}, {"bankroll": 1}]),
)
def test_fuzz_only_our_error_comes_out(lines, rules, table):
    tracker = track(rules=rules, **table)
    for line in lines:
        try:
            tracker = tracker.after(line)
        except CardOddsError:
            continue
        assert tracker.report().headline
    assert track(tracker.events, rules=rules, **table).to_json() == tracker.to_json()


def test_a_bet_is_recorded_as_its_amount():
    tracker = track("2 K bet:advised 2", pot=4, bankroll=20)  # as an old link has it
    assert (tracker.events, tracker.bankroll) == (("2", "K", "bet:4", "2"), 12)
    assert track(tracker.events, pot=4, bankroll=20, fraction="quarter").bankroll == 12
    assert track("3 3 bet", pot=4, bankroll=40, pair="higher-lower").events[2:] == (
        "bet:4",
        "higher",
    )


@pytest.mark.parametrize(
    "change",
    [
        {"sting": 3}, {"fraction": "1/4"}, {"max_bet": 1}, {"ante": 5}, {"players": 2}, {"seat": 1},
        {"pair": "forfeit"}, {"ace_rank": "high"}, {"shuffle": "turn"}, {"sting_pays": "pot"},
    ],
    ids=str,
)  # fmt: skip
def test_a_change_leaves_the_past_alone(change):
    before = track("A low 9 pass 2 K bet 2 2 7 7 4 Q bet 2", **TABLE)
    changed = before.changed(**change)
    assert (changed.pot, changed.bankroll, changed.left) == (7, 16, before.left)
    assert changed.after("4").pot == 11  # the bet was down already
    assert changed.undo().to_dict() == before.to_dict()
    assert track(changed.events, **TABLE).to_dict() == changed.to_dict()


def test_a_change_holds_from_now_on():
    tracker = track("5 9 pass 2 K", **TABLE).after("Set pair sting 4, set max bet = 2 set sting 3")
    assert tracker.events[-3:] == ("set:pair-sting=4", "set:max-bet=2", "set:sting=3")
    assert tracker.after("bet 2 K").bankroll == 14
    assert tracker.after("set max-bet no limit").seating.rules.max_bet is None
    assert track("7 7 set pair forfeit set sting 3", **TABLE).pot == 5
    assert track("set players 5 ante", **TABLE).pot == 8
    assert track("5 9 pass set seat 3", **TABLE).after("4 8 pass").mine


@pytest.mark.parametrize(
    ("typed", "rules", "named"),
    [
        ("bet 11", {}, "could cost 22, and your bankroll is 20"),
        ("bet 1", {"min_bet": 2}, "under the smallest, 2"),
        ("bet 1.1", {}, "chips of 0.25"),
        ("pass", {"forced_bet": 1}, "A bet of 1 is forced"),
    ],
)
def test_what_the_rules_forbid_is_questioned(typed, rules, named):
    tracker = track("3 Q", pot=50, bankroll=20, **rules)
    with pytest.raises(AmbiguousError, match=f"{named}.*{typed} anyway"):
        tracker.after(typed)
    made = tracker.after(f"{typed} anyway")
    assert not track(made.events, pot=50, bankroll=20, **rules).caveats
    old = track(f"3 Q {typed}", pot=50, bankroll=20, **rules)
    assert named in old.caveats[0]
    assert old.after("7").bankroll == made.after("7").bankroll


def test_a_pair_is_split_once():
    tracker = track("3 3", pair="split", pot=9, bankroll=20)
    assert (tracker.advice, tracker.cards_left) == ("Second card?", 50)
    tracker = tracker.after("K bet 2 9 3")
    assert (tracker.advice, tracker.bankroll, tracker.expects) == ("Pass", 22, ("card",))
    assert len(tracker.after("5").showing) == 1
