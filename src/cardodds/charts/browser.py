"""Charts for a browser to draw: their specifications, and the script that reads them."""

import textwrap
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any

import platformdirs

from cardodds.charts.catalogue import chart
from cardodds.errors import CardOddsError
from cardodds.files import replacing
from cardodds.results import Result

_NARROW = {"width": 0.55, "height": 0.75}  # of a chart's usual size, for a phone


def specification(result: Result, name: str, *, dark: bool, narrow: bool) -> dict[str, Any]:
    spec = chart(result, name, dark=dark).to_dict(validate=False)
    return _for_a_phone(spec) if narrow else spec


@cache
def script() -> bytes:
    """Vega, from vl-convert. Bundling it takes memory that is never given back, so it is kept."""
    folder = platformdirs.user_cache_path("cardodds", appauthor=False)
    kept = folder / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return kept.read_bytes()
    import vl_convert

    bundle = vl_convert.javascript_bundle()  # type: ignore[call-arg]
    with suppress(OSError, CardOddsError):
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(kept) as file:
            file.write(bundle)
    return bundle.encode()


def _for_a_phone(spec: dict[str, Any]) -> dict[str, Any]:
    """Narrower, rather than scaled down, so that its words stay legible."""
    spec["config"]["legend"] |= {"orient": "bottom", "direction": "horizontal", "columns": 3}
    spec["config"]["axisX"] = {"labelOverlap": True}
    _narrow(spec)
    return spec


def _narrow(view: dict[str, Any]) -> None:
    for side, share in _NARROW.items():
        if isinstance(view.get(side), int | float):
            view[side] *= share
    if "columns" in view:
        view["columns"] = 3
    if isinstance(title := view.get("title"), dict):
        for part, letters in (("text", 38), ("subtitle", 54)):
            if words := title.get(part):
                title[part] = textwrap.wrap(
                    words if isinstance(words, str) else " ".join(words), letters
                )
    for key in ("layer", "vconcat", "hconcat", "concat"):
        for inner in view.get(key, ()):
            _narrow(inner)
    if "spec" in view:
        _narrow(view["spec"])
