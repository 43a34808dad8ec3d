"""Kernels give the same answers when Python runs them as they are written."""

import json
import os
import subprocess
import sys

import pytest

# Python refuses an index that is out of bounds, and adds two booleans differently from Numba.
QUESTIONS = """
import json
from cardodds import cribbage

def wins(advice):
    return [option.win for option in advice.options]

late = {"played": "10 6 5 4", "thrown": "J J", "cut": "10"}
print(json.dumps([
    wins(cribbage.discard("3 4 6 9 10 10", score="113-108*")),
    wins(cribbage.discard("JS JD JH 5C 5D 5H", score="95*-60")),
    wins(cribbage.peg("10 5 A 2", **late, score="115-114*")),
    wins(cribbage.peg("10 5 A 2", **late, score="90-114*")),
    wins(cribbage.peg("4 6 9 K", played="10 6 10 4 A", score="113*-108")),
    list(cribbage.peg("10 5 A 2", **late, score="115-114*").endings.fields().values()),
    [side.total.value for side in cribbage.match("fast", "greedy", 2, seed=1, jobs=1).points],
]))
"""


def test_interpreted_answers_are_the_compiled_ones():
    def answers(**settings):
        program = [sys.executable, "-c", QUESTIONS]
        ran = subprocess.run(program, env=os.environ | settings, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr
        return json.loads(ran.stdout)

    for interpreted, compiled in zip(answers(NUMBA_DISABLE_JIT="1"), answers(), strict=True):
        assert interpreted == pytest.approx(compiled, abs=1.01e-4)
