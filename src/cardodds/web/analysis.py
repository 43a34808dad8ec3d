"""The pages that answer a question. Each has the question's words as its path, as the API does."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, Response

from cardodds.errors import CardOddsError
from cardodds.render.strategy_card import as_card
from cardodds.results import Result
from cardodds.web.asking import QUICK, Offer
from cardodds.web.pages import chart_of, page
from cardodds.web.picking import Picker, Slot
from cardodds.web.reading import Form

_VIEW = ("keys", "show", "chart", "theme", "size")  # how an answer is shown, not what is asked
_SEEN = Slot("seen", "Gone since the shuffle")
_SLOTS = {
    "/cribbage/score": (Slot("cards", "Hand", 4, 4), Slot("cut", "Cut", 1, 1)),
    "/cribbage/tally": (Slot("cards", "Played", 1, goes=True),),
    "/best-card": (Slot("card", "Your card", 1, 1), Slot("hand", "Rest of your hand")),
    "/acey-deucey/odds": (Slot("cards", "Showing", 2, 2), _SEEN),
    "/acey-deucey/ace": (_SEEN,),
    "/acey-deucey/red-dog": (Slot("cards", "Showing", 2, 2),),
}
_DEFAULTS = {
    "/cribbage/discard": {"dealer": "true"},
    "/cribbage/tally": {"every-go": "true"},
    "/cribbage/peg": {"dealer": "false"},
    "/cribbage/board": {"dealer": "true"},
    "/cribbage/crib-table": {"dealer": "true"},
    "/best-card": {"players": "4", "hand-size": "5"},
    "/acey-deucey/track": {"players": "4", "bankroll": "40"},
}


@dataclass(frozen=True)
class Analysis:
    offer: Offer
    slots: tuple[Slot, ...]
    defaults: Mapping[str, str]

    @property
    def path(self) -> str:
        return self.offer.path

    def show(self, request: Request) -> Response:
        form = self._form(request)
        picker, result = self._pick(form), None
        if not (form.message or picker.short):
            try:
                result = self._answer(request, form)
            except CardOddsError as error:
                form.refuse(error, self.offer.parts.get(error.field or ""))
        return self._page(request, form, result, picker=picker)

    def chart(self, request: Request) -> Response:
        form = self._form(request)
        return chart_of(self._answer(request, form), form, keep=True)

    def _form(self, request: Request) -> Form:
        parts = self.offer.parts
        form = Form(
            (parts.get(name, name), text) for name, text in request.query_params.multi_items()
        )
        defaults = dict(self.defaults)
        # The page has one control for the seat, which a link may give in other ways.
        if "dealer" in defaults and "dealer" not in form:
            if form.is_on("pone") or form.is_on("partner"):
                defaults["dealer"], form["pone"] = "false", ""
            elif "*" in form["score"] or form["seat"]:
                del defaults["dealer"]
        form.fill(defaults)
        return form

    def _pick(self, form: Form) -> Picker:
        return Picker(self._slots(form), form)

    def _slots(self, form: Form) -> tuple[Slot, ...]:
        five_card_hand = form["variant"] == "five-card" and not form.is_on("crib")
        if self.path == "/cribbage/score" and five_card_hand:
            return replace(self.slots[0], least=3, most=3), *self.slots[1:]
        return self.slots

    def _asked(self, form: Form) -> Form:
        """The question that the page's fields come to."""
        return form

    def _answer(self, request: Request, form: Form) -> Result:
        if self.path == "/cribbage/peg" or (self.path == "/cribbage/discard" and form["score"]):
            request.app.state.engine.require()
        return self.offer.answer(
            (name, text) for name, text in self._asked(form).items() if text and name not in _VIEW
        )

    def _page(self, request: Request, form: Form, result: Result | None, **more: Any) -> Response:
        more.setdefault("question", self._asked(form).query(self.offer.parameters))
        return page(
            request,
            f"{self.path[1:]}.html",
            "analysis.html",
            form=form,
            offer=self.offer,
            result=result,
            report=result and result.report(),
            **more,
        )


def routes(kinds: Mapping[str, type[Analysis]]) -> APIRouter:
    """`kinds` holds the pages that do more than answer, by path."""
    router = APIRouter(include_in_schema=False)
    for path, offer in QUICK.items():
        kind = kinds.get(path, Analysis)
        analysis = kind(offer, _SLOTS.get(path, ()), _DEFAULTS.get(path, {}))
        router.add_api_route(path, analysis.show)
        router.add_api_route(f"/charts{path}", analysis.chart)

    @router.get("/acey-deucey/card.html")
    def strategy_card(request: Request) -> Response:
        card = QUICK["/acey-deucey/card"].answer(request.query_params.multi_items())
        saved = {"Content-Disposition": 'attachment; filename="acey-deucey-card.html"'}
        return HTMLResponse(as_card(card.report()), headers=saved)

    return router
