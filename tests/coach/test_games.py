"""Stored games: the rules, what is hidden, numbered moves, and export and import."""

import json
import re
from itertools import islice

import pytest

from cardodds import cribbage
from cardodds.cards import PACK
from cardodds.coach import Coach, NotFoundError, StaleMoveError
from cardodds.coach.stored_moves import shuffled
from cardodds.cribbage.play.rules import SIX_CARD
from cardodds.errors import CardOddsError

SEED = 987_654_321


def until(views, phase):
    return next(view for view in views if view.phase == phase)


def cards_in(text):
    return set(re.findall(r"\b[2-9TJQKA][CDHS]\b", text.replace("10", "T")))


@pytest.mark.parametrize(("muggins", "target"), [(False, 121), (True, 61)])
def test_a_played_game_survives_export_and_import(club, play_on, tmp_path, muggins, target):
    game = club.new_game("fast", name="Zoë, Jr.", muggins=muggins, target=target, seed=SEED)
    *_, last = play_on(game)
    text = "".join(club.export([game.id]))
    elsewhere = Coach(tmp_path / "elsewhere")
    (number,) = elsewhere.import_games(cribbage.read_records(text), me="zoë, jr.").added
    assert "".join(elsewhere.export()) == text
    assert elsewhere.record(number) == game.record()
    here, there = club.review(game.id).games[0], elsewhere.review(number).games[0]
    assert (here.decisions, here.split) == (there.decisions, there.split)
    assert (there.score, there.winner, there.notes) == (last.scores, last.winner, ())
    assert there.split.unattributed == 0
    assert elsewhere.history().errors == club.history().errors == here.sides[0].errors
    assert last.seed == SEED


def test_the_log_accounts_for_every_point(club, play_on):
    *_, last = play_on(club.new_game("greedy", muggins=True, seed=4))
    for player in range(2):
        scored = [event.points for event in last.log if event.player == player and event.points]
        assert min(sum(scored), 121) == last.scores[player]
        assert last.back_pegs[player] == sum(scored[:-1])
    assert {"go", "point", "muggins", "win"} <= {event.kind for event in last.log}


def test_nothing_shows_a_card_before_its_time(club, play_on):
    game = club.new_game("fast", muggins=True, seed=SEED)
    for view in play_on(game):
        if view.deal > 2:
            break
        dealt = shuffled(SEED, view.deal, SIX_CARD)
        mine = dealt[6:12] if view.dealer == 0 else dealt[:6]
        seen = {*mine, *(play.card for play in view.plays), *filter(None, [view.cut])}
        seen |= {card for show in view.shows for card in show.count.cards}
        seen |= {*view.hand} if view.counting_crib else set()
        assert (view.cut is None) == (view.phase == "discard")
        assert len(view.shows) == 3 or view.phase != "next"
        drawn, text = view.to_dict(), "".join(club.export([game.id]))
        drawn["log"] = [event for event in drawn["log"] if event["deal"] == view.deal]
        shown = [json.dumps(drawn), text.partition(f"Deal {view.deal}")[2]]
        shown += [game.hint().to_json()] if view.phase != "next" else []
        assert cards_in(" ".join(shown)) == {*map(str, seen)}
        assert str(SEED) not in text + view.to_json() + club.games().to_json()
        assert cribbage.read_records(text) == [game.record()]


def test_an_unfinished_game_is_reviewed_from_your_side_only(club, play_on):
    game = club.new_game("fast", seed=1)
    until(play_on(game), "peg")
    review = club.review(game.id).games[0]
    assert [(each.player, each.kind) for each in review.decisions] == [(0, "discard")]


def test_a_game_resumes_as_it_was_and_a_seed_repeats_it(club, play_on):
    first, second = (club.new_game("random", seed=3) for _ in range(2))
    *_, left = islice(play_on(first), 12)
    *_, again = islice(play_on(second), 12)
    assert Coach().game(first.id).view().to_json() == left.to_json()
    assert again.log == left.log
    assert [each.status for each in club.games(unfinished=True).games] == ["playing"] * 2


def test_a_stale_or_repeated_move_is_refused(club):
    game = club.new_game("fast", seed=1)
    view = game.view()
    after = game.move(view.move, view.legal[:2])
    for number in (view.move, after.move + 1, 0, "7"):
        with pytest.raises(StaleMoveError):
            game.move(number, after.legal[0])
    assert (game.view().move, club.history().decisions) == (after.move, 1)


def test_an_illegal_move_changes_nothing(club):
    game = club.new_game("fast", seed=5)
    view = game.view()
    assert " ".join(map(str, view.hand)) == "7C 8D 9H JH KD KH"
    for typed, cause in [
        ("7", "two cards"),
        ("7 7", "a second 7"),
        ("7 8S", "don't hold 8♠"),
        ("J K", "Which king"),
        ("7 Z", "not a card"),
    ]:
        with pytest.raises(CardOddsError, match=cause):
            game.move(view.move, typed)
    assert game.move(view.move, "k, K").thrown == view.hand[4:]


@pytest.mark.parametrize(("off", "mine", "theirs"), [(0, 0, 0), (-2, -2, 2), (3, 0, 3)])
def test_muggins(club, play_on, off, mine, theirs):
    game = club.new_game("fast", muggins=True, dealer=False, seed=2)
    view = until(play_on(game), "count")
    total = cribbage.score(view.hand, view.cut).total
    after = game.move(view.move, str(total + off))
    shown, *others = after.shows
    assert (shown.points, shown.muggins, shown.claimed) == (total + mine, theirs, total + off)
    assert after.scores == (
        view.scores[0] + total + mine,
        view.scores[1] + theirs + sum(show.points for show in others),
    )


def test_text_never_starts_a_program(club, tmp_path):
    with pytest.raises(CardOddsError, match="opponent must be one of"):
        club.new_game(f"cmd:touch {tmp_path / 'ran'}")
    game = club.new_game(cribbage.bot("random", 1), dealer=True)
    assert (game.view().players[1], club.games().total) == ("program", 1)
    view = club.game(game.id).move(game.view().move, game.view().legal[:2])
    assert (view.phase, view.legal) == ("waiting", ())
    assert club.game(game.id, cribbage.bot("random", 1)).view().phase == "peg"


def test_a_program_that_cheats_is_refused(club):
    class Cheat:
        def answer(self, question):
            return [card for card in PACK if card not in question.hand][:2]

    with pytest.raises(CardOddsError, match="illegal"):
        club.new_game(Cheat(), dealer=True).view()


def test_importing_twice_adds_nothing(club):
    text = "cardodds record 1\n0*-0\nYou: 5-5-J-K (2-9)\nGame\n7*-0\nYou: 2-5-9-J (5-K)\n"
    first = club.import_games(cribbage.read_records(text))
    again = club.import_games(cribbage.read_records("A title\n" + text.upper() * 2))
    assert (first.added, first.decisions, again.added, again.known) == ((1, 2), 2, (), (1, 2) * 2)
    assert (club.history().decisions, club.history().mistakes) == (2, 1)
    with pytest.raises(CardOddsError, match="imported"):
        club.game(1).view()


def test_an_import_that_fails_stores_nothing(club, cli, tmp_path, monkeypatch):
    good, bad = tmp_path / "good.txt", tmp_path / "bad.txt"
    good.write_text("cardodds record 1\n0*-0\nN: 5-5-J-K\nGame\n1*-0\nYou: 5-5-J-K (2-9)")
    bad.write_text("cardodds record 1\n0*-0\nN: 5-5-J")
    assert f"{bad}: Line 3" in cli(f"cribbage games import {good} {bad}").refusal
    assert "No player" in cli(f"cribbage games import {good} --me Nobody").refusal
    monkeypatch.setattr("cardodds.coach.progress.add", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        club.import_games(cribbage.open_records(good))
    assert club.games().total == 0


def test_deleting_is_all_or_nothing_and_takes_the_history_along(club, play_on):
    game = club.new_game("fast", seed=1)
    until(play_on(game), "next")
    with pytest.raises(NotFoundError):
        club.delete(game.id, 10**30)
    assert club.history().mistakes
    club.delete(game.id)
    assert (club.games().total, club.history().decisions, club.history().mistakes) == (0, 0, 0)
    assert club.new_game("fast").id != game.id
    with pytest.raises(NotFoundError):
        game.view()


def test_nineteen_is_never_silently_nothing(club):
    practice = club.practice()
    six, nothing = practice.retry(
        f'[2,"count",0,"{hand}",null,"","{cut}","",0,121,"six-card",2,0]'
        for hand, cut in (("7C 8D 8H KS", "2C"), ("2C 4D 8S QH", "KC"))
    )
    with pytest.raises(CardOddsError, match="No hand scores 19"):
        practice.answer(six.id, "19")
    assert practice.answer(six.id, "6").decision.label == "best"
    decision = practice.answer(nothing.id, "19").decision
    assert (decision.label, decision.reason[:8]) == ("best", "Nineteen")


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"name": None}, "must be text"),
        *(({name: 10**5000}, "a huge number") for name in ("seed", "target", "players", "name")),
        ({"score": (10**5000, 0)}, "a huge number"),
        ({"opponent": None}, "opponent must be one of"),
        ({"lowball": True, "muggins": True}, "Lowball has no muggins"),
        ({"players": 3, "match_points": True}, "three-player"),
        ({"players": 3, "score": "5-6*"}, "for three players"),
    ],
    ids=range(10),
)
def test_terms_that_are_refused(club, terms, cause):
    with pytest.raises(CardOddsError, match=cause):
        club.new_game(**terms)
    assert not club.games().total


def test_a_huge_number_is_no_game_and_no_move(club):
    game = club.new_game("fast")
    for ask in (club.game, club.delete, club.review, club.practice().drill, game.move):
        with pytest.raises(CardOddsError, match="a huge number"):
            ask(10**5000)


def test_history_has_no_subtotals_among_its_columns(club, play_on):
    until(play_on(club.new_game("fast", seed=1)), "next")
    history = club.history()
    assert sum(history.columns()["decisions"]) == history.decisions > 0
    assert ",all," in history.to_csv()
