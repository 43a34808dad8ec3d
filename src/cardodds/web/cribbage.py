"""The cribbage pages that do more than answer what their fields say."""

from contextlib import suppress
from typing import Any

from fastapi import Request
from fastapi.responses import Response

from cardodds.cards import Card, check_copies, read_cards
from cardodds.cribbage.play.laying import Play
from cardodds.cribbage.play.rules import SIX_CARD, Rules, Scores, read_rules
from cardodds.cribbage.play.scores import read_sides, read_situation, read_standing
from cardodds.cribbage.records.writing import write_score
from cardodds.errors import CardOddsError
from cardodds.results import Result
from cardodds.web.analysis import Analysis
from cardodds.web.following import Followed
from cardodds.web.picking import Picker, Slot
from cardodds.web.reading import Form, game_in, number


class Board(Analysis):
    def _asked(self, form: Form) -> Form:
        """The field stays empty at the start of a game, ready to be typed in."""
        last = _rules_in(form).for_last
        start = f"0-{last}" if form.is_on("dealer") else f"{last}-0"
        return form.changed(score=form["score"].strip() or start)

    def _page(self, request: Request, form: Form, result: Result | None, **more: Any) -> Response:
        return super()._page(request, form, result, rules=_rules_in(form), **more)


class Throwing(Analysis):
    """One control says whose crib it is, so that it can't be both yours and your partner's."""

    def _form(self, request: Request) -> Form:
        form = super()._form(request)
        _choose_game(form)
        if form["opponent"] == "skilled":  # which is the page's usual one in every game
            form["opponent"] = ""
        if form.is_on("partner") and not form.is_on("dealer") and form["players"] == "4":
            form.update(dealer="partner", partner="")
        if form["dealer"] == "partner" and form["players"] != "4":
            form["dealer"] = "false"
        if "*" in form["score"] and not (form["dealer"] or form["seat"] or form["partner"]):
            with suppress(CardOddsError):  # the answer refuses it
                form["dealer"] = str(read_standing(form["score"]).dealer).lower()
        if form.pop("next", ""):
            _deal_again(form, "cards", "show")
        return form

    def _slots(self, form: Form) -> tuple[Slot, ...]:
        dealt = _rules_in(form).dealt
        return (Slot("cards", "Your deal", dealt, dealt),)

    def _asked(self, form: Form) -> Form:
        asked = form.changed(game="", opponent=form["opponent"] or "skilled")
        return asked.changed(dealer="", partner="true") if form["dealer"] == "partner" else asked

    def _page(self, request: Request, form: Form, result: Result | None, **more: Any) -> Response:
        from cardodds.cribbage.advice.throwing.discarding import Discard
        from cardodds.cribbage.advice.throwing.report import endgame, left_out

        if isinstance(result, Discard):
            more.update(endgame=endgame(result, result.lead), left_out=left_out(result))
        return super()._page(request, form, result, rules=_rules_in(form), **more)


class Pegging(Analysis):
    """Each tap is the next turn, and moves the score. `pegged` is what that has in it already."""

    def show(self, request: Request) -> Response:
        form = self._form(request)
        rules = _choose_game(form)
        if form.pop("next", ""):
            _deal_again(form, "kept", "played", "cut", "thrown", "pegged")
        kept = Slot("kept", "You kept", rules.kept, rules.kept)
        unkeeps = form["tap"] == "undo" and not form["played"].strip()
        picking = unkeeps or Picker([kept], form.changed(tap="")).short
        tap = "" if picking else form.pop("tap", "")
        picker, followed, scores, result = Picker([kept], form), None, None, None
        asked = form.changed(pegged="", game="")
        try:
            if not (form.message or picker.short):
                followed = _followed(form, rules)
                form["pegged"] = form["pegged"] or write_score(followed.pegged())
                if tap:
                    followed = followed.after(tap)
                    form["played"] = followed.text
                scores = _moved_score(form, followed)
                asked = form.changed(pegged="", game="", played=followed.written)
                if followed.is_yours and rules.target not in (scores or ()):
                    result = self._answer(request, asked)
        except CardOddsError as error:
            form.refuse(error)
        shown = {"picker": picker, "followed": followed, "scores": scores, "rules": rules}
        question = asked.query(self.offer.parameters)
        return self._page(request, form, result, question=question, **shown)


class Tallying(Analysis):
    def _pick(self, form: Form) -> Picker:
        if form.pop("next", ""):
            form["cards"] = ""
        _choose_game(form)
        return super()._pick(form)

    def _asked(self, form: Form) -> Form:
        return form.changed(game="")


def _deal_again(form: Form, *stale: str) -> None:
    """The deal passes, and the score has changed by what the shows held."""
    form.update(dict.fromkeys((*stale, "score", "match-points"), ""))
    form["dealer"] = "false" if form.is_on("dealer") else "true"
    if form["seat"] in ("1", "2", "3", "4"):
        form["seat"] = str(int(form["seat"]) - 1 or form["players"])


def _choose_game(form: Form) -> Rules:
    """One control names the game, which a link may give by its options."""
    try:
        if form["game"]:
            options = {name: str(value).lower() for name, value in game_in(form).items()}
            form.update({"variant": "", "players": "", "lowball": ""} | options)
    except CardOddsError as error:
        form.refuse(error)
    rules = _rules_in(form)
    form["game"] = "" if rules.is_usual else rules.name
    if not rules.has_chances:
        form.update(dict.fromkeys(("score", "match-points"), ""))
    return rules


def _rules_in(form: Form) -> Rules:
    try:
        target = number(form, "target") if form["target"].strip() else None
        players, lowball = number(form, "players", 2), form.is_on("lowball")
        return read_rules(form["variant"].strip() or None, players, lowball, target)
    except CardOddsError as error:
        form.refuse(error)
        return SIX_CARD


def _choose_seat(form: Form, rules: Rules) -> int:
    """Two players say who deals, and more say where they sit."""
    said = form.is_on("dealer") if form["dealer"] else None
    if form["seat"] in map(str, range(1, rules.players + 1)):
        seat = int(form["seat"]) - 1
    else:
        deals = read_situation(form["score"].strip() or None, said, None, False, rules.target)[0]
        seat = (rules.players - 1) * deals
    two = rules.players == 2
    form.update(dealer=str(bool(seat)).lower() * two, seat=str(seat + 1) * (not two))
    return seat


def _followed(form: Form, rules: Rules) -> Followed:
    seat = _choose_seat(form, rules)
    kept = read_cards(form["kept"], "kept")
    if len(kept) > rules.kept:
        raise CardOddsError(f"You kept {rules.kept} cards, not {len(kept)}.", "kept")
    seen: tuple[Card, ...] = ()
    for name in ("kept", "thrown", "cut"):
        seen += read_cards(form[name], name)
        check_copies(seen, name)
    return Followed.read(seat, Play.seen_by(seat, kept, seen[len(kept) :], rules), form["played"])


def _moved_score(form: Form, followed: Followed) -> Scores | None:
    """Once someone is out the field is left as it was, so that Undo can go back from there."""
    rules, scores = followed.start.rules, None
    if form["score"].strip():
        (typed, star), counted = read_sides(form["score"], rules), form["pegged"].split("-")
        had = [int(each[:3]) if each.isdecimal() else 0 for each in counted] + [0] * rules.sides
        start = tuple(points - part for points, part in zip(typed, had, strict=False))
        scores = tuple(max(points, 0) for points in followed.scores_from(start))
        if rules.target in scores:
            return scores
        if scores != typed:
            form["score"] = write_score(scores, star)
    form["pegged"] = write_score(followed.pegged())
    return scores


KINDS: dict[str, type[Analysis]] = {
    "/cribbage/board": Board,
    "/cribbage/discard": Throwing,
    "/cribbage/peg": Pegging,
    "/cribbage/tally": Tallying,
}
