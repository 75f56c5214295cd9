"""The types of records' fields."""

import math
import re
from functools import lru_cache
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    PlainSerializer,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
)

from zcsim.inputs.columns import DataFile
from zcsim.inputs.errors import InputError, quote
from zcsim.inputs.quantities import BYTE_RATE, FRACTION, NUMBER, RATE, SIZE, TIME, YEAR, Dimension
from zcsim.inputs.spelling import spelled


def _parse_within(dimension: Dimension, value: object, least: float, most: float) -> float:
    number = dimension.parse(value)
    if number < least:
        raise InputError(f"{quote(value)} is below the limit of {dimension.write(least)}", "Give at least that.")
    if number > most:
        fix = "Give at most that." if dimension is not FRACTION else f"Write it like {dimension.example}."
        limit = "a year" if most == YEAR else dimension.write(most)
        raise InputError(f"{quote(value)} is over the limit of {limit}", fix)
    return number


# Most values of a long scenario are the same few defaults.
_written = lru_cache(Dimension.write)


class Quantity:
    """Marks a field, in `Annotated`, as a quantity of `dimension` within limits."""

    def __init__(self, dimension: Dimension, least: float = 0, most: float = math.inf, *, auto: bool = False) -> None:
        self._dimension, self._least, self._most, self._auto = dimension, least, most, auto

    # Pydantic unpacks annotations that have this attribute into those that they iterate over.
    __is_annotated_types_grouped_metadata__ = True

    def __iter__(self) -> Any:
        yield BeforeValidator(self._parse_unless_auto)
        yield PlainSerializer(self._write, when_used="json-unless-none")
        yield WithJsonSchema(self._schema() if not self._auto else {"anyOf": [{"const": "auto"}, self._schema()]})

    def _parse_unless_auto(self, value: object) -> float | None:
        return None if self._auto and str(value).lower() == "auto" else self._parse(value)

    def _parse(self, value: object) -> float:
        return _parse_within(self._dimension, value, self._least, self._most)

    def _write(self, value: float) -> Any:
        return value if self._dimension is NUMBER else _written(self._dimension, value)

    def _schema(self) -> dict[str, Any]:
        text = {"type": "string", "pattern": r"^\s*[-+.,]?\d", "examples": re.split(", | or ", self._dimension.example)}
        return {"anyOf": [text, {"type": "number"} if "" in self._dimension.spellings else {"const": 0}]}


class Whole(Quantity):
    """Marks a field as a whole number within limits."""

    def __init__(self, least: int, most: int, *, auto: bool = False) -> None:
        super().__init__(NUMBER, least, most, auto=auto)

    def _parse(self, value: object) -> int:
        if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text := str(value)):
            cause = f"{quote(text)} is ambiguous: the point may mark thousands or decimals"
            raise InputError(cause, f"Write {text.replace('.', '')} or {text.partition('.')[0]}.")
        number = value if type(value) is int else NUMBER.parse(value)
        if number != int(number):
            raise InputError(f"{quote(value)} is not a whole number", f"Write it like {math.ceil(number)}.")
        if not self._least <= number <= self._most:
            cause = f"{quote(value)} is outside the limits of {self._least:,} to {self._most:,}"
            raise InputError(cause, "Give a number within them.")
        return int(number)

    def _schema(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": self._least, "maximum": self._most}


def _name(value: object) -> str:
    if not isinstance(value, str | int) or not re.fullmatch(r"[\w-]{1,100}", str(value)):
        raise InputError(f"{quote(value)} is not a name", "Use only letters, digits, '-' and '_'.")
    return str(value)


def name_under(key: str) -> AfterValidator:
    """Marks a field as one of the names under `key` at the top of the document, and spells it as it is there."""

    def respell(name: str | None, info: ValidationInfo) -> str | None:
        names = (info.context or {}).get(key)
        return spelled(name, names) if name and isinstance(names, dict) else name

    return AfterValidator(respell)


def _loaded(value: object) -> DataFile:
    if not isinstance(value, DataFile):
        raise InputError(f"{quote(value)} does not fit here", "Give the path of a file, in a scenario.")
    return value


LoadedFile = Annotated[
    DataFile,
    PlainValidator(_loaded),
    PlainSerializer(lambda data: data.path.as_posix(), when_used="json-unless-none"),
    WithJsonSchema({"type": "string"}),
]
Name = Annotated[str, BeforeValidator(_name)]
Operation = Annotated[str, BeforeValidator(lambda value: _name(value).lower())]
Seconds = Annotated[float, Quantity(TIME, most=YEAR)]
Bytes = Annotated[float, Quantity(SIZE, most=1e15)]
PerSecond = Annotated[float, Quantity(RATE, most=1e9)]
BytesPerSecond = Annotated[float, Quantity(BYTE_RATE, least=1)]
Fraction = Annotated[float, Quantity(FRACTION, most=1)]
Factor = Annotated[float, Quantity(NUMBER, least=1e-6, most=1e6)]
