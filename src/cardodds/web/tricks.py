"""The trick-taking pages: one for a whole hand, by tapping, and the best-card calculator."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fastapi import Request
from fastapi.responses import Response

from cardodds import tricks
from cardodds.best_card.order import Order, read_order
from cardodds.cards import Card, read_cards
from cardodds.errors import AmbiguousError, CardOddsError
from cardodds.results import Result
from cardodds.tricks.games import GAMES, Game, read_game
from cardodds.web.analysis import Analysis
from cardodds.web.asking import QUICK
from cardodds.web.pages import page
from cardodds.web.picking import Picker, Slot
from cardodds.web.reading import Form, number

BID, CARD = "/tricks/bid", "/tricks/card"
_DEFAULTS = {"game": "oh-hell", "seat": "1", "seed": "1"}
_MOVES = ("played", "thrown", "bids", "trump", "turned", "hand")  # the latest first
_FIELDS = {"trump": "trump", "bid": "bids", "throw": "thrown", "card": "played"}


class BestCard(Analysis):
    """The calculator, whose keypad is the chosen deck."""

    def _slots(self, form: Form) -> tuple[Slot, ...]:
        return tuple(replace(slot, bowers=_order(form).bowers) for slot in self.slots)

    def _pick(self, form: Form) -> Picker:
        tapped, picker = form["tap"], super()._pick(form)
        named = sum(map(len, picker.held.values()))
        if tapped and form["hand-size"] == str(named - 1):
            form["hand-size"] = str(named)
        return picker

    def _page(self, request: Request, form: Form, result: Result | None, **more: Any) -> Response:
        return super()._page(request, form, result, deck=_order(form).copies, **more)


class Hand(Analysis):
    """Its cards, then the bids, then the play. It asks `bid` or `card` whenever it is your turn."""

    def show(self, request: Request) -> Response:
        form = Form(request.query_params.multi_items())
        form.fill(_DEFAULTS)
        move, step = form.pop("move", ""), form.pop("step", "")
        game, offer = GAMES[_DEFAULTS["game"]], self.offer
        picker = progress = result = None
        try:
            _name_bowers(form)
            game = _table(form, step)
            if step == "undo":
                _undo(form)
            picker = Picker(_hand_slots(form, game), form)
            if not (form.message or picker.short):
                progress = _after(form, move)
                offer = QUICK[BID if progress.asked in ("trump", "bid") else CARD]
                if progress.asked and progress.turn == progress.seat:
                    result = offer.answer((name, form[name]) for name in offer.parameters)
        except CardOddsError as error:
            form.refuse(error)
        return page(
            request,
            "tricks/hand.html",
            tab=BID,
            form=form,
            offer=offer,
            question=form.query(offer.parameters),
            games={name: each.title for name, each in GAMES.items()},
            game=game,
            picker=picker,
            progress=progress,
            result=result,
            report=result and result.report(),
        )


KINDS = {"/best-card": BestCard, BID: Hand, CARD: Hand}


def _order(form: Form) -> Order:
    """As near to the form's as can be made, since the answer will name any fault."""
    deck, game = form["deck"] or "standard", form["game"] or None
    for trump in (form["trump"] or None, "spades"):
        with suppress(CardOddsError):
            return read_order(deck, 1, number(form, "jokers"), trump, game)
    return read_order("standard", 1, 0, None)


def _name_bowers(form: Form) -> None:
    """A hand typed with `right` or `left` keeps those jacks, whatever is bid next."""
    try:
        read_cards(form["hand"], "hand", extras=True)
    except AmbiguousError:
        form["hand"] = _text(tricks.follow(**_position(form)).dealt)


def _table(form: Form, step: str) -> Game:
    """The game, with the form made to fit it. Another game or the next hand starts afresh."""
    usual = read_game(form["game"])
    before = form.pop("dealt-for", "")
    if step == "next" or before not in ("", usual.name):
        form.update(dict.fromkeys(_MOVES, ""))
    if before not in ("", usual.name):
        form.update(dict.fromkeys(("players", "cards", "house"), ""))
    game = read_game(usual.name, number(form, "players", usual.players), house=form["house"])
    if before:
        form["seat"] = str(min(number(form, "seat", 1), game.players))
    if step == "next":  # the deal passes to the left
        form["seat"] = str((number(form, "seat", 1) - 2) % game.players + 1)
    size, most = usual.hand_size, game.cards // game.players
    if not game.partners:
        # A link gives the whole hand, and needn't say how many cards that is.
        size = number(form, "cards", len(read_cards(form["hand"], "hand", extras=True)) or size)
    game = read_game(game.name, game.players, min(max(size, 1), most), game.house)
    form.update(game=game.name, players=str(game.players), cards=str(game.hand_size))
    return game


def _hand_slots(form: Form, game: Game) -> list[Slot]:
    hand = Slot("hand", "Your hand", game.hand_size, game.hand_size)
    spare = game.cards > game.players * game.hand_size
    if spare and (form["turned"] or not form["trump"]):
        return [hand, Slot("turned", "Turned", 1, 1)]
    return [hand]


def _undo(form: Form) -> None:
    match next((name for name in _MOVES if form[name]), "trump"):
        case "trump":
            form["trump"] = ""
        case "bids":
            form["bids"] = ",".join(tricks.follow(**_position(form)).bids[:-1])
        case name:
            form[name] = _text(read_cards(form[name], name, extras=True)[:-1])


def _after(form: Form, move: str) -> tricks.Progress:
    """The deal with a tapped move added. One that is refused changes nothing."""
    progress = tricks.follow(**_position(form))
    if not (move and progress.asked):
        return progress
    name = _FIELDS[progress.asked]
    text = ("," if name == "bids" else " ").join(filter(None, [form[name].rstrip(", "), move]))
    try:
        progress = tricks.follow(**_position(form | {name: text}))
        form[name] = text
    except CardOddsError as error:
        form.refuse(error, "move")
    return progress


def _position(form: Mapping[str, str]) -> dict[str, Any]:
    names = ("game", "players", "seat", "house", *_MOVES)
    values = QUICK[CARD].read((name, form.get(name, "")) for name in names)
    return {name: values[name] for name in names}


def _text(cards: tuple[Card, ...]) -> str:
    return " ".join(map(str, cards))
