"""Drills. A graded answer's address holds its position, so Back and reload show it again."""

from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from cardodds import coach, cribbage, limits
from cardodds.errors import CardOddsError
from cardodds.web.engine import coach_of
from cardodds.web.pages import page
from cardodds.web.reading import Form, Posted, address, game_in, number
from cardodds.web.reviews import review_of, worst_first

router = APIRouter(include_in_schema=False)

# What comes next: a kind of drill, only mistakes, or the drills up to a number from a review.
_COURSE = ("kind", "game", "mistakes", "until", "review")


@router.get("/practice")
def choose(request: Request) -> Response:
    return _choose(request, Form(request.query_params.multi_items()))


@router.post("/practice")
def set_drill(request: Request, posted: Posted) -> Response:
    form = Form(posted.texts)
    try:
        practice = coach_of(request).practice(**game_in(form))
        drill = practice.next(form["kind"] or None, mistakes=form.is_on("mistakes"))
    except CardOddsError as error:
        form.refuse(error)
        return _choose(request, form)
    return RedirectResponse(address(f"/practice/{drill.id}", form.query(_COURSE)), 303)


@router.post("/review/{id:number}/retry")
def retry(request: Request, id: int, posted: Posted) -> Response:
    """One decision of a review, by its place, or else all of a player's errors."""
    form, game = Form(posted.texts), review_of(request, id)
    if form["decision"]:
        chosen = list(game.decisions[number(form, "decision") :][:1])
    else:
        chosen = [error for _, error in worst_first(game, number(form, "player"))]
    if not chosen:
        raise CardOddsError("There is nothing there to retry.")
    drills = coach_of(request).practice().retry(chosen)
    return RedirectResponse(f"/practice/{drills[0].id}?until={drills[-1].id}&review={id}", 303)


@router.get("/practice/{id:number}")
def ask(request: Request, id: int) -> Response:
    """Back may lead to a drill that has been answered, and then the course goes on from it."""
    form = Form(request.query_params.multi_items())
    for waiting in range(id, max(id, min(number(form, "until"), id + limits.DRILLS)) + 1):
        with suppress(coach.StaleMoveError):
            return _ask(request, waiting, form)
    review = number(form, "review")
    return RedirectResponse(f"/review/{review}" if review else "/practice", 303)


@router.post("/practice/{id:number}")
def answer(request: Request, id: int, posted: Posted) -> Response:
    form = Form(posted.texts)
    try:
        following = str(id + 1) if id < number(form, "until") else ""
        decision = coach_of(request).practice().answer(id, form["choice"]).decision
    except coach.StaleMoveError:
        return RedirectResponse(address(f"/practice/{id}", form.query(_COURSE)), 303)
    except CardOddsError as error:
        form.refuse(error, "choice")
        return _ask(request, id, form)
    query = form.query(
        _COURSE, position=decision.position.text, choice=form["choice"], next=following
    )
    return RedirectResponse(address("/practice/graded", query), 303)


@router.get("/practice/graded")
def graded(request: Request) -> Response:
    from cardodds.cribbage.reviewing.grading import grade, read_choice

    request.app.state.engine.require()
    form = Form(request.query_params.multi_items())
    position = cribbage.Position.read(form["position"])
    decision = grade(position, read_choice(position, form["choice"]))
    return page(
        request,
        "coach/graded.html",
        form=form,
        position=position,
        decision=decision,
        following=number(form, "next"),
        tab="/practice",
    )


def _choose(request: Request, form: Form) -> Response:
    history = coach_of(request).history()
    return page(request, "coach/practice.html", form=form, history=history, here="/practice")


def _ask(request: Request, id: int, form: Form) -> Response:
    drill = coach_of(request).practice().drill(id)
    return page(
        request,
        "coach/drill.html",
        form=form,
        drill=drill,
        position=drill.position,
        tab="/practice",
        here=address(f"/practice/{id}", form.query(_COURSE)),
    )
