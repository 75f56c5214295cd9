"""What the replications of one scenario found, and that as a part of a result."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from zcsim.inputs.quantities import TIME
from zcsim.inputs.warnings import WarningRecord
from zcsim.results.run import Estimate, GoalResult, Outcome, Simulated
from zcsim.scenario.goals import Goal
from zcsim.scenario.loading import Scenario
from zcsim.statistics.intervals import Measure
from zcsim.statistics.metrics import measure, units
from zcsim.statistics.rare_work import ENOUGH_TIMES, Missed, Unseen
from zcsim.statistics.replication import Replication
from zcsim.statistics.steady_state import is_full_at_the_end, is_still_building
from zcsim.statistics.verdicts import Judge, Verdict, by_utilization, distorted_metrics, judge
from zcsim.system.tallies import Tally


@dataclass
class Simulation:
    """The replications of one scenario, and what they show."""

    replications: list[Replication]
    measures: dict[str, Measure]
    verdicts: dict[Goal, Verdict]
    overload: str = ""
    """Why there is no steady state, if there is none."""
    distorted: set[str] = field(default_factory=set)
    """The metrics whose intervals cannot be trusted, since the run was too short for some rare, heavy work."""
    warnings: list[WarningRecord] = field(default_factory=list)
    seem_met: set[Goal] = field(default_factory=set)
    """The goals that are met, and the close calls whose figure is on the right side of the limit."""
    is_provisional: bool = False
    """Whether a screening ended with its goals met, before it had seen enough slow transactions to be trusted."""


class Assessment:
    """One look at the replications of a system that is not overloaded."""

    def __init__(self, scenario: Scenario, replications: list[Replication], *, is_only_look: bool) -> None:
        self._scenario, self._replications = scenario, replications
        self.measures = measure(scenario, replications, is_steady=True)
        self.judge = Judge(scenario, replications, self.measures, is_only_look=is_only_look)

    def has_p99_intervals(self) -> bool:
        return all(
            np.isfinite(self.measures[f"workloads.{name}.latency.p99"].low) for name in self._scenario.spec.workloads
        )

    def withheld(self, unseen: Unseen) -> list[Goal]:
        """The goals that would be decided, but for the work that the run may have missed."""
        goals = self._scenario.goals if unseen.missed else ()
        return [goal for goal in goals if self.judge.verdict(goal, unseen) != self.judge.verdict(goal)]

    def concluded(self, unseen: Unseen, warnings: list[WarningRecord]) -> Simulation:
        """The run's answer if it ends here, with a warning for each verdict that is held back."""
        verdicts = {goal: self.judge.verdict(goal, unseen) for goal in self._scenario.goals}
        withheld, distorted = self.withheld(unseen), distorted_metrics(self.measures, unseen)
        warnings = [*warnings, *self._close_goals()]
        if withheld or distorted:
            warnings.insert(0, _rare_work_warning(unseen.worst(), self._replications, withheld))
        seem_met = {goal for goal in verdicts if self._seems_met(goal, verdicts[goal]) and goal not in withheld}
        is_building = is_still_building(self._replications)
        if is_building and is_full_at_the_end(self._scenario, self._replications):
            verdicts = {goal: "undecided" if each == "met" else each for goal, each in verdicts.items()}
            seem_met.clear()
            text = (
                "A backlog was still building at the end, behind a resource that is full. The throughput includes work "
                "that was only finished later, and a longer run would be worse, so no goal is called met."
            )
            warnings.append(WarningRecord("falling-behind", text))
        elif is_building:
            text = "A backlog was still building at the end, so a longer run may show worse latencies."
            warnings.append(WarningRecord("backlog-building", text))
        return Simulation(self._replications, self.measures, verdicts, "", distorted, warnings, seem_met)

    def _seems_met(self, goal: Goal, verdict: Verdict) -> bool:
        if verdict != "undecided":
            return verdict == "met"
        return goal.holds_at(self.judge.measure(goal).value) and not goal.metric.endswith(".latency.max")

    def _close_goals(self) -> Iterator[WarningRecord]:
        for goal in self._scenario.goals:
            if self.judge.verdict(goal) != judge(goal, self.judge.measure(goal)):
                text = (
                    f"'{goal.text}' is undecided, although its interval is just clear of the limit. A run that chooses "
                    "its own length checks its goals several times, so it asks for a wider margin."
                )
                yield WarningRecord("close-goal", text, goal.metric)


def _rare_work_warning(missed: Missed, replications: list[Replication], withheld: list[Goal]) -> WarningRecord:
    work, name = missed.work, missed.work.workload
    # The length at which half of this work's time is in pieces no longer.
    middle = int(np.searchsorted(np.cumsum(work.seconds * work.rates), work.load / 2))
    seconds, spacing = float(work.seconds[middle]), 1 / float(work.rates[middle:].sum())
    takes = f"{TIME.show(seconds)}{' or more' * (len(work.seconds) > 1)}"
    what = f"keeps {missed.resource.name} busy for {takes}" if missed.resource else f"takes {takes}"
    what = {
        "job": f"a transaction of '{name}' {what}",
        "burst": f"'{name}' has a burst",
        "overlap": f"several long transactions of '{name}' come together and hold up the others",
    }[work.form]
    size = f"{len(replications)} × {TIME.show(replications[0].window.duration_ns / 1e9)}"
    goals = " and ".join(f"'{goal.text}'" for goal in withheld)
    needed = max(ENOUGH_TIMES * spacing / len(replications), 10 * seconds * max(missed.reach, 1))
    text = (
        f"About once in {TIME.show(spacing)}, {what}. This run of {size} is too short to show the effect of "
        f"something so rare, so the true figures may be far worse{f', and {goals} cannot be decided' * bool(goals)}. "
        f"Set run.duration to {TIME.write(1.1 * needed, 2)} or more, with run.replications at {len(replications)}."
    )
    return WarningRecord("rare-work-unseen", text, f"workloads.{name}")


def outcome(scenario: Scenario, simulation: Simulation) -> Outcome:
    measures, replications = simulation.measures, simulation.replications
    return Outcome(
        status="overloaded" if simulation.overload else "ok",
        bottleneck=by_utilization({name: each.value for name, each in measures.items()})[0],
        metrics={name: Estimate.of(measures[name], unit) for name, unit in units(scenario).items()},
        goals=[
            GoalResult(goal=each.text, metric=each.metric, verdict=simulation.verdicts[each]) for each in scenario.goals
        ],
        simulated=Simulated(
            warmup=replications[0].window.warmup_ns / 1e9,
            duration=replications[0].window.duration_ns / 1e9,
            replications=len(replications),
            transactions=int(sum(each.sums[:, :, Tally.ARRIVED].sum() for each in replications)),
        ),
    )
