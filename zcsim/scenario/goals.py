"""Goals: what must hold of a metric."""

import operator
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase

from zcsim.inputs.distributions import percentile_rank
from zcsim.inputs.errors import InputError, Place, quote, suggest
from zcsim.scenario.metrics import DIMENSIONS, metric_units
from zcsim.scenario.specification import Specification

_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_GOAL = re.compile(r"([^\s<>=]+)\s*(<=|>=|<|>)\s*+([^<>=]+)")
_PERCENTILE = re.compile(r"(workloads\.[^.]+\.latency\.)(p[\d.]+)", re.IGNORECASE)


@dataclass(frozen=True)
class Goal:
    text: str
    metric: str
    comparison: str
    limit: float

    def holds_at(self, value: float) -> bool:
        return bool(_COMPARISONS[self.comparison](value, self.limit))


def parse_goals(spec: Specification) -> tuple[Goal, ...]:
    """The scenario's goals, one for each metric that a `*` matches."""
    units = metric_units(spec)
    goals: list[Goal] = []
    for index, text in enumerate(spec.goals):
        try:
            goals += _parse(text.replace("≤", "<=").replace("≥", ">="), units)
        except InputError as error:
            raise error.at(Place(key=f"goals.{index}")) from None
    return tuple(goals)


def _parse(text: str, units: dict[str, str]) -> list[Goal]:
    match = _GOAL.fullmatch(text.strip())
    if not match:
        raise InputError(f"{quote(text)} is not a goal", "Write it like workloads.https.latency.p99 < 15ms.")
    pattern, comparison, value = match.groups()
    metrics = metrics_matching(pattern, units)
    if not metrics and pattern.lower().startswith("cost.") and "cost.total" not in units:
        raise InputError(f"{quote(pattern)} needs prices", "Add them, like prices: {ifl: 10000, adapter: 1000}.")
    if not metrics:
        raise InputError(f"there is no metric {quote(pattern)}", suggest(pattern, units))
    return [
        Goal(
            text if pattern in metrics else f"{metric} {comparison} {value}",
            metric,
            comparison,
            _limit(value, unit),
        )
        for metric, unit in metrics.items()
    ]


def _limit(value: str, unit: str) -> float:
    limit = DIMENSIONS[unit].parse(value)
    if unit == "fraction" and limit > 1:
        raise InputError(f"{quote(value)} is more than the whole", "Write it like 70% or 0.7.")
    return limit


def metrics_matching(pattern: str, units: dict[str, str]) -> dict[str, str]:
    """The metrics that `pattern` names, which may be at a percentile that results do not usually list."""
    percentile = _PERCENTILE.fullmatch(pattern)
    if percentile and 0 < (rank := percentile_rank(percentile[2]) or 0) < 1:
        means = metrics_matching(percentile[1] + "mean", units)
        return {f"{mean.removesuffix('mean')}p{rank * 100:.12g}": "s" for mean in means}
    return {name: unit for name, unit in units.items() if fnmatchcase(name.lower(), pattern.lower())}
