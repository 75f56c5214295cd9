"""Dotted paths, such as `guests.web.count`, into plain trees and records alike."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count
from typing import Any

from pydantic import BaseModel

_PERCENTILES = re.compile(r"\.percentiles\.", re.IGNORECASE)
SINGLE_VALUES = (str, int, float, type(None))
_INDEX = re.compile(r"0|[1-9][0-9]{0,9}")


def join(*keys: object) -> str:
    """The dotted path made of these keys or paths."""
    return ".".join(str(key) for key in keys if key != "")


def inside(path: str, key: str) -> str:
    """As `join`, for loops over every value of a file."""
    return f"{path}.{key}" if path and key else path or key


def split(path: str) -> list[str]:
    # The name of a percentile may hold a dot of its own.
    head, *percentile = _PERCENTILES.split(path.strip(), maxsplit=1)
    return head.split(".") + (["percentiles", *percentile] if percentile else [])


def children(node: object) -> Iterable[tuple[str, Any]]:
    """What a mapping, a list or a record holds, by the keys that a path uses. A single value holds nothing."""
    if isinstance(node, dict):
        return node.items()
    if isinstance(node, list | tuple):
        return zip(map(str, count()), node, strict=False)
    kind: type = type(node)
    return [(key, getattr(node, name)) for key, name in fields_by_key(kind).items()]


@cache
def fields_by_key(kind: type) -> dict[str, str]:
    """The names of a record's fields, by their keys as they are written. Any other type has none."""
    fields = kind.model_fields if issubclass(kind, BaseModel) else {}
    return {field.alias or name: name for name, field in fields.items()}


def find(root: object, path: str) -> list[Any]:
    """The values at a path, in any letter case. `*` stands for every key, and `+` joins several paths."""
    found = []
    for one_path in path.split("+"):
        nodes: list[Any] = [root]
        for key in split(one_path):
            nodes = [child for node in nodes for child in _at(node, key)]
        found += nodes
    return found


def _at(node: object, key: str) -> Sequence[Any]:
    """What the node holds at one key. A long list or mapping is not searched where it can be asked."""
    if isinstance(node, dict) and key in node and key != "*":
        return (node[key],)
    if isinstance(node, list | tuple) and key != "*":
        return node[int(key) : int(key) + 1] if _INDEX.fullmatch(key) else ()
    return [child for name, child in children(node) if key.lower() in ("*", name.lower())]


def descendants(node: object, path: str = "") -> Iterator[tuple[str, Any]]:
    """The node and everything in it, each with its path, outermost first."""
    yield path, node
    for key, child in children(node):
        if isinstance(child, SINGLE_VALUES):
            yield inside(path, key), child
        else:
            yield from descendants(child, inside(path, key))
