"""Compiled kernels on disk. Whatever goes wrong here costs only a recompile.

Numba's own cache trusts damaged files, numbers them in a way that two processes can cross, and
notices changes to a kernel's own file alone. Here each entry is one checksummed file, named after
everything that went into it.
"""

import hashlib
import logging
import pickle
import re
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
import platformdirs
from numba.core import caching, compiler, serialize

_ROOT = Path(__file__).parent
_IMPORT = re.compile(
    r"^ *(?:from|import) (cardodds\b|\.+)([\w.]*)(?: import (\([^)]*\)|.*))?", re.MULTILINE
)
# Any other setting, today's or a later Numba's, is taken to change the machine code.
_HARMLESS = re.compile("CACHE|THREAD|COLOR|TRACEBACK|WARNINGS")


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """Stands in for the cache of one function's dispatcher."""

    warned = False

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        self.function, self.options = function, options
        # Now, while the files are still those that were imported.
        self.inputs = _digest_of_inputs(Path(function.__code__.co_filename))

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        with suppress(Exception):
            stored = self._file(signature, context.codegen()).read_bytes()
            checksum, entry = stored[:32], stored[32:]
            if hashlib.sha256(entry).digest() == checksum:
                stored_signature, parts = pickle.loads(entry)
                if stored_signature == signature:  # types can differ and yet print alike
                    return compiler.CompileResult._rebuild(context, *parts)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            if compiled.library.has_dynamic_globals:
                raise ValueError(f"{self.function.__name__} holds the address of a large global")
            entry = serialize.dumps((signature, compiled._reduce()))
            _write(self._file(signature, compiled.codegen), hashlib.sha256(entry).digest() + entry)
        except Exception as error:
            if not KernelCache.warned:
                KernelCache.warned = True
                logging.getLogger("cardodds").info(
                    "The compiled code couldn't be kept, so the next run compiles too: %s", error
                )

    def _file(self, signature: Any, codegen: Any) -> Path:
        function = self.function
        numba.config.reload_config()
        settings = {
            name: value
            for name, value in sorted(vars(numba.config).items())
            if name.isupper() and not _HARMLESS.search(name)
        }
        enclosed = [serialize.dumps(cell.cell_contents) for cell in function.__closure__ or ()]
        machine = sys.version, numba.__version__, np.__version__, codegen.magic_tuple(), settings
        kernel = function.__module__, function.__code__.co_firstlineno, self.options, enclosed
        key = hashlib.sha256(repr((machine, kernel, signature)).encode()).hexdigest()
        return _folder() / self.inputs / f"{function.__name__}-{key[:24]}"


def _folder() -> Path:
    if numba.config.CACHE_DIR:
        return Path(numba.config.CACHE_DIR, "cardodds")
    return platformdirs.user_cache_path("cardodds", appauthor=False) / "kernels"


def _write(file: Path, contents: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(f".{secrets.token_hex(8)}")
    try:
        draft.write_bytes(contents)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


@cache
def _digest_of_inputs(source: Path) -> str:
    """Of a source, all that it imports, and the tables beside those, which may be compiled in."""
    sources = [source]
    for known in sources:
        sources += [path for path in _imports(known) if path not in sources]
    folders = dict.fromkeys(path.parent for path in sources if path.is_relative_to(_ROOT))
    files = [*sources, *(table for folder in folders for table in _tables(folder))]
    return hashlib.sha256(b"".join(map(_digest, files))).hexdigest()[:16]


@cache
def _digest(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


@cache
def _tables(folder: Path) -> list[Path]:
    named = sorted(folder.glob("[!.]*.*"))
    return [path for path in named if path.suffix not in (".py", ".pyi") and path.is_file()]


@cache
def _imports(source: Path) -> list[Path]:
    found = (path for module, names in _statements(source) for path in _files(module, names))
    return [path for path in dict.fromkeys(found) if path.is_file()]


@cache
def _statements(source: Path) -> list[tuple[Path, list[str]]]:
    """Each module of ours that a source imports, and the names that it takes from there."""
    statements = []
    for start, module, names in _IMPORT.findall(source.read_text("utf-8")):
        base = _ROOT if start == "cardodds" else source.parents[len(start) - 1]
        statements.append((base.joinpath(*module.split(".")), re.findall(r"\w+", names)))
    return statements


def _files(module: Path, names: list[str]) -> Iterator[Path]:
    """Where those names may be defined; with none, where any of the module's may be."""
    yield from (module.with_suffix(".py"), module / "__init__.py")
    lazy = module / "__init__.pyi"
    if not names:
        yield lazy
    elif module.is_dir():
        for name in names:
            yield from _files(module / name, [])
        for home, offered in _statements(lazy) if lazy.is_file() else ():
            if home != module and (wanted := [name for name in names if name in offered]):
                yield from _files(home, wanted)
