"""The kernel cache, on a tiny package whose files can change."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import cardodds

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache with XDG")

FILES = {
    "rules.py": "def rule():\n    return 15\n",
    "relay.py": "from cardodds.rules import rule\n",
    "tables/__init__.py": "BONUS = int(open(__path__[0] + '/bonus.bin').read())\n",
    "tables/bonus.bin": "0",
    "kernels.py": """
import numpy as np
from cardodds.compiled import inner, kernel, lean_kernel, share
from cardodds.relay import rule
from cardodds.tables import BONUS

share(rule)

@kernel
def answer(more):
    return rule() + BONUS + more

@inner
def _at(cards, place):
    return cards[place]

@lean_kernel
def fourth(cards):
    return _at(cards, 3)

def adding(more):
    return kernel(lambda count: count + more)

def show(function, *given):
    try:
        print(function(*given), "kept" if function.stats.cache_hits else "compiled")
    except IndexError:
        print("out of bounds")
""",
}


class Package:
    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"
        for name, text in FILES.items():
            self.write(name, text)
        for name in ("__init__.py", "compiled.py", "kernel_cache.py"):
            Path(cardodds.__file__).with_name(name).copy_into(folder / "cardodds")

    def write(self, name, text):
        file = self.folder / "cardodds" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)

    def start(self, code, **settings):
        plain = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
        return subprocess.Popen(
            [sys.executable, "-B", "-c", f"from cardodds.kernels import *; {code}"],
            cwd=self.folder,
            env=plain | {"XDG_CACHE_HOME": str(self.cache)} | settings,
            stdout=subprocess.PIPE,
            text=True,
        )

    def run(self, code="show(answer, 0)", **settings):
        """What a new process prints."""
        return self.start(code, **settings).communicate()[0].strip()

    def entries(self):
        return [path for path in self.cache.rglob("*") if path.is_file()]


@pytest.fixture
def package(tmp_path):
    return Package(tmp_path)


def test_the_cache_lasts_until_a_table_changes(package):
    assert package.run() == "15 compiled"
    package.write("unrelated.py", "")
    assert package.run() == "15 kept"
    package.write("tables/bonus.bin", "2")
    assert package.run() == "17 compiled"


@pytest.mark.parametrize(
    "relay",
    [
        "from cardodds.rules import rule",
        "from .rules import (\n    rule,\n)",
        "from . import rules\nrule = rules.rule",
        "import cardodds.rules as rules\nrule = rules.rule",
        "if True:\n    from cardodds.rules import rule",
        "from cardodds.lazy import rule",
        "from cardodds import lazy\nrule = lazy.rule",
    ],
)
def test_a_change_is_noticed_through_any_import(package, relay):
    package.write("relay.py", relay)
    lazily = "__getattr__, _, _ = __import__('lazy_loader').attach_stub(__name__, __file__)"
    package.write("lazy/__init__.py", lazily)
    package.write("lazy/__init__.pyi", "from .inside import rule as rule")
    package.write("lazy/inside.py", "from ..rules import rule")
    assert package.run() == "15 compiled"
    package.write("rules.py", FILES["rules.py"].replace("15", "31"))
    assert package.run() == "31 compiled"


def test_a_damaged_entry_costs_one_recompile(package):
    package.run()
    (entry,) = package.entries()
    whole = entry.read_bytes()
    third = len(whole) // 3
    for damaged in (b"", whole[:third], whole[:third] + bytes(64) + whole[third + 64 :]):
        entry.write_bytes(damaged)
        assert package.run() == "15 compiled"
    assert package.run() == "15 kept"


def test_kernels_run_with_nowhere_to_cache(package):
    package.cache.touch()  # a file where the folder would go stops even a superuser
    assert package.run() == "15 compiled"


def test_a_full_disk_leaves_nothing_half_written(package):
    full = "from resource import *; setrlimit(RLIMIT_FSIZE, (100, 100))"
    assert package.run(f"{full}; show(answer, 0)") == "15 compiled"
    assert not package.entries()


def test_first_runs_at_once_keep_their_kernels_apart(package):
    calls = ["show(answer, 1)", "show(answer, 0.5)", "show(adding(1), 1); show(adding(2), 1)"]
    for process in [package.start(call) for call in calls]:
        process.communicate()
    assert package.run("; ".join(calls)).splitlines() == [
        "16 kept",
        "15.5 kept",
        "2 kept",
        "3 kept",
    ]


def test_checked_kernels_and_ordinary_ones_never_mix(package):
    past_the_end = "show(fourth, np.arange(4)[:3])"
    for how in ("compiled", "kept"):
        assert package.run(past_the_end) == f"3 {how}"
        assert package.run(past_the_end, NUMBA_BOUNDSCHECK="1") == "out of bounds"
    assert package.run(past_the_end, NUMBA_OPT="0") == "3 compiled"
    assert package.run(past_the_end, NUMBA_NUM_THREADS="1") == "3 kept"


def test_numba_cache_dir_moves_the_cache(package, tmp_path):
    elsewhere = {"NUMBA_CACHE_DIR": str(tmp_path / "elsewhere")}
    assert [package.run(**elsewhere), package.run(**elsewhere)] == ["15 compiled", "15 kept"]
    assert not package.entries()
