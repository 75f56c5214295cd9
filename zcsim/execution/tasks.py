"""The unit of a study's work: a scenario and its settings in, the summary of a point out."""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from zcsim.execution.limits import check_limits
from zcsim.execution.replication_runner import ReplicationRunner
from zcsim.execution.run_length import RunLengthControl
from zcsim.execution.short_run import ShortRun
from zcsim.execution.simulation import Simulation, outcome
from zcsim.execution.warnings import simulation_warnings
from zcsim.inputs.errors import InputError, Place
from zcsim.inputs.warnings import WarningRecord
from zcsim.results.base import Part
from zcsim.results.points import Point
from zcsim.scenario.assumptions import Assumption, assumptions
from zcsim.scenario.draws import drawn
from zcsim.scenario.loading import Scenario
from zcsim.scenario.values import in_base_units
from zcsim.scenario.workloads import walk
from zcsim.statistics.stopping_rule import Aim


@dataclass(frozen=True)
class Task:
    """A point to simulate. Many tasks share one scenario, and each makes its own only while it needs it."""

    base: Scenario
    settings: Mapping[str, Any]
    """What names the point, as it would be written."""
    origin: str
    """What messages call the place of the settings."""
    aim: Aim = "both"
    adjustments: Mapping[str, Any] = field(default_factory=dict)
    """What the study itself changes after the settings, such as the length of the run."""
    has_looked: bool = False
    """Whether its fixed size comes from a run that chose its own, and so has already looked at the goals."""
    draw: Mapping[str, float] | None = None
    """In place of settings, what multiplies each uncertain input, by its path. A draw gets a short run."""

    def scenario(self) -> Scenario:
        if self.draw is not None:
            scenario = drawn(self.base, self.draw)
        else:
            scenario = self.base.changed({**self.settings, **self.adjustments}, self.origin)
        check_limits(scenario)
        return scenario

    def key(self, scenario: Scenario) -> str:
        """A fingerprint of everything in this task that its summary depends on, given its own scenario."""
        inputs = scenario.written.tree, scenario.digests, self.settings, self.aim, self.has_looked
        return hashlib.sha256(ascii((*inputs, self.draw)).encode()).hexdigest()

    def job(self, key: str) -> "Job":
        """What there is to simulate. `key` is what the task's key was when it was validated."""
        scenario = self.scenario()
        if self.key(scenario) != key:
            cause = "a file that the scenario reads was changed during the study"
            raise InputError(cause, "Run the command again.", Place(scenario.written.name))
        unadjusted = self.base.changed(self.settings, self.origin) if self.adjustments and self.settings else scenario
        settings = {path: in_base_units(unadjusted, path, given) for path, given in self.settings.items()}
        return Job(scenario, settings, self.aim, self.has_looked, self.draw)


class Summary(Part):
    """All that is kept of a task."""

    point: Point
    warnings: list[WarningRecord]
    assumptions: list[Assumption]
    digests: dict[str, str]
    unscaled_on: str | None
    """The machine, if the application's CPU times are taken to be the same there as on any other."""
    without_each: dict[str, list[float]]
    """For a paired task, each metric that has a sound interval, with each replication left out in turn."""
    seem_met: list[bool] = []
    """Whether each goal is met or, if that is too close to call, whether its figure meets it."""
    is_provisional: bool = False


@dataclass(frozen=True)
class Job:
    """A task with every file read, which can be simulated on any machine."""

    scenario: Scenario
    settings: dict[str, Any]
    """In base units."""
    aim: Aim
    has_looked: bool
    draw: Mapping[str, float] | None = None

    def simulate(self, runner: ReplicationRunner) -> Summary:
        scenario = self.scenario
        control = RunLengthControl if self.draw is None else ShortRun
        simulation = control(scenario, runner, self.aim, has_looked=self.has_looked).simulate()
        # The draw at the medians speaks for all the others.
        is_described = not self.draw
        return Summary(
            point=Point(**dict(outcome(scenario, simulation)), settings=self.settings),
            warnings=simulation_warnings(scenario, simulation) if is_described else [],
            assumptions=assumptions(scenario) if is_described else [],
            digests=scenario.digests,
            unscaled_on=_unscaled_on(scenario),
            without_each=_without_each(simulation) if self.aim == "difference" else {},
            seem_met=[goal in simulation.seem_met for goal in scenario.goals],
            is_provisional=simulation.is_provisional,
        )


def _without_each(simulation: Simulation) -> dict[str, list[float]]:
    return {
        name: each.without_each.tolist()
        for name, each in simulation.measures.items()
        if each.without_each is not None
        and math.isfinite(each.low + each.without_each.sum())
        and name not in simulation.distorted
    }


def _unscaled_on(scenario: Scenario) -> str | None:
    machine, workloads = scenario.spec.machine, scenario.spec.workloads.values()
    has_cpu = any(step.cpu or step.cpu_per_connection for each in workloads for _, step, _ in walk(each.steps, ""))
    return machine.profile if has_cpu and not (machine.cpu_measured_on or machine.cpu_scale) else None
