"""Stored games: bringing one in, its review and its record, and the history of them all."""

import secrets
from collections import deque
from functools import lru_cache

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response, StreamingResponse

from cardodds import cribbage, limits
from cardodds.errors import AmbiguousError, CardOddsError, LimitError, UnreadableError, quoted
from cardodds.results import Report
from cardodds.web.engine import EXAMPLE_RECORD, coach_of
from cardodds.web.pages import chart_of, page
from cardodds.web.reading import Form, Posted, address, number

router = APIRouter(include_in_schema=False)

_PAGE = 20  # games
# What the latest imports did, for the pages that they lead to.
_imports: deque[tuple[str, Report]] = deque(maxlen=32)


def review_of(request: Request, id: int) -> cribbage.GameReview:
    record = coach_of(request).record(id)
    return _reviewed(record, str(record))


@lru_cache(maxsize=8)
def _reviewed(record: cribbage.Record, _text: str) -> cribbage.GameReview:
    """Records are equal whatever their titles and comments, so the text is part of the key."""
    return cribbage.review(record, jobs=1).games[0]


def worst_first(game: cribbage.GameReview, player: int) -> list[tuple[int, cribbage.Decision]]:
    """A player's errors, each with its place among the game's decisions."""
    from cardodds.cribbage.reviewing.grading import ERRORS

    errors = [
        (place, each)
        for place, each in enumerate(game.decisions)
        if each.player == player and each.is_error
    ]
    return sorted(
        errors,
        key=lambda error: (ERRORS.index(error[1].label), error[1].loss or 0, error[1].cost),
        reverse=True,
    )


@router.get("/review")
def invite(request: Request) -> Response:
    return _invite(request, Form())


@router.post("/review")
def bring_in(request: Request, posted: Posted) -> Response:
    form = Form(posted.texts)
    try:
        records = _read(form["record"], posted.upload)
        imported = coach_of(request).import_games(records, form["me"].strip() or None)
    except CardOddsError as error:
        if error.field == "file" and not posted.upload:
            form.refuse(_with_its_line(error, form["record"]), "record")
        else:
            form.refuse(error)
        return _invite(request, form)
    token = secrets.token_urlsafe(8)
    _imports.append((token, imported.summary("bring the record in again with your name")))
    first, *others = {game.id for game in imported.games}
    path = "/history" if others else f"/review/{first}"
    return RedirectResponse(f"{path}?imported={token}", 303)


def _just_imported(form: Form) -> Report | None:
    return dict(_imports.copy()).get(form["imported"])


def _with_its_line(error: CardOddsError, text: str) -> CardOddsError:
    """A text box doesn't number its lines, so the one at fault is quoted."""
    lines = text.split("\n")[error.line - 1 :] if error.line else []
    return CardOddsError(f"{error} The line is {quoted(lines[0].strip())}.") if lines else error


@router.get("/review/{id:number}")
def show(request: Request, id: int) -> Response:
    form, game = Form(request.query_params.multi_items()), review_of(request, id)
    coach, players = coach_of(request), [*map(str, range(len(game.players)))]
    yours = coach.your_place(id)
    form["player"] = form["player"] if form["player"] in players else str(yours or 0)
    return page(
        request,
        "coach/review.html",
        form=form,
        id=id,
        game=game,
        player=int(form["player"]),
        yours=yours,
        errors=worst_first(game, int(form["player"])),
        unfinished=[each for each in coach.games(unfinished=True).games if each.id == id],
        imported=_just_imported(form),
        tab="/review",
    )


@router.get("/charts/review/{id:number}")
def chart(request: Request, id: int) -> Response:
    return chart_of(review_of(request, id), Form(request.query_params.multi_items()))


@router.get("/review/{id:number}/record")
def export_one(request: Request, id: int) -> Response:
    return Response("".join(coach_of(request).export([id])), headers=_saved_as(f"game-{id}.txt"))


@router.get("/history")
def history(request: Request) -> Response:
    form, coach = Form(request.query_params.multi_items()), coach_of(request)
    skipped = number(form, "from")
    return page(
        request,
        "coach/history.html",
        form=form,
        history=coach.history(form["by"] or None),
        games=coach.games(_PAGE, skipped),
        skipped=skipped,
        size=_PAGE,
        imported=_just_imported(form),
    )


@router.post("/history")
def delete(request: Request, posted: Posted) -> Response:
    form = Form(posted.texts)
    coach_of(request).delete(number(form, "delete"))
    return RedirectResponse(address("/history", form.query(["from"])), 303)


@router.get("/charts/history")
def history_chart(request: Request) -> Response:
    form = Form(request.query_params.multi_items())
    return chart_of(coach_of(request).history(form["by"] or None), form)


@router.get("/history/records")
def export_all(request: Request) -> Response:
    return StreamingResponse(coach_of(request).export(), headers=_saved_as("games.txt"))


def _invite(request: Request, form: Form) -> Response:
    games = coach_of(request).games(5).games
    return page(
        request, "coach/import.html", form=form, games=games, example=EXAMPLE_RECORD, here="/review"
    )


def _read(pasted: str, upload: bytes) -> list[cribbage.Record]:
    if upload and pasted.strip():
        raise AmbiguousError("Paste a record or choose a file, not both.", "file")
    if not (upload or pasted.strip()):
        raise UnreadableError("Paste a record, or choose a file that holds one.", "file")
    records = cribbage.read_records(upload or pasted)
    if (deals := sum(len(record.deals) for record in records)) > limits.WEB_RECORD_DEALS:
        raise LimitError(
            f"Bring in at most {limits.WEB_RECORD_DEALS} deals at a time, not {deals:,}: "
            "split the file, or use the command.",
            "file",
        )
    return records


def _saved_as(name: str) -> dict[str, str]:
    return {
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Disposition": f'attachment; filename="cribbage-{name}"',
    }
