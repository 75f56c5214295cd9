"""YAML read into plain mappings and lists, with the place where each value was written."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from zcsim.inputs.errors import InputError, Place, quote
from zcsim.inputs.files import read_text
from zcsim.inputs.paths import find, inside
from zcsim.inputs.spelling import lower_keys
from zcsim.inputs.yaml_scalars import TAG, kind_of, value_of
from zcsim.inputs.yaml_syntax import DEEPEST_NESTING, TOO_DEEP, Collection, Node, Scalar, parse

MOST_YAML_BYTES = 1_000_000

_ROUND_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.000")
_DECIMAL_COMMA = re.compile(r"(?:\d+,(?:\d\d?|\d{4,})|0,\d+) ?[^\d\s]*")
_POINT_EITHER_WAY = re.compile(r"[1-9]\d{0,2}\.\d{3} ?[^\d\s]*")
_BULLET = re.compile(r"^([ \t]*)[–—•](?=[ \t])", re.MULTILINE)
_STRAY_TABS = re.compile(r"(?<=\S) *\t[ \t]*|^[ \t]+(?=#|$)", re.MULTILINE)
_INDENTED_WITH_SPACES = re.compile(r"^ +[^\s#]", re.MULTILINE)
_CURLY_QUOTED = re.compile(r"[“”„‘’]([^“”„]*)[“”‘’]")


@dataclass
class Document:
    """A tree of plain values. `places` maps the dotted path of each, in lower case, to where it was written."""

    tree: Any
    name: str
    places: dict[str, Place] = field(default_factory=dict)

    def place(self, path: str) -> Place:
        """Where `path` was written or, if it was not, the nearest thing that holds it."""
        written = path.lower()
        while written and written not in self.places:
            written = written.rpartition(".")[0]
        place = self.places.get(written)
        return Place(place.file, place.line, path) if place else Place(self.name, key=path)

    def copy(self) -> "Document":
        """One that can be changed without changing this."""
        return Document(_copy(self.tree), self.name, dict(self.places))

    def has(self, path: str) -> bool:
        return any(value is not None for value in find(self.tree, path))

    def locate(self, error: InputError) -> InputError:
        """Give a file and line to an error that knows only its key."""
        return error if error.place.file else error.at(self.place(error.place.key))


def read_yaml(path: Path, names_under: Container[str] = ()) -> Document:
    """The file with its keys in lower case, but for the user's own names under some keys at the top."""
    document = parse_yaml(_fix_bullets_and_tabs(read_text(path, MOST_YAML_BYTES)), str(path))
    try:
        return replace(document, tree=lower_keys(document.tree, names_under))
    except InputError as error:
        raise document.locate(error) from None


def parse_yaml(text: str, name: str) -> Document:
    """Parse YAML 1.2. Keys are always text, and so are dates."""
    parsed = parse(text, name)
    reader = _Reader(name, parsed.is_1_1)
    tree = None if parsed.root is None else reader.value(parsed.root, "", 0)
    reader.check_marks()
    return Document(tree, name, reader.places)


class _Reader:
    """Turns nodes into values, expanding aliases within the size limit."""

    def __init__(self, name: str, is_1_1: bool) -> None:
        self.places: dict[str, Place] = {}
        self._place_of = cache(partial(Place, name))
        self._is_1_1 = is_1_1
        self._bytes = 0
        self._texts: dict[str, tuple[int | None, str]] = {}
        """The line and the path at which each text first stands."""

    def check_marks(self) -> None:
        """Beside a decimal comma, the point in 1.200 may well mark thousands."""
        comma, point = (next(filter(form.fullmatch, self._texts), "") for form in (_DECIMAL_COMMA, _POINT_EITHER_WAY))
        if comma and point:
            cause = f"{quote(point)} is ambiguous beside {quote(comma)}: the point may mark thousands or decimals"
            fix = f"Write {point.replace('.', '')} or, for decimals, use points throughout."
            raise InputError(cause, fix, self._place_of(*self._texts[point]))

    def value(self, node: Node, path: str, depth: int) -> Any:
        place = self.places.setdefault(path.lower(), self._place_of(node.line))
        # Paths count too, since every value under a long key has that key in its own path.
        self._bytes += 2 + (len(node.text) + len(path) // 256 if isinstance(node, Scalar) else len(path) // 8)
        if self._bytes > MOST_YAML_BYTES:
            cause = "written out in full, with spaces and without aliases, the YAML is over the limit of 1 MB"
            raise InputError(cause, "Use fewer values, or fewer aliases (*name).", place)
        if depth > DEEPEST_NESTING:
            raise TOO_DEEP.at(place)
        if isinstance(node, Scalar):
            return self._scalar(node, place, path)
        if node.is_mapping:
            return self._mapping(node, path, depth)
        return [self.value(item, inside(path, str(index)), depth + 1) for index, item in enumerate(node.items)]

    def _mapping(self, node: Collection, path: str, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merges: list[Node] = []
        for key, value in _entries(node):
            if not isinstance(key, Scalar):
                cause, fix = "a key must be a plain name", "Remove the brackets round it."
                raise InputError(cause, fix, self._place_of(key.line, path))
            if key.tag == TAG + "merge" or (key.text == "<<" and not key.tag):
                merges += value.items if isinstance(value, Collection) and not value.is_mapping else [value]
                continue
            child = inside(path, key.text)
            first = self.places.setdefault(child.lower(), self._place_of(key.line))
            if key.text in mapping:
                cause = f"{quote(key.text)} is given twice, first on line {first.line}"
                raise InputError(cause, "Keep one of them.", self._place_of(key.line, child))
            self._bytes += len(key.text)
            mapping[key.text] = self.value(value, child, depth + 1)
        copied: dict[str, Any] = {}
        for each in reversed([self._merge(merge, path, depth) for merge in merges]):
            copied |= each
        return copied | mapping if merges else mapping

    def _merge(self, node: Node, path: str, depth: int) -> Any:
        if not (isinstance(node, Collection) and node.is_mapping):
            cause, fix = "'<<' can only copy keys and values", "Give it the alias (*name) of a block of keys."
            raise InputError(cause, fix, self._place_of(node.line, path))
        return self.value(node, path, depth + 1)

    def _scalar(self, node: Scalar, place: Place, path: str) -> Any:
        text = node.text
        kind = node.tag.removeprefix(TAG) if node.tag else kind_of(text, self._is_1_1)
        self._texts.setdefault(text, (place.line, path))
        # As a float, 2.000 could no longer be told from 2.
        if kind in ("str", "timestamp", "value") or _ROUND_THOUSANDS.fullmatch(text):
            quoted = node.is_plain and _CURLY_QUOTED.fullmatch(text)
            return quoted[1] if quoted else text
        try:
            return value_of(text, kind, self._is_1_1)
        except (ValueError, LookupError):
            cause = f"{quote(text)} cannot be read as {quote(kind)}"
            raise InputError(cause, "Put it in quotes.", replace(place, key=path)) from None


def _copy(node: Any) -> Any:
    if isinstance(node, dict):
        return {key: _copy(child) for key, child in node.items()}
    return list(map(_copy, node)) if isinstance(node, list) else node


def _fix_bullets_and_tabs(text: str) -> str:
    """Undo what editors do to YAML. Tabs that indent stay where other lines use spaces: their width would matter."""
    text = _BULLET.sub(r"\1-", text)
    if "\t" not in text:
        return text
    text = _STRAY_TABS.sub(" ", text)
    return text if _INDENTED_WITH_SPACES.search(text) else text.replace("\t", "  ")


def _entries(mapping: Collection) -> Iterator[tuple[Node, Node]]:
    """The keys and values. YAML reads `{rate: 1,5/s}` as a rate of 1 and a key `5/s`, and those are joined again."""
    items, index = mapping.items, 0
    while index < len(items):
        key, value = items[index : index + 2]
        parts, index = [value], index + 2
        while index < len(items) and _is_empty(items[index + 1]) and _continues(parts[-1], items[index]):
            parts.append(items[index])
            index += 2
        if len(parts) > 1 and isinstance(value, Scalar):
            text = ",".join(part.text for part in parts if isinstance(part, Scalar))
            value = replace(value, text=text, tag=TAG + "str")
        yield key, value


def _is_empty(node: Node) -> bool:
    return not (node.text if isinstance(node, Scalar) else node.items)


def _continues(value: Node, key: Node) -> bool:
    if not (isinstance(value, Scalar) and isinstance(key, Scalar) and value.is_plain and key.is_plain):
        return False
    return key.start == value.end + 1 and value.text[-1:].isdigit() and key.text[:1].isdigit()
