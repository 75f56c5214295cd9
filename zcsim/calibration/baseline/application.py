"""Fitting the application's CPU time, its spread and its waits to the site's own latencies and CPU use."""

import copy
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from zcsim.calibration.baseline.draft import Draft, Names
from zcsim.calibration.baseline.figures import Figure
from zcsim.calibration.baseline.fitting import TRANSACTIONS_FOR_CPU, Simulator
from zcsim.calibration.comparing import agreement, value_of
from zcsim.inputs.errors import InputError
from zcsim.inputs.quantities import TIME
from zcsim.inputs.warnings import WarningRecord
from zcsim.results.agreement import Agreement
from zcsim.results.baseline import OBSERVED, Setting
from zcsim.results.files import YAML_ENDINGS
from zcsim.results.run import RunResult
from zcsim.scenario.draws import Z95
from zcsim.scenario.loading import Scenario
from zcsim.scenario.processors import core_capacity
from zcsim.system.flows import flows

TOLERANCE = 0.1
# All of these are in logarithms. A figure is taken to be good to 3%, which the fit's own sampling error is within.
_FIGURE_ERROR, _STEP, _OVERLOADED = 0.03, 0.04, 3.0
_TRANSACTIONS = 4000
_MOST_STEPS = 12
_MOST_WORKLOADS = 5
_SHORTEST = 1e-6
_UNDETERMINED = 3.0
"""A value whose 90% range is wider than this factor either way is a guess."""

_Values = dict["_Unknown", float]


class _Unknown(NamedTuple):
    workload: str
    step: str
    key: str


class _Prior(NamedTuple):
    """What is assumed where the figures say nothing, and the limits. `spread` is a standard deviation of logarithms."""

    usual: float
    spread: float
    least: float
    most: float


# One load cannot always tell which of the two makes the tail. It is put down to the CPU first, whose queues grow.
_SPREADS = {"cpu": _Prior(1, 1, 0.05, 5), "wait": _Prior(0.2, 1, 0.02, 5)}


@dataclass(frozen=True)
class Fit:
    draft: Draft
    undetermined: tuple[str, ...]
    """The workloads whose CPU time the figures leave open."""


@dataclass(frozen=True)
class Application:
    figures: Sequence[Figure]
    steps: dict[str, list[dict[str, Any]]]
    """As they are written, for each workload that is fitted."""
    rates: dict[str, float]

    @classmethod
    def of(cls, figures: Sequence[Figure], scenario: Scenario) -> Self:
        # Steps that name a file must name it from anywhere, since they are written into the new scenario.
        has_files = any(not file.lower().endswith(YAML_ENDINGS) for file in scenario.own_digests)
        tree = scenario.resolved() if has_files else scenario.written.tree
        workloads, offered = _workloads(figures, scenario), flows(scenario)
        steps = {name: tree["workloads"][name]["steps"] for name in workloads}
        return cls(figures, steps, {name: offered[name].rate for name in workloads})

    def bare(self, draft: Draft) -> Draft:
        """The draft with next to none of the times that will be fitted."""
        return draft + self._settings({each: _SHORTEST for each in self._unknowns() if each.key == "mean"})

    def fit(self, draft: Draft, simulator: Simulator, rest: Callable[[float], list[Setting]]) -> Fit:
        """Least squares on the logarithms. `rest` gives what else changes when the application takes so many IFLs."""

        def drafted(values: _Values, errors: _Values | None = None) -> Draft:
            ifls = sum(self.rates[name] * values[_Unknown(name, "cpu", "mean")] for name in self.steps)
            return draft + self._settings(values, errors) + rest(ifls)

        short, long = (simulator.of_length(draft, each) for each in (TRANSACTIONS_FOR_CPU, _TRANSACTIONS))
        priors = dict(self._cpu_priors(draft.scenario(), short(draft + rest(0))))
        values = {unknown: prior.usual for unknown, prior in priors.items()}
        # CPU use shows the CPU time after a few transactions, and the latency that is then left shows the wait.
        if uses := [each for each in self.figures if not each.is_latency]:
            values, errors = _least_squares(lambda each: short(drafted(each)), uses, priors, values)
        if latencies := [each for each in self.figures if each.is_latency]:
            priors |= dict(self._latency_priors(latencies, short(drafted(values))))
            start = {unknown: values.get(unknown, prior.usual) for unknown, prior in priors.items()}
            values, errors = _least_squares(lambda each: long(drafted(each)), self.figures, priors, start)
        vague = [name for name in self.steps if name not in self._with_cpu_figure(draft.scenario())]
        vague += [name for name in self.steps if errors[_Unknown(name, "cpu", "mean")] > _UNDETERMINED]
        return Fit(drafted(values, errors), tuple(dict.fromkeys(vague)))

    def as_guesses(self, draft: Draft) -> Draft:
        """The fitted draft, with its steps marked as values not to rely on."""
        paths = {f"workloads.{name}.steps" for name in self.steps}
        marks = {"basis": "guessed", "reason": f"the nearest fit to {OBSERVED}, which does not settle them"}
        marked = (each.model_copy(update=marks) if each.path in paths else each for each in draft.drafted)
        return replace(draft, drafted=tuple(marked))

    def agreements(self, result: RunResult) -> list[Agreement]:
        return [
            agreement(
                OBSERVED, each.metric, "fitted", each.unit, each.value, _found(result, each), TOLERANCE, "repeats-input"
            )
            for each in self.figures
        ]

    def _with_cpu_figure(self, scenario: Scenario) -> set[str]:
        return {name for each in self.figures if not each.is_latency for name in _running_on(each, scenario)}

    def _unknowns(self) -> Iterator[_Unknown]:
        timed = {each.owner[1] for each in self.figures if each.is_latency}
        for name in self.steps:
            yield _Unknown(name, "cpu", "mean")
            if name in timed:
                yield from (_Unknown(name, *each) for each in (("cpu", "cv"), ("wait", "mean"), ("wait", "cv")))

    def _cpu_priors(self, scenario: Scenario, bare: RunResult) -> Iterator[tuple[_Unknown, _Prior]]:
        """The CPU time is at most what would fill the guests or their LPAR."""
        for name, rate in self.rates.items():
            group = str(scenario.spec.workloads[name].guests)
            guests = scenario.spec.guests[group]
            lpar = scenario.spec.lpar_of(guests)
            room = min(guests.count * guests.vcpus, lpar.ifls * core_capacity(scenario.spec, lpar))
            latencies = [each.value for each in self.figures if each.is_latency and each.owner[1] == name]
            left = [each - (value_of(bare, f"workloads.{name}.latency.p50") or 0) for each in latencies]
            usual = max(min([0.3 * room / rate / len(self.rates), *(each / 2 for each in left)]), 10 * _SHORTEST)
            yield _Unknown(name, "cpu", "mean"), _Prior(usual, 3, _SHORTEST, max(room / rate, 2 * usual))

    def _latency_priors(self, figures: Sequence[Figure], result: RunResult) -> Iterator[tuple[_Unknown, _Prior]]:
        for unknown in self._unknowns():
            own = [each for each in figures if each.owner[1] == unknown.workload]
            if unknown.key == "cv":
                yield unknown, _SPREADS[unknown.step]
            elif unknown.step == "wait":
                lowest = min(own, key=lambda each: each.value)
                usual = max(lowest.value - (_found(result, lowest) or lowest.value), lowest.value / 20)
                yield unknown, _Prior(usual, 3, lowest.value / 1000, 20 * lowest.value)

    def _settings(self, values: _Values, errors: _Values | None = None) -> list[Setting]:
        settings = []
        for name, written in self.steps.items():
            steps, ranges, path = copy.deepcopy(written), dict[str, str](), f"workloads.{name}.steps"
            for kind in ("cpu", "wait"):
                if mean := values.get(_Unknown(name, kind, "mean")):
                    cv = values.get(_Unknown(name, kind, "cv"), _SPREADS[kind].usual)
                    index = _place(steps, kind)
                    steps[index][kind] = {"dist": "lognormal", "mean": TIME.write(mean, 4), "cv": float(f"{cv:.3g}")}
                    factors = {key: (errors or {}).get(_Unknown(name, kind, key)) for key in ("mean", "cv")}
                    factors["cv"] = factors["cv"] or _UNDETERMINED
                    ranges |= {f"{path}.{index}.{kind}.{key}": _share(factor or 1) for key, factor in factors.items()}
            reason = f"to {OBSERVED}, in the CPU time and the wait"
            settings.append(Setting(path=path, value=steps, basis="fitted", reason=reason, ranges=ranges))
        return settings


def _share(factor: float) -> str:
    return f"{max(min(factor, _UNDETERMINED) - 1, 0.01):.0%}"


def _place(steps: list[dict[str, Any]], kind: str) -> int:
    """A workload's only step of this kind is the one to fit. With none or several, one is added."""
    found = [index for index, step in enumerate(steps) if step.get(kind) is not None]
    if len(found) == 1:
        return found[0]
    steps.append({})
    return len(steps) - 1


def _running_on(figure: Figure, scenario: Scenario) -> list[str]:
    kind, name = figure.owner
    spec = scenario.spec
    return [
        each
        for each, workload in spec.workloads.items()
        if name == {"workloads": each, "guests": workload.guests, "lpars": spec.guests_of(workload).lpar}[kind]
    ]


def _workloads(figures: Sequence[Figure], scenario: Scenario) -> list[str]:
    """Those that a figure names, and the one behind each figure of CPU use that none of those explains."""
    chosen = list(dict.fromkeys(each.owner[1] for each in figures if each.owner[0] == "workloads"))
    for figure in sorted(figures, key=lambda each: each.owner):
        running = _running_on(figure, scenario)
        if not set(running) & set(chosen):
            if len(running) != 1:
                cause = f"this may be the CPU of any of {', '.join(running)}" if running else "no workload runs there"
                fix = "Add a latency of the workload that is to be fitted, or its cpu_per_transaction."
                raise InputError(cause, fix, figure.place)
            chosen += running
    if len(chosen) > _MOST_WORKLOADS:
        cause = f"{len(chosen)} workloads are over the limit of {_MOST_WORKLOADS} for one fit"
        raise InputError(cause, "Fit some, and name the result as the --base of the next.", figures[-1].place)
    return chosen


def _found(result: RunResult, figure: Figure) -> float | None:
    return value_of(result, figure.metric) if result.status == "ok" or not figure.is_latency else None


def _least_squares(
    simulate: Callable[[_Values], RunResult], figures: Sequence[Figure], priors: dict[_Unknown, _Prior], start: _Values
) -> tuple[_Values, _Values]:
    """The best values, and for each the factor that gives its 90% range.

    The priors are weak, and only choose among values that fit equally well. Every simulation has the same random
    numbers, so that a small step shows a slope and not noise.
    """
    from scipy.optimize import approx_fprime, least_squares

    usual, spread, least, most = np.array(list(priors.values())).T

    @cache
    def errors(logs: tuple[float, ...]) -> NDArray[np.float64]:
        result = simulate(dict(zip(priors, map(math.exp, logs), strict=True)))
        found = [(_found(result, each), each.value) for each in figures]
        misses = [math.log(simulated / value) if simulated else _OVERLOADED for simulated, value in found]
        return np.concatenate([np.array(misses) / _FIGURE_ERROR, (logs - np.log(usual)) / spread])

    # The solver's first step is as long as its start is far from 0, so it works on the distance from the start.
    origin = np.log(np.clip([start[each] for each in priors], 1.01 * least, 0.99 * most))

    def residuals(shift: NDArray[np.float64]) -> NDArray[np.float64]:
        return errors(tuple(origin + shift))

    def slopes(shift: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(approx_fprime(shift, residuals, _STEP))

    best = least_squares(
        residuals,
        np.zeros_like(origin),
        slopes,
        bounds=(np.log(least) - origin, np.log(most) - origin),
        ftol=0.1,
        xtol=0.05,
        max_nfev=_MOST_STEPS,
    )
    deviations = np.sqrt(np.diag(np.linalg.inv(slopes(best.x).T @ slopes(best.x))))
    values, factors = np.exp(origin + best.x), np.exp(Z95 * deviations)
    return dict(zip(priors, values.tolist(), strict=True)), dict(zip(priors, factors.tolist(), strict=True))


def fit_warnings(fit: Fit, agreements: Sequence[Agreement], names: Names) -> Iterator[WarningRecord]:
    if misses := [each for each in agreements if each.case == OBSERVED and not each.ok]:
        listed = ", ".join(
            f"{each.quantity} ({'overloaded' if each.error is None else f'{each.error:+.0%}'})" for each in misses
        )
        yield WarningRecord(
            "no-fit",
            f"No CPU time, spread and wait explain the observed figures. The nearest fit misses {listed}, so do not "
            "plan with it. Check that the figures are of the same period as the load, that the numbers of guests and "
            "IFLs are right, and that a transaction does the steps that the scenario gives it.",
        )
    for name in fit.undetermined:
        yield WarningRecord(
            "cpu-undetermined",
            f"The observed figures do not tell the CPU time of '{name}' from its waits, and only CPU time leads to "
            f"queues at a higher load. Add its CPU use, such as workloads.{name}.cpu_per_transaction.",
            f"workloads.{name}",
        )
    sizes = {
        f"lpars.{names.lpar}.ifls",
        *(f"guests.{name}.{key}" for name in names.guests for key in ("count", "vcpus")),
    }
    if guesses := [each.path for each in fit.draft.settings() if each.path in sizes and each.basis == "guessed"]:
        text = (
            f"The fit of the application rests on guesses: {', '.join(guesses)}. Give them with --set, and fit again."
        )
        yield WarningRecord("fit-on-guesses", text)
