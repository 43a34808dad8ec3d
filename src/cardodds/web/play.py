"""Playing against the engine. Pages are drawn from a `GameView`, which holds no unseen card."""

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from cardodds import coach
from cardodds.errors import CardOddsError
from cardodds.web.engine import coach_of
from cardodds.web.pages import MOVED_ON, is_live, page
from cardodds.web.reading import Form, Posted, game_in, number

router = APIRouter(include_in_schema=False)

_USUAL = {"opponent": "expert", "game": "six-card"}
_RESUMABLE = 5


@router.get("/play")
def lobby(request: Request) -> Response:
    return _lobby(request, Form(_USUAL.items()))


@router.post("/play")
def start(request: Request, posted: Posted) -> Response:
    form = Form(posted.texts)
    form.fill(_USUAL)
    try:
        game = coach_of(request).new_game(
            form["opponent"],
            **game_in(form),
            target=number(form, "target") if form["target"].strip() else None,
            score=form["score"].strip() or None,
            muggins=form.is_on("muggins"),
            match_points=form.is_on("match-points"),
        )
    except CardOddsError as error:
        form.refuse(error)
        return _lobby(request, form)
    return RedirectResponse(f"/play/{game.id}", 303)


@router.get("/play/{id:number}")
def show(request: Request, id: int) -> Response:
    return _table(request, id, Form(request.query_params.multi_items()))


@router.post("/play/{id:number}")
def move(request: Request, id: int, posted: Posted) -> Response:
    form = Form(posted.texts)
    try:
        view = coach_of(request).game(id).move(number(form, "move"), form["choice"])
    except CardOddsError as error:
        form.refuse(error, "choice")
        if isinstance(error, coach.StaleMoveError):
            form.message, form["choice"] = MOVED_ON, ""
        return _table(request, id, form)
    if is_live(request):  # a reload won't repeat it, so it needs no second request
        return _table(request, id, Form(), view)
    return RedirectResponse(f"/play/{id}", 303)


def _lobby(request: Request, form: Form) -> Response:
    games = coach_of(request).games(_RESUMABLE, unfinished=True).games
    return page(request, "coach/lobby.html", form=form, games=games, here="/play")


def _table(request: Request, id: int, form: Form, view: coach.GameView | None = None) -> Response:
    game = coach_of(request).game(id)
    view = view or game.view()
    # A hint is for one move, so Back or a reload never brings up one that wasn't asked for.
    hinted = form["hint"] == str(view.move) and view.phase in ("discard", "peg", "count")
    return page(
        request,
        "coach/game.html",
        form=form,
        view=view,
        news=_news(view),
        hint=game.hint() if hinted else None,
        tab="/play",
        here=f"/play/{id}" + f"?hint={view.move}" * hinted,
    )


def _news(view: coach.GameView) -> list[coach.Event]:
    """Your latest card, throw or deal, and all that has followed it."""
    latest = max(
        event.move
        for event in view.log
        if event.kind == "deal" or (event.player == 0 and event.kind in ("throw", "lay"))
    )
    return [event for event in view.log if event.move >= latest]
