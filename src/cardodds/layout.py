"""Mutable state that Python and kernels share: a NumPy record, described by a typed class."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Annotated, Any, Protocol, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

# Annotate a field with its NumPy type, and an array with its shape too: `Annotated[Ints, 2, 6]`.
Int = Annotated[int, np.int64]
Seed = Annotated[np.uint64, np.uint64]
Ints = Annotated[NDArray[np.int64], np.int64]
Floats = Annotated[NDArray[np.float64], np.float64]
Indices = Annotated[NDArray[np.int32], np.int32]
Unsigned = Annotated[NDArray[np.uint16], np.uint16]  # as an index, it is never checked for a sign
Singles = Annotated[NDArray[np.float32], np.float32]

# Tables hold narrow integers. A kernel that is passed one as it is gets compiled again for it.
wide = cast(Callable[[Any], int], np.int64)


def blank[State](kind: type[State]) -> State:
    """A record of zeros with the fields of `kind`."""
    return blanks(kind, 1)[0]


class Records[State](Protocol):
    """An array of records. Assigning to one of its places copies a whole record."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[State]: ...
    def __setitem__(self, place: int, record: State, /) -> None: ...
    def __getitem__(self, place: int | tuple[int, int], /) -> State: ...


def blanks[State](kind: type[State], *shape: int) -> Records[State]:
    return cast(Records[State], np.zeros(shape, _layout(cast(Any, kind))).view(np.recarray))


@cache
def _layout(kind: type) -> np.dtype[Any]:
    hints = get_type_hints(kind, include_extras=True)
    fields = {name: hint.__metadata__ for name, hint in hints.items()}
    return np.dtype(
        [(name, dtype, tuple(shape)) for name, (dtype, *shape) in fields.items()], align=True
    )
