"""A set of cards or of moves is one integer, with a bit for each member."""

from collections.abc import Iterator
from typing import Any

from numba import types
from numba.extending import intrinsic, overload

from cardodds.compiled import inner


def count(members: int) -> int:
    return int(members).bit_count()


@intrinsic  # type: ignore[untyped-decorator]
def _population(typing: Any, members: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, given: builder.ctpop(given[0])


@overload(count, jit_options={"forceinline": True})
def _compiled_count(members):  # type: ignore[no-untyped-def]
    return lambda members: _population(members)


@inner
def first(members: int) -> int:
    return count(~members & (members - 1))


@inner
def nth(members: int, place: int) -> int:
    for _ in range(place):
        members &= members - 1
    return first(members)


def each(members: int) -> Iterator[int]:
    members = int(members)
    while members:
        yield first(members)
        members &= members - 1
