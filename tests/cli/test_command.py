import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from cardodds.cli import cardodds

DISCARD = "cribbage discard AS AH 4S 6D 7D 8C --dealer --opponent random"
ANALYSIS = [DISCARD, "cribbage score 5H 5D 5C JS --cut 5S"] + [
    f"cribbage {name}" for name in ("crib-table", "suits", "stats")
]


def python(*words, **environment):
    done = subprocess.run(
        [sys.executable, *words], env={**os.environ, **environment}, capture_output=True, check=True
    )
    return done.stdout.decode()


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_has_a_completion_script(cli, shell):
    assert f"_CARDODDS_COMPLETE={shell}_complete" in cli(f"completion {shell}").out


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("crib", "cribbage"),
        ("cribbage dis", "discard"),
        ("cribbage discard AS --dea", "--dealer"),
        ("cribbage discard --opponent r", "random"),
    ],
)
def test_tab_completes_in_bash(typed, offered):
    script = (
        f'eval "$(cardodds completion bash)"; COMP_WORDS=(cardodds {typed}); '
        f'COMP_CWORD={len(typed.split())}; _cardodds_completion cardodds; echo "${{COMPREPLY[@]}}"'
    )
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    found = subprocess.check_output(["bash", "-c", script], env={**os.environ, "PATH": path})
    assert found.decode().split() == [offered]


def commands(command=cardodds, words=""):
    yield words, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{words} {name}".strip())


COMMANDS = dict(commands())
QUICK = [
    *(
        f"cribbage {name}"
        for name in ["score", "discard", "crib-table", "suits", "stats", "tally", "peg", "board"]
    ),
    *("best-card", "best-card table", "acey-deucey odds", "acey-deucey ace"),
]


@pytest.mark.parametrize("words", COMMANDS)
def test_help_has_examples_and_whole_summaries(cli, words):
    page = cli(f"{words} --help").out
    assert re.search(r"Examples?\b.*:\n +(cardodds|eval) ", page)
    assert "...\n" not in page.partition("Commands:")[2]


@pytest.mark.parametrize("words", QUICK)
def test_the_examples_in_help_work(cli, words, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    _, examples = cli(f"{words} --help").out.split("Examples:")
    lines = examples.split("Options:")[0].split("cardodds ")[1:]
    assert {cli(line).status for line in lines} == {0}


def test_one_shot_commands_leave_the_heavy_libraries_alone():
    script = (
        "import sys; from cardodds.cli import run\n"
        f"assert not any(run(line.split()) for line in {ANALYSIS})\n"
        "print({'numba', 'altair', 'fastapi'} & set(sys.modules))"
    )
    assert python("-c", script).splitlines()[-1] == "set()"


def test_an_ascii_terminal():
    out = python("-m", "cardodds", *DISCARD.split(), PYTHONIOENCODING="ascii")
    assert out.startswith("Throw AS 4S and keep AH 6D 7D 8C")
    assert "?" not in out


def test_csv_keeps_the_letters_of_a_name(tmp_path):
    (file := tmp_path / "game.txt").write_text("0*-0\nŁucja: 5-5-9-K (J-Q)", "utf-8")
    review = ("-m", "cardodds", "cribbage", "review", str(file), "--csv")
    assert ",Łucja," in python(*review, PYTHONIOENCODING="cp1252")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cribbage nonsense", "nonsense"),
        (f"{DISCARD} --json --csv", "not both"),
        (f"{DISCARD} --chart cuts", "--plot"),
        (f"{DISCARD} --plot chart.gif", "chart.gif"),
        (f"{DISCARD} --plot nowhere/chart.png", "nowhere"),
        (f"{DISCARD} --plot chart.svg --chart pie", "pie"),
    ],
)
def test_refusals(cli, line, cause, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert cause in cli(line).refusal
    assert list(tmp_path.glob("chart.*")) == []
