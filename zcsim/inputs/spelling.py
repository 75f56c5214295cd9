"""Letter case means nothing in keys and names. Keys are kept in lower case, and names as they were first written."""

from collections.abc import Collection, Container
from typing import Any

from zcsim.inputs.errors import InputError, Place, quote


def spelled(name: str, names: Collection[str]) -> str:
    """The name as it stands among `names`, if it does."""
    return name if name in names else next((each for each in names if each.lower() == name.lower()), name)


def lower_keys(node: Any, names_under: Container[str] = (), trail: tuple[str, ...] = ()) -> Any:
    """The tree with its keys in lower case, but for the names under some keys at the top. `trail` leads to `node`."""
    if isinstance(node, list):
        return [lower_keys(item, names_under, (*trail, str(index))) for index, item in enumerate(node)]
    if not isinstance(node, dict):
        return node
    given: dict[str, str] = {}
    for key in node:
        if (first := given.setdefault(key.lower(), key)) != key:
            cause = f"{quote(first)} and {quote(key)} differ only in letter case, and so mean the same"
            raise InputError(cause, "Remove or rename one.", Place(key=".".join((*trail, key))))
    are_names = len(trail) == 1 and trail[0] in names_under
    return {
        key if are_names else lower: lower_keys(node[key], names_under, (*trail, lower)) for lower, key in given.items()
    }
