"""The rows of a table, streamed from a body of any length. `layouts.open_table` is the way in."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import compress, dropwhile, pairwise
from operator import itemgetter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from zcsim.inputs.cells import Column, Marks, may_be_one_number, parse_cell, parse_title
from zcsim.inputs.errors import InputError, Place, quote
from zcsim.inputs.files import unpacked
from zcsim.inputs.quantities import Dimension
from zcsim.inputs.text import clean, decode
from zcsim.inputs.workbooks import Sheet

CHUNK_ROWS = 10_000
SUMMARIES = {"total", "totals", "grand total", "sum", "average", "avg", "mean", "median", "min", "max"}
"""The names of rows that sum up the others."""
NO_VALUE = ("", "-", ".", "na", "n/a", "none", "null")

Cells = tuple[str, ...]


@dataclass(frozen=True)
class Source:
    """The text of a file, a .gz file or a sheet."""

    path: Path
    sheet: Sheet | None = field(repr=False)
    head: bytes = field(repr=False)
    head_lines: list[str] = field(repr=False)

    @contextmanager
    def lines(self) -> Iterator[io.TextIOWrapper]:
        if self.sheet:
            yield decode(io.BytesIO(self.sheet.text), self.head)
        else:
            with unpacked(self.path) as (data, _), decode(data, self.head) as file:
                yield file


@dataclass(frozen=True)
class Table:
    """The layout of a table."""

    source: Source
    delimiter: str
    lines_before_body: int
    columns: tuple[Column, ...]
    """Titled by their numbers, from 1, if the file has no header."""
    marks: tuple[Marks, ...]
    """For each column."""
    fewest_cells: int
    """A row with more may owe them to a comma in a number."""
    first_rows: Sequence[Sequence[str]] = field(repr=False)

    @property
    def path(self) -> Path:
        return self.source.path

    def first_cells(self, column: Column) -> list[str]:
        """Those at the top of the column that are not empty."""
        return [row[column.index] for row in self.first_rows if column.index < len(row) and row[column.index]]

    def titled(self, title: str) -> Column | None:
        """The column with just this title, in any letter case, or else the one with its words, spaced in any way."""
        same = [column for column in self.columns if column.title.lower() == tidy_cell(title).lower()]
        if len(same) == 1:
            return same[0]
        letters = parse_title(0, title).name.replace(" ", "")
        return self.column(title, *(each.name for each in self.columns if each.name.replace(" ", "") == letters))

    def column(self, *names: str) -> Column | None:
        """The column with the first of these names that any has. Case, punctuation and units are ignored."""
        for name in names:
            found = [column for column in self.columns if column.name == parse_title(0, name).name]
            if len(found) > 1:
                cause = f"the columns {quote(found[0].title)} and {quote(found[1].title)} mean the same"
                raise InputError(cause, "Remove or rename one.", self.header_place)
            if found:
                return found[0]
        return None

    @property
    def header_place(self) -> Place:
        return Place(str(self.path), self.lines_before_body)

    def rows(self) -> Iterator["Row"]:
        """The body, without empty rows, comments and repeats of the header."""
        for line, raw in self._body():
            if cells := self._cells(line, raw):
                yield Row(self, line, cells, self._split_at(raw))

    def chunks(self, columns: Sequence[Column]) -> Iterator["Chunk"]:
        """The same rows, thousands at a time, for reading these columns. Their cells may still need tidying."""
        key, last, width = columns[0].index, max(columns, key=lambda column: column.index), len(self.columns)
        lines: list[int] = []
        rows: list[Sequence[str]] = []
        for line, raw in self._body():
            if len(raw) > self.fewest_cells:
                Row(self, line, tuple(raw), self._split_at(raw)).check_not_split(last)
            # Most rows plainly hold data, and tidying every one would take ten times as long.
            if len(raw) == width and raw[key][:1].isdigit() and raw[0][:1] != "#":
                rows.append(raw)
            elif cells := self._cells(line, raw):
                rows.append(cells + ("",) * (width - len(cells)))
            else:
                continue
            lines.append(line)
            if len(rows) == CHUNK_ROWS:
                yield Chunk(self, lines, rows)
                lines, rows = [], []
        yield Chunk(self, lines, rows)

    def _body(self) -> Iterator[tuple[int, list[str]]]:
        with self.source.lines() as file:
            rows = raw_rows(file, self.delimiter, str(self.path), strict=True)
            yield from dropwhile(lambda row: row[0] <= self.lines_before_body, rows)

    def _split_at(self, raw: list[str]) -> int | None:
        """The first cell of a long row that may be only the thousands of a number."""
        if self.delimiter != "," or len(raw) <= self.fewest_cells:
            return None
        pairs = enumerate(pairwise(raw[: self.fewest_cells + 1]))
        return next((index for index, pair in pairs if may_be_one_number(*pair)), None)

    def _cells(self, line: int, raw: list[str]) -> Cells:
        """The row's cells, or none if it holds no data."""
        cells = tidy_row(raw)
        if len(cells) > len(self.columns):
            cause = f"this row has {len(cells)} cells, and the table has {len(self.columns)} columns"
            fix = f"Put quotes round any cell that holds {quote(self.delimiter)}."
            raise InputError(cause, fix, Place(str(self.path), line))
        return () if cells == tuple(column.title for column in self.columns) else cells


@dataclass(frozen=True)
class Chunk:
    """Rows of a table, with their lines."""

    table: Table
    lines: Sequence[int]
    rows: Sequence[Sequence[str]]
    unreadable: Sequence[int] = ()
    """The lines of a log, among these, that are in another form."""

    def cells(self, column: Column) -> list[str]:
        return list(map(itemgetter(column.index), self.rows))

    def only(self, is_kept: Sequence[bool]) -> "Chunk":
        if all(is_kept):
            return self
        return replace(self, lines=list(compress(self.lines, is_kept)), rows=list(compress(self.rows, is_kept)))

    def quantities(
        self, column: Column, dimension: Dimension, unit: str, cells: list[str] | None = None
    ) -> NDArray[np.float64]:
        """The column's cells, or these in their place, in base units. `unit` is that of bare numbers."""
        cells, marks = cells or self.cells(column), self.table.marks[column.index]
        if dimension.has_unit(unit) and (marks.decimal == "." or "." not in "".join(cells)):
            with suppress(ValueError), np.errstate(over="ignore"):
                numbers = np.array(cells, np.float64) * dimension.scale(unit)
                if np.isfinite(numbers).all():
                    return numbers
        values = dict.fromkeys(cells, 0.0)
        for cell in values:
            try:
                values[cell] = parse_cell(tidy_cell(cell), dimension, unit, marks, in_scenario=True)
            except InputError as error:
                raise error.at(self.place(cells.index(cell), column)) from None
        return np.array([values[cell] for cell in cells])

    def place(self, row: int, column: Column | None = None) -> Place:
        return Row(self.table, self.lines[row], ()).place(column)


@dataclass(frozen=True, slots=True)
class Row:
    table: Table
    line: int
    cells: Cells
    split_at: int | None = None
    """The cell from which on the row may be shifted, by a comma in a number."""

    def text(self, column: Column | None) -> str:
        """The cell, or "" where it or its column is missing."""
        return self.cells[column.index] if column and column.index < len(self.cells) else ""

    def quantity(self, column: Column, dimension: Dimension, unit: str = "") -> float:
        """The cell in base units. Its unit is its own, or else its column's, or else `unit`."""
        self.check_not_split(column)
        try:
            return parse_cell(self.text(column), dimension, column.unit or unit, self.table.marks[column.index])
        except InputError as error:
            raise error.at(self.place(column)) from None

    def check_not_split(self, column: Column) -> None:
        if self.split_at is not None and self.split_at <= column.index:
            written = ",".join(self.cells[self.split_at : self.split_at + 2])
            cause = f"{quote(written)} may be one number that has spilled into the next column, or two numbers"
            fix = (
                f"If it is one, write {written.replace(',', '')}. If two, give the header and every row the same "
                "number of commas, and keep bare numbers out of a column of notes."
            )
            raise InputError(cause, fix, self.place(self.table.columns[self.split_at]))

    def optional(self, column: Column | None, dimension: Dimension, unit: str = "") -> float | None:
        """As `quantity`, but None for a cell that is missing or says that it has no value."""
        if column is None or self.text(column).lower() in NO_VALUE:
            return None
        return self.quantity(column, dimension, unit)

    def place(self, column: Column | None = None) -> Place:
        return Place(str(self.table.path), self.line, f"column {quote(column.title)}" if column else "")


def raw_rows(lines: Iterable[str], delimiter: str, file: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for row in reader:
            yield reader.line_num, row
    except csv.Error as error:
        cause = f"this is not valid CSV ({error})"
        raise InputError(cause, "Close every quote.", Place(file, reader.line_num)) from None


def tidy_cell(cell: str) -> str:
    return " ".join(clean(cell).split())


def tidy_row(raw: list[str]) -> Cells:
    """The row without its trailing empty cells, or no cells if it is empty or a comment."""
    cells = list(map(tidy_cell, raw))
    while cells and not cells[-1]:
        cells.pop()
    holds_data = "".join(cells).strip(",;:-") and not cells[0].lower().startswith(("# ", "sep=", "```"))
    return tuple(cells) if holds_data else ()
