"""The site's own latencies and CPU use, as `--observed` gives them."""

import glob
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from zcsim.calibration.files import File
from zcsim.inputs.distributions import percentile_rank
from zcsim.inputs.documents import read_yaml
from zcsim.inputs.errors import InputError, Place, quote, suggest
from zcsim.inputs.files import is_file
from zcsim.inputs.layouts import open_table
from zcsim.inputs.quantities import FRACTION, Dimension
from zcsim.inputs.tables import Row
from zcsim.results.baseline import OBSERVED
from zcsim.results.files import YAML_ENDINGS
from zcsim.scenario.goals import metrics_matching
from zcsim.scenario.metrics import DIMENSIONS, metric_units
from zcsim.scenario.specification import Specification

Observations = Mapping[str, Any] | File | Sequence[File]
"""Values by their metrics, or any number of files and of texts like `METRIC=VALUE`."""

_EXAMPLE = "workloads.requests.latency.p99=25ms"
_FITTED = re.compile(
    r"workloads\.[^.]+\.(latency\.(mean|p[\d.]+)|cpu_per_transaction)"
    r"|guests\.[^.]+\.(cpu|utilization)|lpars\.[^.]+\.(utilization|cpu\.(total|guest|application))"
)
_MOST_FIGURES = 100


class Written(NamedTuple):
    """A figure as it was given, before the scenario that it is about is known."""

    metric: str
    value: object
    """Or the row of a table that holds it."""
    place: Place


@dataclass(frozen=True)
class Figure:
    metric: str
    value: float
    unit: str
    place: Place

    @property
    def owner(self) -> tuple[str, str]:
        kind, name, _ = self.metric.split(".", 2)
        return kind, name

    @property
    def is_latency(self) -> bool:
        return self.metric.split(".")[2] == "latency"

    @property
    def rank(self) -> float | None:
        """0.99 for a p99."""
        return percentile_rank(self.metric.split(".", 3)[-1])


def read_figures(observed: Observations) -> tuple[list[Written], list[Path]]:
    """The figures, and the files that they came from."""
    if isinstance(observed, Mapping):
        return [Written(path, value, Place("observed", key=path)) for path, value in _leaves(observed)], []
    items = [observed] if isinstance(observed, str | PathLike) else observed
    files = observed_files(items)
    written = [each for item in items for each in (_in_file(Path(item)) if Path(item) in files else _typed(str(item)))]
    return written, files


def observed_files(items: Sequence[File]) -> list[Path]:
    return [Path(item) for item in items if "=" not in str(item) or is_file(Path(item))]


def _typed(text: str) -> list[Written]:
    metric, _, value = text.partition("=")
    return [Written(metric, value, Place(OBSERVED, key=metric.strip()))]


def _in_file(path: Path) -> list[Written]:
    if not is_file(path):
        fix = f"Name a YAML or CSV file, or give a figure like {_EXAMPLE}."
        raise InputError(f"{quote(path)} is neither a file nor METRIC=VALUE", fix, Place(OBSERVED))
    if path.suffix.lower() in YAML_ENDINGS:
        document = read_yaml(path)
        leaves = _leaves(document.tree) if isinstance(document.tree, dict) else ()
        found = [Written(metric, value, document.place(metric)) for metric, value in leaves]
    else:
        table = open_table(path, ("metric", "value", "unit"))
        if not (metrics := table.column("metric")) or not table.column("value"):
            fix = "Title two columns 'metric' and 'value', and give each figure a row."
            raise InputError("these are not the columns of observed figures", fix, table.header_place)
        found = [Written(row.text(metrics), row, row.place()) for row in table.rows()]
    if not found:
        raise InputError(
            "the file has no figures", f"Write each like '{_EXAMPLE.replace('=', ': ')}'.", Place(str(path))
        )
    return found


def _leaves(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in tree.items():
        yield from _leaves(value, f"{prefix}{key}.") if isinstance(value, Mapping) else [(f"{prefix}{key}", value)]


def checked(written: Sequence[Written], spec: Specification) -> list[Figure]:
    """The figures in base units, each under the name of one of the scenario's metrics."""
    if len(written) > _MOST_FIGURES:
        raise InputError(f"that is over the limit of {_MOST_FIGURES} figures", "Give the main ones.", Place(OBSERVED))
    units = {name: unit for name, unit in metric_units(spec).items() if _FITTED.fullmatch(name)}
    figures: dict[str, Figure] = {}
    for each in written:
        try:
            metric, unit = _metric(each.metric.strip().lower(), units)
            figure = Figure(metric, _value(each.value, unit), unit, each.place)
        except InputError as error:
            raise error.at(each.place) from None
        if figures.setdefault(metric, figure).value != figure.value:
            raise InputError(f"{quote(metric)} is given twice, with different values", "Keep one.", each.place)
    ranked = sorted((each for each in figures.values() if each.rank), key=lambda each: (each.owner, each.rank))
    for lower, higher in pairwise(ranked):
        if lower.owner == higher.owner and higher.value < lower.value:
            cause = f"{higher.metric} is below {lower.metric}"
            raise InputError(cause, "Check the values and their units.", higher.place)
    return list(figures.values())


def _metric(name: str, units: dict[str, str]) -> tuple[str, str]:
    """With its unit. Unlike a goal, a figure is of one metric, so `*` is no wildcard."""
    if not (found := metrics_matching(glob.escape(name), units)):
        raise InputError(f"{quote(name)} is not a latency or a CPU use of this scenario", suggest(name, units))
    return found.popitem()


def _value(written: object, unit: str) -> float:
    dimension = DIMENSIONS[unit]
    text, value = _in_row(written, dimension) if isinstance(written, Row) else (str(written), dimension.parse(written))
    if unit == "IFL" and "%" in text:
        raise InputError(f"{quote(text)} does not say of how many IFLs", "Give it in IFLs, or give the 'utilization'.")
    if value <= 0 or (dimension is FRACTION and value > 1):
        raise InputError(f"{quote(text)} cannot be right for this metric", f"Write it like {dimension.example}.")
    return value


def _in_row(row: Row, dimension: Dimension) -> tuple[str, float]:
    """The unit is in the cell, in the title or in a column of its own."""
    values, unit = row.table.column("value"), row.text(row.table.column("unit"))
    assert values
    unit = "" if unit == "fraction" else unit
    return row.text(values) + (values.unit or unit), row.quantity(values, dimension, unit)
