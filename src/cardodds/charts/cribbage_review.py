"""Charts of a review: the chance to win through a game, and luck against skill."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import altair as alt
import numpy as np

from cardodds.charts.catalogue import draws
from cardodds.charts.theme import BAD, COLOURS, GOOD, NEUTRAL, Chart, chart_of, tips
from cardodds.cribbage.reviewing.findings import Side
from cardodds.cribbage.reviewing.games import GameReview, Review
from cardodds.cribbage.reviewing.splitting import Split

_THROUGH = {"start": 0, "throws": 0.25, "cut": 0.5, "play": 0.75, "end": 1}  # a deal
_MARKED = {"mistake": 60, "blunder": 140}  # sizes
_LINES = 40  # games drawn together


def _course(game: GameReview) -> list[dict[str, Any]]:
    return [
        {"deal": chance.deal + _THROUGH[chance.stage], "win": chance.win} for chance in game.chances
    ]


def _axes(rows: list[dict[str, Any]]) -> tuple[alt.X, alt.Y]:
    """Each deal's number stands under its middle, and the rules between deals."""
    first, end = int(rows[0]["deal"]), max(int(row["deal"] - 0.01) for row in rows) + 1
    end = max(end, first + 1)
    middles = [deal + 0.5 for deal in range(first, end)]
    across = alt.X("deal:Q", title="Deal").scale(domain=[first, end], nice=False)
    up = alt.Y("win:Q", title=None).scale(domain=[0, 1])
    return (
        across.axis(values=middles, labelExpr="floor(datum.value)", grid=False, ticks=False),
        up.axis(format="%", values=[0, 0.25, 0.5, 0.75, 1]),
    )


@draws(GameReview, "chances")
def chances(game: GameReview) -> Chart:
    if not game.split:
        return _race(game)
    rows = _course(game)
    across, up = _axes(rows)
    subtitle = "With every recorded card face up: after the throws, the cut and the count"
    line = chart_of(rows, f"The chance to win for {game.players[0]}", subtitle).mark_line(
        color=COLOURS[2], point=alt.OverlayMarkDef(color=COLOURS[2], size=18)
    )
    starts = [{"deal": deal.number} for deal in game.deals]
    rules = alt.Chart({"values": starts}).mark_rule(color=NEUTRAL, opacity=0.4).encode(across)
    errors = (
        alt.Chart({"values": _errors(game)})
        .mark_point(filled=True, opacity=0.85)
        .encode(
            across,
            up,
            alt.Fill("player:N", title="Errors by").scale(domain=game.players, range=[BAD, GOOD]),
            alt.Size("label:O", title=None)
            .scale(domain=[*_MARKED], range=[*_MARKED.values()])
            .legend(symbolFillColor=NEUTRAL),
            tooltip=tips({"player": "Player", "label": "Error"}),
        )
    )
    layers: Chart = alt.layer(
        line.encode(across, up, tooltip=tips({"win .1%": "Chance to win"})), rules, errors
    )
    return layers


def _race(game: GameReview) -> Chart:
    """Where there is no chance to win, the scores stand for it."""
    marks = [(deal.number - 1, deal.score) for deal in game.deals]
    marks.append((game.deals[-1].number, game.score))
    rows = [
        {"deal": number, "side": name, "score": score}
        for number, scores in marks
        for name, score in zip(game.side_names, scores, strict=True)
    ]
    lines: Chart = (
        chart_of(rows, f"The race to {game.target}")
        .mark_line(point=True)
        .encode(
            alt.X("deal:Q", title="Deals played").axis(tickMinStep=1),
            alt.Y("score:Q", title=None).scale(domain=[0, game.target], nice=False),
            alt.Color("side:N", title=None).scale(domain=game.side_names, range=COLOURS),
            tooltip=tips({"side": "Side", "score": "Score"}),
        )
    )
    return lines


def _points_lost(sides: Sequence[Side]) -> Chart:
    rows = [{"player": side.name, "lost": round(side.cost, 2)} for side in sides]
    bars: Chart = (
        chart_of(rows, "Points lost to errors")
        .mark_bar(color=BAD)
        .encode(alt.X("lost:Q", title="Points"), alt.Y("player:N", title=None, sort=None))
        .properties(height=150)
    )
    return bars


def _errors(game: GameReview) -> list[dict[str, Any]]:
    """On the line: a throw's as the throws are made, and the others on the way to the count."""
    rows = []
    for deal in game.deals:
        stages = {
            _THROUGH[each.stage]: each.win for each in game.chances if each.deal == deal.number
        }
        errors = [
            each for each in game.decisions if each.deal == deal.number and each.label in _MARKED
        ]
        for throws, (start, length) in ((True, (0, 0.25)), (False, (0.5, 0.5))):
            made = [error for error in errors if (error.kind == "discard") == throws]
            for place, error in enumerate(made, 1):
                through = start + length * place / (len(made) + 1)
                win = float(np.interp(through, [*stages], [*stages.values()]))
                player = game.players[error.player or 0]
                rows.append(
                    {
                        "deal": deal.number + through,
                        "win": win,
                        "player": player,
                        "label": error.label,
                    }
                )
    return rows


@draws(GameReview, "luck")
def luck(game: GameReview) -> Chart:
    if not game.split:
        return _points_lost(game.sides)
    return _bars([game.split], game, f"Luck and skill for {game.players[0]}", game.players)


@draws(Review, "chances")
def all_chances(review: Review) -> Chart:
    games = [game for game in review.games if game.split][:_LINES]
    if len(review.games) == 1 or not games:
        return chances(review.games[0])
    rows = [{"game": at, **row} for at, game in enumerate(games) for row in _course(game)]
    rows.sort(key=lambda row: row["deal"])
    subtitle = f"A line for each of {'the first ' * (len(review.games) > _LINES)}{len(games)} games"
    lines: Chart = (
        chart_of(rows, "The chance to win for the player named first", subtitle)
        .mark_line(color=COLOURS[2], opacity=0.5, strokeWidth=1.2)
        .encode(*_axes(rows), alt.Detail("game:N"))
    )
    return lines


@draws(Review, "luck")
def all_luck(review: Review) -> Chart:
    if len(review.games) == 1:
        return luck(review.games[0])
    if not (splits := [game.split for game in review.games if game.split]):
        return _points_lost(review.sides)
    title = "Luck and skill, in the average game"
    return _bars(splits, review.games[0], title, ("the first player", "the second"))


def _bars(splits: list[Split], game: GameReview, title: str, players: Sequence[str]) -> Chart:
    parts = {
        "Luck of the deal": "deal",
        "Luck of the cut": "cut",
        f"Errors by {players[0]}": "first_skill",
        f"Errors by {players[1]}": "second_skill",
        "Unattributed": "unattributed",
    }
    rows = [
        {"part": name, "change": round(fmean(getattr(split, part) for split in splits), 6) + 0.0}
        for name, part in parts.items()
    ]
    unit, figure = ("chance to win", "+.1%") if game.aim == "win" else ("match points", "+.2f")
    base = chart_of(rows, title).encode(
        alt.X("change:Q", title=f"Change in {unit}")
        .axis(format=figure.replace(".1", "~"), tickCount=6)
        .scale(padding=48, nice=False),
        alt.Y("part:N", title=None, sort=[*parts]),
    )
    colour = alt.when(alt.datum.change < 0).then(alt.value(BAD)).otherwise(alt.value(GOOD))
    labels = base.mark_text(
        align=alt.expr("datum.change < 0 ? 'right' : 'left'"),
        dx=alt.expr("datum.change < 0 ? -4 : 4"),
    ).encode(alt.Text("change:Q", format=figure))
    layers: Chart = alt.layer(base.mark_bar().encode(color=colour), labels).properties(height=150)
    return layers
