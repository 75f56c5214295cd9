"""What lets one function serve both engines.

A function marked `@kernel` is plain Python to the SimPy engine, and is compiled into the Numba engine. It sees
rows as dataclasses in the first and as NumPy records in the second, so it may only read and write their fields,
and it may not allocate.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

_F = TypeVar("_F", bound=Callable[..., Any])
_Row_co = TypeVar("_Row_co", covariant=True)

NONE = -1
"""The index of no row."""

KERNELS: list[Callable[..., Any]] = []
NOT_INLINED: set[Callable[..., Any]] = set()


class Table(Protocol[_Row_co]):
    """A list of dataclasses, or a NumPy record array with the same fields."""

    def __getitem__(self, index: int, /) -> _Row_co: ...

    def __len__(self) -> int: ...


def kernel(function: _F) -> _F:
    KERNELS.append(function)
    return function


def not_inlined(function: _F) -> _F:
    """For a kernel that is seldom run, or is large and has several callers. Copies of it would slow the compile."""
    NOT_INLINED.add(function)
    return function
