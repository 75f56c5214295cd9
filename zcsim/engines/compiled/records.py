"""Dataclasses as NumPy record arrays, which is how compiled code holds its rows."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from typing import Any, get_origin

import numpy as np
from numpy.typing import NDArray

Rows = np.recarray[Any, Any]

DIRECTORY_WORDS = 4
"""An array's entry in the directory: its address, and its length along each of up to three axes."""


@cache
def layout(kind: Any) -> np.dtype[Any]:
    """Every field is an integer, unless it is a float or a list of integers, which keeps the length of its default."""
    columns: list[Any] = []
    for field in fields(kind):
        assert not hasattr(np.recarray, field.name), f"NumPy would read {field.name} as an attribute of its own"
        shape = (len(field.default_factory()),) if callable(field.default_factory) else ()
        columns.append((field.name, np.float64 if field.type is float else np.int64, shape))
    return np.dtype(columns, align=True)


def pack(kind: type, rows: Sequence[Any]) -> Rows:
    names = layout(kind).names or ()
    return np.array([tuple(getattr(row, name) for name in names) for row in rows], layout(kind)).view(np.recarray)


@cache
def _default(kind: Any) -> Rows:
    return pack(kind, [kind()])


def zeros(kind: type, count: int) -> Rows:
    """Rows that take no memory until they are written."""
    return np.zeros(count, layout(kind)).view(np.recarray)


def blank(kind: type, count: int, **columns: Any) -> Rows:
    """Rows with the dataclass's defaults, except for the columns given."""
    rows = np.repeat(_default(kind), count).view(np.recarray)
    for name, values in columns.items():
        rows[name] = values
    return rows


def directory(tables: Any) -> NDArray[np.int64]:
    """The entries of all the arrays in nested named tuples. Compiled code is given this, and finds the rest from it."""
    return np.array(_entries(tables), np.int64)


def _entries(tables: Any) -> list[int]:
    if isinstance(tables, tuple):
        return [word for each in tables for word in _entries(each)]
    assert tables.flags.c_contiguous
    return [tables.ctypes.data, *tables.shape, 0, 0][:DIRECTORY_WORDS]


def directory_length(annotation: Any) -> int:
    return (
        DIRECTORY_WORDS if get_origin(annotation) else sum(map(directory_length, annotation.__annotations__.values()))
    )
