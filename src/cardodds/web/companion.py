"""The companion for a game with real cards. A page's address holds any cards half picked."""

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from cardodds import coach
from cardodds.cribbage.play.rules import read_rules
from cardodds.errors import CardOddsError, UnreadableError
from cardodds.web.engine import coach_of
from cardodds.web.pages import MOVED_ON, is_live, page
from cardodds.web.reading import Form, Posted, address, game_in, number

router = APIRouter(include_in_schema=False)

# Where the other players sit, from your left, and what they are called unless you name them.
_PLACES = {
    2: {"Your opponent": "Opponent"},
    3: {"On your left": "Left", "On your right": "Right"},
    4: {"On your left": "Left", "Your partner": "Partner", "On your right": "Right"},
}
_RESUMABLE = 5


@router.get("/companion")
def invite(request: Request) -> Response:
    return _invite(request, Form(request.query_params.multi_items()))


@router.post("/companion")
def start(request: Request, posted: Posted) -> Response:
    form = Form(posted.texts)
    try:
        usual = enumerate(_places(form).values(), 1)
        companion = coach_of(request).new_companion(
            ["You", *(form[f"name-{player}"].strip() or name for player, name in usual)],
            **game_in(form),
            dealer=number(form, "dealer"),
            target=number(form, "target") if form["target"].strip() else None,
            score=form["score"].strip() or None,
            advice=form.is_on("advice"),
        )
    except CardOddsError as error:
        form.refuse(error)
        return _invite(request, form)
    return RedirectResponse(f"/companion/{companion.id}", 303)


@router.get("/companion/{id:number}")
def show(request: Request, id: int) -> Response:
    form, companion = Form(request.query_params.multi_items()), coach_of(request).companion(id)
    try:
        table = companion.table(number(form, "move"), form["picked"])
    except CardOddsError:  # those cards were for a move that has been made
        table = companion.table()
    return _table(request, companion, table, form)


@router.post("/companion/{id:number}")
def tap(request: Request, id: int, posted: Posted) -> Response:
    form, companion = Form(posted.texts), coach_of(request).companion(id)
    table = None
    try:
        table = companion.table(number(form, "move"), form["picked"])
        table = _after(companion, table, form)
    except CardOddsError as error:
        form.refuse(error)
        if isinstance(error, coach.StaleMoveError):
            form.message, table = MOVED_ON, None
        return _table(request, companion, table or companion.table(), form)
    if is_live(request):
        return _table(request, companion, table, Form([("keys", form["keys"])]))
    return RedirectResponse(_address(table, form), 303)


def _after(companion: coach.Companion, table: coach.RealTable, form: Form) -> coach.RealTable:
    match form["tap"].split():
        case ["undo"]:
            return companion.undo(table)
        case ["keys", keys]:
            form["keys"] = "suits" * (keys == "suits")
            return table
        case ["advice", setting]:
            return companion.set_advice(table, setting == "on")
        case ["show", _, points]:  # which show it is, so that no tap can peg the next one
            return companion.show(table, _given(Form([("points", points)]), "points"))
        case ["points"]:
            return companion.show(table, _given(form, "points"))
        case ["correct"]:
            sides = range(table.terms.rules.sides)
            return companion.correct(table, tuple(_given(form, f"score-{side}") for side in sides))
    return companion.tap(table, form["tap"])


def _given(form: Form, name: str) -> int:
    if not form[name].strip():
        raise UnreadableError("Give a number of points.", name)
    return number(form, name)


def _places(form: Form) -> dict[str, str]:
    return _PLACES[read_rules(**game_in(form)).players]


def _address(table: coach.RealTable, form: Form) -> str:
    picked = " ".join(map(str, table.picked))
    query = form.query(["keys"], picked=picked, move=str(table.move) if picked else "")
    return address(f"/companion/{table.id}", query)


def _invite(request: Request, form: Form) -> Response:
    if request.method == "GET":
        form.fill({"advice": "true"})
    form.fill({"game": "six-card", "dealer": "0"})
    games = coach_of(request).games(_RESUMABLE, unfinished=True).games
    return page(
        request,
        "coach/companion_start.html",
        form=form,
        places=_places(form),
        games=games,
        here=address("/companion", form.query(["game"])),
    )


def _table(
    request: Request, companion: coach.Companion, table: coach.RealTable, form: Form
) -> Response:
    return page(
        request,
        "coach/companion.html",
        form=form,
        table=table,
        advice=companion.advice(table),
        tab="/companion",
        here=_address(table, form),
    )
