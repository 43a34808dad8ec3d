"""Charts as pictures and pages, drawn offline. Only drawing loads vl-convert's native code."""

import zlib
from pathlib import Path

from cardodds.charts.catalogue import chart
from cardodds.errors import one_of
from cardodds.files import SIGNATURE, save_drawing
from cardodds.render.html import as_html, as_page
from cardodds.results import Result

FORMATS = (".png", ".svg", ".html")


def as_svg(result: Result, name: str | None = None, *, dark: bool = False) -> str:
    import vl_convert

    return vl_convert.vegalite_to_svg(chart(result, name, dark=dark).to_dict(validate=False))


def save(result: Result, file: str | Path, name: str | None = None) -> None:
    """Write the named chart, or all of them, in the format that the file's name ends with."""
    path = Path(file)
    kind = one_of("plot", path.suffix.lower(), FORMATS)
    svg = as_svg(result, name)
    if kind == ".png":
        import vl_convert

        save_drawing(path, _signed(vl_convert.svg_to_png(svg, scale=2)))
    elif kind == ".svg":
        save_drawing(path, svg)
    else:
        report = result.report()
        save_drawing(path, as_page(report.headline, svg + as_html(report)))


def _signed(png: bytes) -> bytes:
    """With a comment before the twelve bytes that end every PNG."""
    comment = f"Comment\0{SIGNATURE}".encode()
    chunk = b"tEXt" + comment
    return png[:-12] + len(comment).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) + png[-12:]
