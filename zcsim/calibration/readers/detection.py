"""Telling from a file's content which tool wrote it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from zcsim.calibration.files import File
from zcsim.calibration.readers import hyptop, spreadsheets, velocity_tables, zcryptstats
from zcsim.calibration.readers.collect import is_collected, read_collected
from zcsim.calibration.readers.icastats import read_icastats
from zcsim.calibration.readers.lszcrypt import read_lszcrypt
from zcsim.calibration.readers.openssl.speed import read_speed
from zcsim.calibration.readers.pasted import Line, clean_lines
from zcsim.calibration.readers.reading import Reading
from zcsim.calibration.readers.rmf import read_rmf
from zcsim.calibration.readers.sysinfo import read_lscpu, read_sysinfo
from zcsim.calibration.readers.velocity import read_screens
from zcsim.inputs.errors import InputError, Place
from zcsim.inputs.files import read_text
from zcsim.inputs.layouts import open_table
from zcsim.inputs.tables import Table
from zcsim.inputs.warnings import WarningRecord

_MOST_BYTES = 20_000_000
_MOST_PROCESSES = 100_000
_EXPECTED = (*spreadsheets.EXPECTED, *zcryptstats.CSV_COLUMNS, *velocity_tables.EXPECTED, "system")
_READABLE = (
    "zcsim reads the output of openssl speed, ESACRYPT, ESACRYPA, zcryptstats, lszcrypt, icastats, collect.sh, "
    "RMF's crypto reports, /proc/sysinfo, lscpu and hyptop, "
    "and a CSV file with the columns operation, bytes and time (ms)."
)


def read(file: File, *, multi: int | None = None) -> Reading:
    """`multi` is the number of processes of `openssl speed -multi`, for a file that does not show it."""
    if multi is not None and not 1 <= multi <= _MOST_PROCESSES:
        raise InputError(f"--multi {multi} is not a number of processes", "Give the N of 'openssl speed -multi N'.")
    path = Path(file)
    lines = clean_lines(read_text(path, _MOST_BYTES))
    try:
        return replace(_read_lines(path, lines, multi), file=str(path))
    except InputError as error:
        raise error.at(replace(error.place, file=str(path))) from None


def _read_lines(path: Path, lines: list[Line], multi: int | None) -> Reading:
    if not lines:
        raise InputError("the file is empty", _READABLE)
    if is_collected(lines):
        return read_collected(lines)
    refusal = None
    try:
        if (table := _table_in(path)) and (tabled := _read_table(table)) and tabled.has_data:
            return tabled
    except InputError as error:
        # It may be no CSV file, but a page that has a table of its own beside a tool's output.
        refusal = error
    attempts = list(_attempts(lines, multi))
    found = [reading for reading in attempts if reading.has_data]
    if not found:
        raise refusal or _nothing_found(lines, attempts)
    also = tuple(
        WarningRecord("several-tools", f"The file also holds the output of {other.tool}, which was read too.")
        for other in found[1:]
    )
    return found[0].including([*found[1:], Reading(found[0].tool, warnings=also)])


def _table_in(path: Path) -> Table | None:
    try:
        return open_table(path, _EXPECTED) if path.is_file() else None
    except InputError:
        return None


def _read_table(table: Table) -> Reading | None:
    if all(table.column(name) for name in zcryptstats.CSV_COLUMNS):
        return zcryptstats.read_csv_layout(table)
    if len(table.columns) < 2:
        return None
    if monitor := velocity_tables.read_velocity_table(table) or hyptop.read_table(table):
        return monitor
    if table.column(*spreadsheets.POLL_INTERVAL):
        return spreadsheets.read_polling_cpu(table)
    return spreadsheets.read_timings(table) if table.column(*spreadsheets.OPERATION) else None


def _attempts(lines: list[Line], multi: int | None) -> Iterator[Reading]:
    """Every reader sees the whole text, since people paste a terminal's session with several tools in it."""
    # Velocity's rows can number tens of thousands, so the others are spared them.
    pool, cards, lines = read_screens(lines)
    yield read_speed(lines, multi)
    yield from (pool, cards)
    yield zcryptstats.read_text_layouts(lines)
    yield zcryptstats.read_json_layout(lines)
    yield read_lszcrypt(lines)
    yield read_icastats(lines)
    yield read_rmf(lines)
    yield hyptop.read_text_layout(lines)
    yield hyptop.read_json_layout(lines)
    yield read_sysinfo(lines)
    yield read_lscpu(lines)


def _nothing_found(lines: list[Line], attempts: list[Reading]) -> InputError:
    for number, text in lines:
        if text.startswith(("lszcrypt:", "zcryptstats:", "icastats:", "hyptop:")):
            fix = f"Correct what it reports, and run the tool again. {_READABLE}"
            return InputError(f"this is an error message, with no figures: {text[:200]!r}", fix, Place(line=number))
    if other := next((each for reading in attempts for each in reading.warnings if each.code == "not-ibm-z"), None):
        return InputError(other.text.removesuffix("."), "Run lscpu in one of the Linux guests.")
    if damaged := next((reading for reading in attempts if reading.warnings), None):
        cause = f"this looks like the output of {damaged.tool}, but none of its rows is complete"
        return InputError(cause, f"Save it again with its command and headings, as it was printed. {_READABLE}")
    return InputError("no figures that zcsim knows were found", _READABLE)
