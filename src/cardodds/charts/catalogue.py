"""Which charts a result has. Every module in `charts` adds its own with `@draws`."""

import importlib
import pkgutil
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import altair as alt

from cardodds.charts.theme import Chart, themed
from cardodds.errors import CardOddsError, one_of
from cardodds.results import Result

_drawings: dict[type[Result], dict[str, Callable[[Any], Chart]]] = defaultdict(dict)


def draws[Drawing: Callable[[Any], Chart]](
    kind: type[Result], name: str
) -> Callable[[Drawing], Drawing]:
    def register(drawing: Drawing) -> Drawing:
        _drawings[kind][name] = drawing
        return drawing

    return register


def names(result: Result) -> list[str]:
    return list(_drawings_of(result))


def chart(result: Result, name: str | None = None, *, dark: bool = False) -> Chart:
    """The named Altair chart, or all of the result's charts one above another."""
    drawings = _drawings_of(result)
    if not drawings:
        raise CardOddsError("This answer has no chart.", "plot")
    drawn = [
        drawings[each](result) for each in ([one_of("chart", name, drawings)] if name else drawings)
    ]
    if len(drawn) == 1:
        return themed(drawn[0], dark)
    return themed(alt.vconcat(*drawn, spacing=36).resolve_scale(color="independent"), dark)


def _drawings_of(result: Result) -> dict[str, Callable[[Any], Chart]]:
    _import_drawings()
    kinds = reversed(type(result).__mro__)
    return {name: draw for kind in kinds for name, draw in _drawings[kind].items()}


@cache
def _import_drawings() -> None:
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        importlib.import_module(f"{__package__}.{module.name}")
