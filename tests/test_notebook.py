"""The notebook runs from the top, and finds what its words say."""

import ast
import json
from fractions import Fraction
from pathlib import Path

NOTEBOOK = Path(__file__).parents[1] / "examples" / "tour.ipynb"


def shown_by_each_cell():
    names = {"__name__": "__main__"}
    for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *steps, last = ast.parse("".join(cell["source"])).body
            if not isinstance(last, ast.Expr):
                steps, last = [*steps, last], ast.Expr(ast.Constant(None))
            exec(ast.unparse(steps), names)
            yield eval(ast.unparse(last), names)


def test_the_tour():
    shown = list(shown_by_each_cell())
    figures = [each for each in shown if isinstance(each, Fraction | tuple | str)]
    assert figures == [
        Fraction(433, 46),
        (Fraction(433, 46), Fraction(4252, 759), Fraction(991, 66)),
        Fraction(33, 784),
        (Fraction(37, 49), Fraction(37, 49)),
        "Bet 2",
    ]
    drawn = [each.to_dict() for each in shown if hasattr(each, "resolve_scale")]
    assert len(drawn) == 5
    match, evenings = shown[-2:]
    assert match.players == ("careful", "greedy")
    assert 0.3 < match.win.value < 0.7
    assert "bold" in evenings._repr_html_()
