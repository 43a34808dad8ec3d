"""Driving a compiled game from Python, to compare it with the game model."""

from cardodds.cards import PACK
from cardodds.cribbage.play import game as compiled
from cardodds.cribbage.play.asking import Question
from cardodds.cribbage.play.laying import Play
from cardodds.cribbage.play.packed import cards_laid


def question_in(game):
    view = compiled.view_from(game, int(compiled.seat_to_move(game)))
    cards = tuple(PACK[card] for card in (*view.kept, *view.thrown))
    scores = int(view.score), int(view.other_score)
    if view.cut == compiled.UNSEEN:
        return Question.at_throw(view.seat, cards, scores)
    play = Play.seen_by(view.seat, cards[:4]).after(*cards_laid(game))
    return Question.in_play(play, cards[:4], cards[4:], PACK[view.cut], scores)


def make_move(game, cards):
    asked = question_in(game)
    places = sorted(map(asked.hand.index, asked.checked(cards)))
    compiled.lay(game, *places) if asked.cut else compiled.throw(game, *places)
