"""Validated, frozen records, and the messages for their errors."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import chain
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from zcsim.inputs.documents import Document
from zcsim.inputs.errors import InputError, Place, quote, suggest
from zcsim.inputs.paths import fields_by_key, join

_R = TypeVar("_R", bound="Record")

_EXPECTED = {
    "dict_type": "keys and values, like {key: value}",
    "model_type": "keys and values, like {key: value}",
    "tuple_type": "a list, with '- ' before each item",
    "string_type": "text",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
}


def error_at(key: object, cause: str, fix: str) -> InputError:
    """An error at `key`. Raised in a record's validator, the key is relative to that record."""
    return InputError(cause, fix, Place(key=str(key)))


class Record(BaseModel):
    """A mapping with known keys. A key whose value is null counts as left out."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return {} if given is None else given
        choices = _choices_by_key(cls)
        for key in given:
            if key not in choices:
                raise error_at(key, f"unknown key {quote(key)}", _fix_for_key(str(key), list(choices)))
        return {key: _choice(key, value, choices[key]) for key, value in given.items() if value is not None}

    @classmethod
    def key_names(cls) -> tuple[str, ...]:
        """Its keys, as they are written."""
        return tuple(fields_by_key(cls))

    def given(self, *keys: str) -> list[str]:
        """Those of `keys` that were written, not left at their defaults."""
        fields, written = fields_by_key(type(self)), self.model_fields_set
        return [key for key in keys if fields.get(key) in written]

    def require(self, key: str, fix: str) -> None:
        if not self.given(key):
            raise error_at(key, "this key is required", fix)

    def check_one_form(self, forms: Mapping[str, tuple[str, ...]], example: str) -> None:
        """Check that exactly one of the keys of `forms` is given, and no key that goes only with another."""
        chosen = self.given(*forms)
        if not chosen:
            raise error_at("", f"this needs one of {', '.join(forms)}", f"Write it like {example}.")
        if len(chosen) > 1:
            cause = f"'{chosen[1]}' cannot be used together with '{chosen[0]}'"
            raise error_at(chosen[1], cause, "Keep one of them.")
        for key in self.given(*chain(*forms.values())):
            if key not in forms[chosen[0]]:
                form = next(form for form, keys in forms.items() if key in keys)
                raise error_at(key, f"'{key}' goes with '{form}', not with '{chosen[0]}'", "Remove it.")

    def plain(self) -> dict[str, Any]:
        """The record as a tree that reads back as the same record."""
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)


def _fix_for_key(key: str, known: list[str]) -> str:
    if key[:1].isdigit():
        return "Inside { }, a comma and a space end the value. Write numbers like 1200 or 1.5."
    if ":" in key:
        return "Put a space after the colon."
    return suggest(key, known)


@cache
def _choices_by_key(kind: type[Record]) -> dict[str, list[str]]:
    return {key: _words(kind.model_fields[name].annotation) for key, name in fields_by_key(kind).items()}


def _words(annotation: Any) -> list[str]:
    options = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
    words = [word for option in options if get_origin(option) is Literal for word in get_args(option)]
    return words if words and isinstance(words[0], str) else []


def _choice(key: str, value: object, words: list[str]) -> object:
    """The value, checked against the words that its field allows, if it has such a list."""
    if not words:
        return value
    word = re.sub(r"[ _]", "-", str(value).strip().lower())
    if word not in words:
        raise error_at(key, f"{quote(value)} is not a choice here", suggest(word, words))
    return word


def validate(kind: type[_R], document: Document) -> _R:
    """The document as a record, or an `InputError` for its first error."""
    try:
        return kind.model_validate(document.tree, context=document.tree)
    except ValidationError as error:
        raise document.locate(_explain(error.errors(include_url=False)[0])) from None


def _explain(detail: ErrorDetails) -> InputError:
    # Pydantic adds the tags of unions, which are in angle brackets here, and "[key]" to its paths.
    path = join(*(key for key in detail["loc"] if not re.fullmatch(r"<\w+>|\[key\]", str(key))))
    error = detail.get("ctx", {}).get("error")
    if isinstance(error, InputError):
        return error if error.place.file else error.at(Place(key=join(path, error.place.key)))
    if detail["type"] == "missing":
        return error_at(path, "this key is required", f"Add '{detail['loc'][-1]}:' with its value.")
    if detail["type"] == "too_short":
        return error_at(path, "this is empty", "Give at least one.")
    if detail["type"] in _EXPECTED:
        return error_at(path, f"{quote(detail['input'])} does not fit here", f"Give {_EXPECTED[detail['type']]}.")
    return error_at(path, f"{quote(detail['input'])} does not fit here", f"{detail['msg']}.")
