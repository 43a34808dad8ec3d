"""Drawing a page: the templates, what they may call, and the menu."""

from typing import Any

import jinja2
from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from markupsafe import Markup

from cardodds import limits
from cardodds.acey_deucey import RULES
from cardodds.acey_deucey.rules.amounts import money
from cardodds.cards import DECKS, GAME_DECKS, PACK, RANKS_ALONE, SUIT_NAMES, Card
from cardodds.cribbage.contest.players import NAMES
from cardodds.errors import on_page
from cardodds.render.html import block_html, words_html
from cardodds.results import Result, exactly, percent, plural, points, signed
from cardodds.web import faces
from cardodds.web.reading import GAMES, Form, address
from cardodds.web.track import track_for

# Each section's pages; the first is where the section's own link leads.
MENU = {
    "Cribbage": {
        "/cribbage/discard": "Throw",
        "/cribbage/score": "Count",
        "/cribbage/peg": "Peg",
        "/cribbage/tally": "Tally",
        "/cribbage/board": "Board",
        "/cribbage/crib-table": "Cribs",
        "/cribbage/suits": "Suits",
        "/cribbage/stats": "Hands",
        "/simulations/cribbage/match": "Match",
    },
    "Play": {
        "/play": "Play",
        "/companion": "Companion",
        "/practice": "Practise",
        "/review": "Review",
        "/history": "History",
    },
    "Tricks": {
        "/tricks/bid": "Bid and play",
        "/best-card": "Best card",
        "/best-card/table": "Cheat sheet",
        "/simulations/tricks/match": "Match",
    },
    "Acey Deucey": {
        "/acey-deucey/track": "Table",
        "/acey-deucey/odds": "Odds",
        "/acey-deucey/ace": "Ace",
        "/acey-deucey/card": "Strategy card",
        "/acey-deucey/table": "Charts",
        "/simulations/acey-deucey/simulate": "Compare",
        "/acey-deucey/red-dog": "Red Dog",
    },
}
_STRATEGIES = {
    "spread:8": "The pot, on a spread of 8 or more",
    "pot": "The pot, whenever the odds are good",
    "pot@all": "The pot, counting every card",
    "flat:2": "A bet of 2, whenever the odds are good",
    "kelly": "Kelly's bet, for the fastest growth",
    "kelly@aces-twos": "Kelly's bet, counting aces and twos",
    "kelly@all": "Kelly's bet, counting every card",
    "kelly:0.5@all": "Half Kelly's bet, counting every card",
    "kelly:2@all": "Twice Kelly's bet, counting every card",
}
MOVED_ON = "This game had moved on, perhaps in another tab. Here it is as it stands."
_SECTIONS = {path: section for section, pages in MENU.items() for path in pages}
_DARK_WHEN = {"dark": "all", "light": "not all"}


def _after(headline: str, advice: str) -> str:
    """What a headline adds to the advice that it opens with."""
    rest = headline.removeprefix(advice).lstrip(":. ")
    return rest[:1].upper() + rest[1:]


templates = jinja2.Environment(
    loader=jinja2.PackageLoader("cardodds.web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals.update(
    Card=Card,
    DECKS=DECKS,
    GAME_DECKS=GAME_DECKS,
    MENU=MENU,
    PLAYERS={name: name.capitalize() for name in NAMES},
    PACK=PACK,
    PIPS=faces.PIPS,
    RANKS_ALONE=RANKS_ALONE,
    RULES={rule.name.replace("_", "-"): rule for rule in RULES},
    STRATEGIES=_STRATEGIES,
    SUIT_NAMES=SUIT_NAMES,
    SUITS_IN_ROWS=faces.SUITS_IN_ROWS,
    GAMES={name: name.capitalize() for name in GAMES},
    address=address,
    limits=limits,
    track_for=track_for,
)
templates.filters.update(
    {each.__name__: each for each in (exactly, money, percent, plural, points, signed)},
    after=_after,
    block=lambda block: Markup(block_html(on_page(block) if isinstance(block, str) else block)),
    face=faces.face,
    key_rows=faces.key_rows,
    index=faces.index,
    indices=faces.indices,
    words=lambda words: Markup(words_html(words)),
)


def is_live(request: Request) -> bool:
    """Whether live.js sent it, rather than the browser itself."""
    return "x-live" in request.headers


def page(request: Request, *names: str, status: int = 200, **context: Any) -> Response:
    """Of several templates, the first that exists is used.

    `here` is the page's address, and `tab` its place in the menu, where those differ.
    """
    form = context.setdefault("form", Form())
    path = request.url.path
    tab = context.setdefault("tab", path)
    context.setdefault("here", address(path, form.query()))
    html = templates.select_template(names).render(
        context,
        section=_SECTIONS.get(tab),
        dark_when=_DARK_WHEN.get(request.cookies.get("theme", ""), "(prefers-color-scheme: dark)"),
    )
    # To the page's own script, even a refusal is the page that it asked for.
    if is_live(request):
        return HTMLResponse(html)
    return HTMLResponse(html, 400 if form.message else status)


def chart_of(result: Result, form: Form, keep: bool = False) -> Response:
    """The chart that a form names with `chart`, in its `theme` and `size`, for charts.js."""
    from cardodds.charts.browser import specification

    looks = {"dark": form["theme"] == "dark", "narrow": form["size"] == "narrow"}
    headers = {"Cache-Control": "private, max-age=3600"} if keep else None
    return JSONResponse(specification(result, form["chart"], **looks), headers=headers)
