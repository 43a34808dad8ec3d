"""The chance to win, over the whole board."""

from itertools import groupby

import altair as alt

from cardodds.charts.catalogue import draws
from cardodds.charts.theme import Chart, chart_of, tips
from cardodds.cribbage.advice.board import Board
from cardodds.cribbage.play.game import HOME
from cardodds.results import percent

# From brown for a likely loss to green for a likely win, which colour-blind readers tell apart.
_SHADES = [
    *("#543005", "#8c510a", "#bf812d", "#dfc27d", "#f6e8c3"),
    *("#c7eae5", "#80cdc1", "#35978f", "#01665e", "#003c30"),
]
_BANDS = [f"{low}% to {low + 10}%" for low in range(0, 100, 10)]
_STREETS = [0, 30, 60, 90, 120]


@draws(Board, "board")
def whole_board(board: Board) -> Chart:
    # One rectangle for each run of scores in a band draws ten times as fast as one for each score.
    rows, start = [], board.standing.head_start
    target, (my_hole, their_hole) = HOME - start, board.standing.on_the_board
    for mine, bands in enumerate(
        (board.wins[start:, start:] * 10).astype(int).clip(max=9).tolist()
    ):
        for band, run in groupby(range(target), bands.__getitem__):
            theirs = list(run)
            edges = {"x": mine, "x2": mine + 1, "y": theirs[0], "y2": theirs[-1] + 1}
            rows.append({**edges, "band": _BANDS[band]})
    title = f"Your chance to win when {'you deal' if board.dealer else 'they deal'}"
    subtitle = f"The ring marks {board.score}, where you win {percent(board.win)}"
    scale = alt.Scale(domain=[0, target], nice=False)
    across = alt.X("x:Q", title="Your score", scale=scale).axis(values=_STREETS)
    up = alt.Y("y:Q", title="Their score", scale=scale).axis(values=_STREETS)
    shades = alt.Scale(domain=_BANDS[::-1], range=_SHADES[::-1])
    shading = (
        chart_of(rows, title, subtitle)
        .mark_rect(strokeWidth=0.8)
        .encode(
            across,
            alt.X2("x2:Q"),
            up,
            alt.Y2("y2:Q"),
            alt.Fill("band:N", scale=shades, title=None),
            alt.Stroke("band:N", scale=shades, title=None),
            tooltip=tips({"band": "You win"}),
        )
    )
    here = {"x": my_hole + 0.5, "y": their_hole + 0.5}
    rings = (
        alt.Chart({"values": [here]})
        .mark_point(size=150, color=colour, strokeWidth=width, opacity=1, tooltip=board.score)
        .encode(across, up)
        for colour, width in (("#fff", 5), ("#000", 2))
    )
    layers: Chart = alt.layer(shading, *rings).properties(width=380, height=380)
    return layers
