import random

import pytest

from cardodds import cribbage
from cardodds.coach import StaleMoveError
from cardodds.errors import CardOddsError
from tests.coach import referee


def tapped(companion, words, table=None):
    table = table or companion.table()
    for word in words:
        table = companion.show(table, word) if isinstance(word, int) else companion.tap(table, word)
    return table


def seen(table):
    return table.phase, table.prompt, table.hand, table.picked, table.plays, table.state.scores


@pytest.mark.parametrize("suits", [False, True], ids=["ranks", "suits"])
@pytest.mark.parametrize("game", referee.GAMES)
def test_every_tap_agrees_with_a_naive_referee_and_can_be_undone(club, game, suits):
    rng, options = random.Random(f"{game} {suits}"), referee.GAMES[game]
    names = ["You", "Ann", "Bob", "Cy"][: options.get("players", 2)]
    dealer = rng.randrange(len(names))
    companion = club.new_companion(names, dealer=dealer, target=45, **options)
    table = companion.table()
    for word, scores, turn in referee.taps(game, rng, 45, dealer, suits):
        assert isinstance(word, str) or [word] == [*table.totals] or not suits
        assert isinstance(word, str) or word in table.totals
        after = tapped(companion, [word], table)
        if rng.random() < 0.3:
            undone = companion.undo(after)
            assert seen(undone) == seen(table)
            after = tapped(companion, [word], undone)
        table = after
        assert table.state.scores == scores
        assert turn == (table.state.player if table.phase == "peg" else None) or 45 in scores
        if not table.picked and rng.random() < 0.3:
            record = club.record(companion.id)
            assert cribbage.read_records(str(record)) == [record]
            assert record.replayed
    review = club.review(companion.id).games[0]
    assert (table.phase, review.score, review.notes) == ("over", scores, ())
    assert club.history().decisions == len(review.by(0)) > 0


def test_a_game_with_no_cards_yet_is_listed_and_exported(club):
    companion = club.new_companion()
    assert club.games(unfinished=True).total == 1
    assert len(cribbage.read_records("".join(club.export()))) == 1
    assert club.review(companion.id).games[0].score == (0, 0)
    with pytest.raises(CardOddsError, match="real cards"):
        club.game(companion.id).view()


def test_suits_that_were_not_given_are_asked_about_at_the_show(club):
    companion = club.new_companion(dealer=1)
    table = tapped(companion, "246JKQKQ82A4A6AJA")
    assert table.totals == {0: "", 1: "nobs", 4: "flush", 6: "flush + nobs"}
    assert companion.show(table, 1).state.scores[0] == table.state.scores[0] + 1


def test_a_score_is_put_right_and_a_stale_or_impossible_tap_changes_nothing(club):
    companion = club.new_companion()
    table = tapped(companion, "5555KQKQ8")
    for word in ("5", "go", "x"):
        with pytest.raises(CardOddsError):
            companion.tap(table, word)
    corrected = companion.correct(table, (3, 9))
    with pytest.raises(StaleMoveError):
        companion.tap(table, "9")
    assert companion.table().state.scores == (3, 9)
    assert "Corrected: 3-9 after the cut" in str(club.record(companion.id))
    assert seen(companion.undo(corrected)) == seen(table)
