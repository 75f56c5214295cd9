"""Values with 95% intervals, from independent replications."""

import math
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from zcsim.statistics.replication import Floats


@dataclass(frozen=True)
class Measure:
    """A figure of all the replications together. What is unknown is NaN."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan
    without_each: Floats | None = None
    """The figure with each replication left out in turn, from which paired differences get their intervals."""
    independent_beyond: float = math.nan
    """For a percentile: how many independent transactions those beyond it are worth, given that they cluster."""

    def clipped(self, least: float, most: float) -> "Measure":
        return replace(self, low=float(np.maximum(self.low, least)), high=float(np.minimum(self.high, most)))

    @property
    def precision(self) -> float:
        """Half the interval as a share of the value."""
        half_width = (float(self.high) - float(self.low)) / 2
        return half_width / abs(self.value) if self.value else 0.0 * half_width


def with_each_left_out(by_replication: Floats) -> Floats:
    """The total over the first axis, then that total without each replication."""
    total = by_replication.sum(axis=0, keepdims=True)
    return np.concatenate([total, total - by_replication])


@cache
def t_quantile(replications: int, risk: float = 0.025) -> float:
    """Student's t, by bisection on the angle in Abramowitz and Stegun's 26.7.3 and 26.7.4.

    SciPy has it, but takes longer to load than a short run does.
    """
    freedom, low, high = replications - 1, 0.0, math.pi / 2
    is_odd = freedom % 2
    steps = np.arange(1 + is_odd, freedom - 1, 2)
    while low < (angle := (low + high) / 2) < high:
        series = math.sin(angle) * ((freedom > 1) + np.cumprod(steps / (steps + 1) * math.cos(angle) ** 2).sum())
        within = (angle + math.cos(angle) * series) * 2 / math.pi if is_odd else series
        low, high = (angle, high) if within < 1 - 2 * risk else (low, angle)
    return math.sqrt(freedom) * math.tan(angle)


def jackknife_half_width(without_each: Floats) -> float:
    """Tukey's jackknife, which for a plain mean is the usual t-interval."""
    count = len(without_each)
    return t_quantile(count) * math.sqrt((count - 1) * without_each.var()) if count > 1 else math.nan


def jackknife(value: float, without_each: Floats) -> Measure:
    half_width = jackknife_half_width(without_each)
    return Measure(float(value), value - half_width, value + half_width, without_each)


def ratio(numerator: Floats, denominator: Floats | float) -> Floats:
    """NaN where there is nothing to divide by."""
    return np.asarray(numerator / np.where(denominator, denominator, np.nan))
