"""The app, put together: its routes, what it keeps while it runs, and how it refuses."""

from collections.abc import AsyncIterator, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version

import anyio.to_thread
from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import JSONResponse, RedirectResponse, Response
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles

from cardodds.coach.errors import NotFoundError, StaleMoveError, StorageError
from cardodds.errors import CardOddsError
from cardodds.render.html import STYLE
from cardodds.web import (
    acey_deucey,
    analysis,
    api,
    companion,
    cribbage,
    play,
    practice,
    reviews,
    simulation_pages,
    tricks,
)
from cardodds.web.engine import Engine, WarmingUpError
from cardodds.web.guard import Guard, is_api, local
from cardodds.web.once import Once
from cardodds.web.pages import page, templates
from cardodds.web.reading import Form, Posted
from cardodds.web.simulations import Queue

_AN_HOUR = {"Cache-Control": "max-age=3600"}
_STATUSES: dict[type, int] = {NotFoundError: 404, StaleMoveError: 409, StorageError: 409}
_THREADS = 8  # more only queue for the GIL, and each keeps the engine's room to think
_YEAR = 365 * 24 * 3600

router = APIRouter(include_in_schema=False)


def create_app(
    names: Collection[str] = (),
    token: str | None = None,
    *,
    open_analyses: bool = False,
    engine: Engine | None = None,
) -> Guard:
    """An app that answers by this machine's `names` and on loopback.

    With a `token`, every request needs it, or with `open_analyses` only those for stored games.
    Unless it is given an `engine` that is warming, the first page that needs one loads it.
    """
    app = FastAPI(
        title="cardodds",
        summary="Each analysis command, with its options as query parameters.",
        version=version("cardodds"),
        lifespan=_running,
        openapi_url="/api/openapi.json",
        docs_url=None,  # FastAPI's own pages load scripts from elsewhere
        redoc_url=None,
    )
    app.state.engine = engine or Engine()
    for routes in (
        api.routes(),
        analysis.routes({**acey_deucey.KINDS, **cribbage.KINDS, **tricks.KINDS}),
        simulation_pages.routes(),
        *(play.router, companion.router, practice.router, reviews.router, router),
    ):
        app.include_router(routes)
    app.mount("/static", StaticFiles(packages=[("cardodds.web", "static")]))
    for kind in (CardOddsError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    app.add_exception_handler(WarmingUpError, _ask_to_wait)
    app.add_middleware(Once)
    return Guard(app, names, token, open_analyses=open_analyses)


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    app.state.queue = Queue(ThreadPoolExecutor(1, "simulations"))
    anyio.to_thread.current_default_thread_limiter().total_tokens = _THREADS
    yield
    app.state.queue.close()


def _refuse(request: Request, error: Exception) -> Response:
    status, message, headers = _STATUSES.get(type(error), 400), str(error), None
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    if not is_api(request):
        return page(
            request, "refusal.html", status=status, message=getattr(error, "on_page", message)
        )
    field = getattr(error, "field", None)
    at_fault = {"field": field.replace("_", "-")} if field else {}
    return JSONResponse({"detail": message, **at_fault}, status, headers)


def _ask_to_wait(request: Request, _: Exception) -> Response:
    here = local(f"{request.url.path}?{request.url.query}".rstrip("?"))
    return page(request, "warming.html", here=here)


@router.get("/")
def home(request: Request) -> Response:
    return page(request, "home.html", running=request.app.state.queue.active)


@router.get("/docs")
@router.get("/api")
def docs(request: Request) -> Response:
    return page(request, "api.html", paths=request.app.openapi()["paths"])


@router.get("/openapi.json")
def description(request: Request) -> Response:
    """Where most tools look for it."""
    return JSONResponse(request.app.openapi())


@router.post("/theme")
def choose_theme(posted: Posted) -> Response:
    form = Form(posted.texts)
    back = RedirectResponse(local(form["back"]), 303)
    back.set_cookie("theme", "dark" if form["theme"] == "dark" else "light", _YEAR)
    return back


@router.get("/cards.svg")
def cards() -> Response:
    return Response(_pack(), headers=_AN_HOUR, media_type="image/svg+xml")


@router.get("/vega.js")
def vega() -> Response:
    from cardodds.charts.browser import script

    return Response(script(), headers=_AN_HOUR, media_type="text/javascript")


@router.get("/report.css")
def report_style() -> Response:
    return Response(STYLE, headers=_AN_HOUR, media_type="text/css")


@cache
def _pack() -> str:
    return templates.get_template("cards.svg").render()
