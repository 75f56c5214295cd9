"""YAML 1.2 parsed into nodes, by libyaml."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import yaml
from yaml import AliasEvent, CollectionEndEvent, DocumentStartEvent, MappingStartEvent, ScalarEvent

from zcsim.inputs.errors import InputError, Place, quote

DEEPEST_NESTING = 40
TOO_DEEP = InputError(
    f"the YAML is nested over the limit of {DEEPEST_NESTING} deep", "Use fewer levels of indents and brackets."
)

_SYNTAX_FIX = (
    "Indent with spaces, close every bracket, and put straight quotes round text that holds ': ' or starts with a sign."
)
_SEPARATORS = "\x85\u2028\u2029"
"""Word processors put these within a line. To libyaml they end it."""
_FIXES = {"\t": "Replace the tab with spaces.", "\\": "Write paths with / in place of \\."} | dict.fromkeys(
    _SEPARATORS, "Type the line again: it holds an invisible line break."
)

# libyaml has the syntax of YAML 1.1. What it would refuse of 1.2 goes through it as letters, and is then put back.
_MASK = "zcsimMask"
_MASKED = re.compile(rf"{_MASK}(?:([0-9a-f]+)_|_ )")
_IN_ANCHOR = rf"""[^ \t\n{_SEPARATORS},\[\]{{}}'"\\:] | :(?=\S) | (?<=\w)'(?=\w)"""
_TO_MASK = re.compile(
    rf"""
      ["'\]}}] [ \n]* :  |  \\\\                                    # to pass over: JSON's colon, and \\
    | ( :(?=[,?\[\]{{}}])  |  (?<=[ \n,\[]) :(?=\S) )               # a colon that is text, as in [a:] and [::1]
    | ( \\u [dD][89a-fA-F] [0-9a-fA-F]{{2}} )                       # half of an emoji, as JSON writes it
    | (?<=:[ ]) [&*] ( (?: {_IN_ANCHOR} | : )+ )                    # an anchor or an alias, as a value
    | (?<![^\s,\[{{]) [&*] ( (?: {_IN_ANCHOR} )+ )                  # ... or anywhere else
    | (?<=[:-][ ]) [|>] [-+]? \n [ \n]* [ ] ( \t )                 # a tab that begins a block of text
    | ( {_MASK} )
    """,
    re.VERBOSE,
)
_NOT_LETTERS = re.compile(rf"{_MASK}|\\u\w+|[^\w-]+", re.ASCII)
_UNKNOWN_DIRECTIVE = re.compile(r"\A((?:#.*\n|%YAML .*\n|\n)*)%(?!YAML|TAG)\w")
_LINE_BREAK = re.compile(rf"\r\n?|[\n{_SEPARATORS}]")
_AFTER_SEPARATOR = re.compile(rf"(?<=[{_SEPARATORS}])(?=[^\n{_SEPARATORS}])")
_WIDEST_INDENT = 200
_RUN_OF_BRACKETS = re.compile(rf"(?:[\[{{]\s*){{{DEEPEST_NESTING}}}")


@dataclass(slots=True)
class Scalar:
    text: str
    line: int
    tag: str | None
    """None if its kind is to be told from its text."""
    is_plain: bool
    """Whether it is neither quoted nor a block."""
    start: int
    end: int


@dataclass(slots=True)
class Collection:
    items: list["Node"]
    """In a mapping, keys and values take turns."""
    line: int
    is_mapping: bool


Node = Scalar | Collection


@dataclass
class Parsed:
    root: Node | None = None
    is_1_1: bool = False
    """Whether the text begins with `%YAML 1.1`."""


def parse(text: str, name: str) -> Parsed:
    """The nodes of one document. An alias is the same node as its anchor, so the nodes may form a circle."""
    # The parser reads far ahead through open brackets, and would refuse these in words of its own.
    if run := _RUN_OF_BRACKETS.search(text):
        raise TOO_DEEP.at(Place(name, text.count("\n", 0, run.start()) + 1))
    lines = list(accumulate((each not in _SEPARATORS for each in _LINE_BREAK.findall(text)), initial=1))
    # libyaml adds a line at the end.
    lines.append(lines[-1])
    try:
        return _compose(iter(yaml.CBaseLoader(_for_libyaml(text)).get_event, None), lines, name)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, lines, name) from None
    except (yaml.YAMLError, UnicodeError) as error:
        cause = f"this is not valid YAML ({str(error).splitlines()[0]})"
        raise InputError(cause, "Save it as plain text.", Place(name)) from None


def _compose(events: Iterator[Any], lines: Sequence[int], name: str) -> Parsed:
    # The library's own composer recurses in C, so deep nesting would end the process.
    parsed, anchors = Parsed(), dict[str, Node]()
    roots: list[Node] = []
    items, outer = roots, list[list[Node]]()
    for event in events:
        start, end = event.start_mark, event.end_mark
        line = lines[start.line]
        node: Node
        if isinstance(event, ScalarEvent):
            text = _unmasked(event.value, event.style) if _MASK in event.value else event.value
            tag = None if event.implicit[0] or event.tag == "!" else event.tag or "tag:yaml.org,2002:str"
            node = Scalar(text, line, tag, not event.style, start.index, end.index)
            items.append(node)
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(outer) > DEEPEST_NESTING:
                raise TOO_DEEP.at(Place(name, line))
            node = Collection([], line, isinstance(event, MappingStartEvent))
            items.append(node)
            outer.append(items)
            items = node.items
        else:
            if isinstance(event, CollectionEndEvent):
                items = outer.pop()
            elif isinstance(event, AliasEvent):
                items.append(_anchored(anchors, str(event.anchor), Place(name, line)))
            elif isinstance(event, DocumentStartEvent):
                if roots:
                    cause = "this is not valid YAML (a second document begins here)"
                    raise InputError(cause, "Remove the '---', or all that follows it.", Place(name, line))
                parsed.is_1_1 = event.version == (1, 1)
            continue
        if event.anchor:
            anchors[event.anchor.removesuffix(f"{_MASK}_")] = node
    parsed.root = roots[0] if roots else None
    return parsed


def _anchored(anchors: dict[str, Node], anchor: str, place: Place) -> Node:
    if anchor not in anchors:
        cause = f"this is not valid YAML (found undefined alias {quote(_unmasked(anchor, ''))})"
        raise InputError(cause, _SYNTAX_FIX, place)
    return anchors[anchor]


def _for_libyaml(text: str) -> str:
    text = _UNKNOWN_DIRECTIVE.sub(r"\1#", text)
    return _AFTER_SEPARATOR.sub(_indent_to_column, _TO_MASK.sub(_masked, text))


def _indent_to_column(match: re.Match[str]) -> str:
    before = match.string[max(0, match.start() - _WIDEST_INDENT) : match.start()]
    return " " * len(before.rpartition("\n")[2])


def _masked(match: re.Match[str]) -> str:
    part = match[match.lastindex] if match.lastindex else ""
    letters = _NOT_LETTERS.sub(lambda odd: f"{_MASK}{odd[0].encode().hex()}_", part)
    # libyaml needs a space between an anchor and a bracket.
    space = f"{_MASK}_ " if match[0][0] == "&" and match.string.startswith(("[", "{"), match.end()) else ""
    return match[0].removesuffix(part) + letters + space


def _unmasked(text: str, style: str | None) -> str:
    def original(match: re.Match[str]) -> str:
        written = bytes.fromhex(match[1] or "").decode()
        return chr(int(written[2:], 16)) if style == '"' and written.startswith("\\u") else written

    return _MASKED.sub(original, text)


def _syntax_error(error: yaml.MarkedYAMLError, text: str, lines: Sequence[int], name: str) -> InputError:
    line, first_line = (lines[mark.line] if mark else None for mark in (error.problem_mark, error.context_mark))
    cause = f"this is not valid YAML ({error.problem})"
    if first_line and first_line != line:
        cause += f", in what begins on line {first_line}"
    written = "".join(text.split("\n")[line - 1 : line]) if line else ""
    fix = next((fix for sign, fix in _FIXES.items() if sign in written), _SYNTAX_FIX)
    return InputError(cause, fix, Place(name, line))
