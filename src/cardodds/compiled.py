"""Numba, set up in one place. Only modules of kernels import this, since it takes half a second."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import numba
from numba.core import event
from numba.extending import register_jitable

from cardodds.kernel_cache import KernelCache

_shared: set[Callable[..., Any]] = set()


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


def summing[Function: Callable[..., Any]](function: Function) -> Function:
    """An `inner` step whose sums may be taken in any order, which lets them use vector units."""
    register = register_jitable(
        error_model="numpy", _nrt=False, forceinline=True, fastmath={"reassoc", "contract", "nsz"}
    )
    return cast(Function, register(function))


def share(*rules: Callable[..., Any]) -> None:
    """Let kernels call plain functions, whose own modules then needn't import Numba."""
    for rule in set(rules) - _shared:
        register_jitable(error_model="numpy")(rule)
        _shared.add(rule)


def _compile[Function: Callable[..., Any]](function: Function, **options: bool) -> Function:
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    with suppress(OSError):  # a kernel typed at a prompt has no source to name its cache after
        dispatcher._cache = KernelCache(function, options)
    return cast(Function, dispatcher)


class _Announcer(event.Listener):  # type: ignore[misc]
    """Logs once that there will be a wait; the command shows it on standard error."""

    announced = False

    def on_start(self, started: Any) -> None:
        function = started.data["dispatcher"].py_func
        if not self.announced and function.__module__.startswith("cardodds"):
            self.announced = True
            logging.getLogger("cardodds").info(
                "Compiling for this machine first; later runs start at once."
            )

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
