"""Numba, set up in one place. Only modules of kernels import this, since it takes half a second."""

import hashlib
import logging
import re
import tempfile
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
import platformdirs
from numba.core import event
from numba.extending import register_jitable

_ROOT = Path(__file__).parent
_IMPORT = re.compile(r"^from cardodds([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_shared: set[Callable[..., Any]] = set()
_choosing_folder = threading.Lock()  # Numba has one setting for all threads


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile on first use, release the GIL, and keep the machine code on disk where possible."""
    return _compile(function)


def lean_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """A kernel that makes no arrays, and so needn't count references to those it passes on."""
    return _compile(function, _nrt=False)


def inner[Function: Callable[..., Any]](function: Function) -> Function:
    """A step of other kernels, which makes no arrays. From Python it runs as it is written."""
    return cast(
        Function, register_jitable(error_model="numpy", _nrt=False, forceinline=True)(function)
    )


def share(*rules: Callable[..., Any]) -> None:
    """Let kernels call plain functions, whose own modules then needn't import Numba."""
    for rule in set(rules) - _shared:
        register_jitable(error_model="numpy")(rule)
        _shared.add(rule)


def _compile[Function: Callable[..., Any]](function: Function, **options: bool) -> Function:
    folder = _cache_folder(Path(function.__code__.co_filename))
    compiler = numba.njit(nogil=True, cache=bool(folder), error_model="numpy", **options)
    with _choosing_folder:
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder
        try:
            return cast(Function, compiler(function))
        finally:
            numba.config.CACHE_DIR = usual


@cache
def _imports(source: Path) -> list[Path]:
    found = []
    for module, names in _IMPORT.findall(source.read_text("utf-8")):
        path = _ROOT.joinpath(*module.split("."))
        found += [path.with_suffix(".py"), path / "__init__.py"]
        found += [path / f"{name}.py" for name in re.findall(r"\w+", names)]
    return [path for path in found if path.is_file()]


@cache
def _cache_folder(source: Path) -> str:
    # Numba notices changes to a kernel's own file only, so name the folder after all it imports.
    sources = [source]
    for known in sources:
        sources += [path for path in dict.fromkeys(_imports(known)) if path not in sources]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    folder = platformdirs.user_cache_path("cardodds", appauthor=False) / "kernels" / digest
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return ""
    return str(folder)


class _Announcer(event.Listener):  # type: ignore[misc]
    """Logs once that there will be a wait; the command shows it on standard error."""

    announced = False

    def on_start(self, started: Any) -> None:
        function = started.data["dispatcher"].py_func
        if not self.announced and function.__module__.startswith("cardodds"):
            self.announced = True
            kept = _cache_folder(Path(function.__code__.co_filename))
            later = "later runs start at once" if kept else "there is no cache folder to keep it in"
            logging.getLogger("cardodds").info("Compiling for this machine first; %s.", later)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
