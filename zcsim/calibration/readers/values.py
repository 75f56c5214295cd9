"""Numbers, dates and times as tools print them: rounded, and perhaps rewritten by a spreadsheet."""

import re
from datetime import date, time
from functools import lru_cache
from typing import NamedTuple

from zcsim.calibration.readers.reading import error_at
from zcsim.inputs.dates import ORDERS, days_of, split_moment
from zcsim.inputs.errors import quote
from zcsim.inputs.quantities import parse_number

NUMBER = r"\d(?:[\d.,']{0,24}\d)?"
"""A printed number, which a spreadsheet may have given other marks."""
_LAST_MARK = re.compile(r"(.*?)(?:[.,](\d+))?")
_SCALES = {"K": 1e3, "M": 1e6}
_MARKS = re.compile(r"[.,']")


class Printed(NamedTuple):
    """A number that a tool rounded, with the most by which that changed it, as a share of it."""

    value: float
    error: float

    @classmethod
    def parse(cls, text: str) -> "Printed":
        """Read a number whose last mark, if any, is its decimal mark. A monitor may shorten it with K or M."""
        whole, decimals = _LAST_MARK.fullmatch(text.rstrip("KM")).groups("")  # type: ignore[union-attr]
        value = parse_number(_MARKS.sub("", whole) + "." + decimals + "0")
        return cls(value * _SCALES.get(text[-1:], 1), 0.5 * 10.0 ** -len(decimals) / value if value else float("inf"))

    def agrees_with(self, other: "Printed") -> bool:
        """Whether both can be roundings of one figure, give or take 2%."""
        if not self.value or not other.value:
            return True
        return abs(self.value - other.value) <= (self.error + other.error + 0.02) * max(self.value, other.value)

    def over(self, other: "Printed") -> "Printed":
        return Printed(self.value / other.value, self.error + other.error) if other.value else UNKNOWN


ONE = Printed(1, 0)


UNKNOWN = Printed(0, float("inf"))


def finest(*figures: Printed) -> float | None:
    """The least rounded of several printings of one figure, or None if all are 0."""
    return min(figures, key=lambda figure: figure.error).value or None


def whole_number(text: str) -> int:
    return int(_MARKS.sub("", text))


@lru_cache(maxsize=2000)
def parse_time(text: str) -> time | None:
    moment = split_moment(text)
    hour, seconds = divmod(int(moment.seconds), 3600)
    return None if not text or moment.day or moment.zone or hour > 24 else time(hour % 24, *divmod(seconds, 60))


def parse_day(text: str, line: int | None) -> date:
    """Read the monitors' MM/DD/YY, and whatever a spreadsheet made of it that is not ambiguous."""
    orders = ("mdy",) if re.fullmatch(r"\d\d/\d\d/\d\d", text) else ORDERS if text[:4].isdigit() else ("dmy", "mdy")
    days = {day for order, day in days_of(text).items() if order in orders}
    if len(days) != 1:
        cause = f"{quote(text)} may have the day or the month first" if days else f"{quote(text)} is not a date"
        raise error_at(line, cause, "Write dates like 2026-01-31, or use the file as the tool wrote it.")
    return days.pop()


def parse_timestamp(text: str, line: int | None) -> tuple[date, time]:
    match = re.fullmatch(r"(.+?),?[ T](\d\d?:.+)", text.strip())
    if not match or (when := parse_time(match[2])) is None:
        raise error_at(line, f"{quote(text)} is not a date and time", "Write it like 2026-01-31 14:05:00.")
    return parse_day(match[1], line), when
