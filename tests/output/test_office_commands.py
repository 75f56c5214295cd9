"""What the commands and their views hand to a workbook."""

import pytest
from kit import MAIN_EXAMPLE, ROOT
from openpyxl import load_workbook

import zcsim
from zcsim.cli.app import app
from zcsim.output.views import read, run_tables, sweep

SAVED = ROOT / "tests/promises/format-1"
SCREEN = ROOT / "tests/calibration/samples/esacrypt.txt"


def sheet(kind, name, folder):
    zcsim.report(SAVED / f"{kind}.json", folder / "out.xlsx")
    return load_workbook(folder / "out.xlsx")[name]


@pytest.mark.parametrize("words", [["check", MAIN_EXAMPLE], ["read", SCREEN], ["profiles"]], ids=lambda words: words[0])
def test_a_command_that_simulates_nothing_saves_a_workbook(words, tmp_path):
    app([*map(str, words), "-o", str(tmp_path / "out.xlsx")], standalone_mode=False)
    assert len(load_workbook(tmp_path / "out.xlsx").sheetnames) > 2


def test_a_sweep_has_every_point_and_charts_them(tmp_path, monkeypatch):
    monkeypatch.setattr(sweep, "_MOST_ROWS", 0)
    found, result = sheet("sweep", "Settings tried", tmp_path), zcsim.load_result(SAVED / "sweep.json")
    (cells,) = (each.yVal for each in found._charts[0].series)
    drawn = [cell.value for (cell,) in found[cells.numRef.f.partition("!")[2]]]
    assert drawn == pytest.approx([1000 * point.estimates[result.tail_metric].value for point in result.points])


def test_a_run_has_every_period(tmp_path, monkeypatch):
    monkeypatch.setattr(run_tables, "_MOST_ROWS", 1)
    found = sheet("run", "Over time https", tmp_path)
    assert [found[name].value for name in ("A3", "A4", "A5")] == ["from (ms)", 0, 500]


def test_what_was_read_has_every_row():
    (section,) = read._listed("T", ["a", "b"], [["1", ""], ["2", "late"]], list, "", most=1)
    assert [[cell.text for cell in row] for row in section.whole()[0].rows] == [["1", ""], ["2", "late"]]


def test_a_screen_formats_only_the_rows_that_it_shows():
    formatted = []
    (section,) = read._listed("T", ["a"], range(1000), lambda row: formatted.append(row) or [str(row)], "", most=2)
    assert formatted == [0, 1]
    assert section.parts[1].startswith("998 more rows")
