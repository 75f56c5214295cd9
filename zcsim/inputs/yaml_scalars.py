"""What a single value in YAML stands for. PyYAML knows only the rules of 1.1, by which `no` is false and `010` is 8."""

import re

from yaml import ScalarNode
from yaml.constructor import SafeConstructor

TAG = "tag:yaml.org,2002:"

_IN_BOTH = r"""
      (?P<null> ~ | null | Null | NULL | )
    | (?P<merge> << )
    | (?P<bool> true | True | TRUE | false | False | FALSE {bool} )
    | (?P<int> [-+]? 0b[01_]+ | [-+]? 0x[0-9a-fA-F_]+ | (?!_) [-+]? (?: {int} ) )
    | (?P<float> [-+]? \d[\d_]* (?: \.[\d_]* | (?:\.[\d_]*)? [eE][-+]?\d+ ) | {float}
        | [-+]? \.(?:inf|Inf|INF) | \.(?:nan|NaN|NAN) )
"""
_FRACTION = r"\.[\d_]+ (?:[eE][-+]\d+)?"
_KINDS_1_2 = re.compile(
    _IN_BOTH.format(bool="", int=r"0o[0-7_]+ | [\d_]+", float=f"[-+]? {_FRACTION}"), re.VERBOSE | re.ASCII
)
_KINDS_1_1 = re.compile(
    _IN_BOTH.format(
        bool="| [yYnN] | yes | Yes | YES | no | No | NO | on | On | ON | off | Off | OFF",
        int=r"[0-7_]+ | [1-9][\d_]* (?::[0-5]?\d)*",
        float=rf"{_FRACTION} | [-+]? \d[\d_]* (?::[0-5]?\d)+ \.[\d_]*",
    ),
    re.VERBOSE | re.ASCII,
)
_LONGEST_NUMBER = 100
_CONSTRUCTOR = SafeConstructor()


def kind_of(text: str, is_1_1: bool = False) -> str:
    """What text without quotes or a tag is: `null`, `bool`, `int`, `float`, `merge` or `str`."""
    match = (_KINDS_1_1 if is_1_1 else _KINDS_1_2).fullmatch(text)
    return str(match.lastgroup) if match else "str"


def value_of(text: str, kind: str, is_1_1: bool) -> bool | float | None:
    """The null, truth value or number that the text stands for. Raises `ValueError` or `LookupError` if it is none."""
    if kind not in ("null", "bool", "int", "float") or len(text) > _LONGEST_NUMBER:
        raise ValueError(text)
    if kind == "null":
        return None
    if kind == "bool":
        return (_CONSTRUCTOR.bool_values | {"y": True, "n": False})[text.lower()]
    if kind == "float":
        return _CONSTRUCTOR.construct_yaml_float(ScalarNode(TAG + kind, text))
    if is_1_1:
        return _CONSTRUCTOR.construct_yaml_int(ScalarNode(TAG + kind, text))
    digits = text.replace("_", "")
    return int(digits, 0 if digits.lstrip("+-").startswith(("0b", "0o", "0x")) else 10)
