"""Refusing a valid scenario whose simulation would mean nothing, fill the memory, or never end."""

from collections.abc import Iterator

from zcsim.inputs.distributions import mean_of
from zcsim.inputs.errors import InputError
from zcsim.inputs.quantities import YEAR
from zcsim.inputs.records import error_at
from zcsim.scenario.loading import Scenario
from zcsim.scenario.references import LEAST_BUCKETS
from zcsim.scenario.specification import Specification
from zcsim.statistics.rate_estimate import RateEstimate
from zcsim.system.flows import Flow
from zcsim.system.tallies import MOST_IN_FLIGHT

MOST_EVENTS = 1e13
MOST_EVENTS_EACH = 1e8

_CLOCK_TICK = 1e-9
LEAST_REPLICATIONS = 5


def check_limits(scenario: Scenario) -> None:
    """Judged from means, without simulating."""
    estimate, longest = RateEstimate(scenario), scenario.spec.fixed_duration or YEAR
    for name, flow in estimate.flows.items():
        for error in _errors(scenario.spec, name, flow, longest):
            raise scenario.written.locate(error)
    if (events := _events(scenario.spec, estimate)) > MOST_EVENTS:
        cause = f"this would take days or more: some {events:.0e} events, over the limit of {MOST_EVENTS:.0e}"
        raise scenario.written.locate(error_at("run", cause, "Check the units, or simulate less time."))


def _errors(spec: Specification, name: str, flow: Flow, longest: float) -> Iterator[InputError]:
    workload, steps = spec.workloads[name], f"workloads.{name}.steps"
    if not flow.is_open and flow.latency + mean_of(workload.arrivals.think or 0.0) < _CLOCK_TICK:
        cause = "this closed loop takes no time, so its clients would send without end"
        yield error_at(f"workloads.{name}.arrivals", cause, "Give a 'think' time, or a step that takes time.")
    # A backlog for a resource is an overload, and is reported as one. No hardware would shorten a wait.
    wait = min(sum(demand.wait for demand in flow.demands.values()), longest)
    if flow.is_open and flow.is_unbounded and flow.rate * wait > MOST_IN_FLIGHT:
        cause = f"these waits would put over the limit of {MOST_IN_FLIGHT:,} transactions in flight"
        yield error_at(steps, cause, "Check the units of the waits and the rate, or set max_connections.")
    if flow.work > MOST_EVENTS_EACH:
        cause = f"one transaction would take over the limit of {MOST_EVENTS_EACH:,.0f} polls and slices"
        yield error_at(steps, cause, "Check the units of its times, and of the poll intervals.")


def _events(spec: Specification, estimate: RateEstimate) -> float:
    """Those of the least run that the scenario asks for. What is left at `auto` has a budget of its own."""
    run = spec.run
    if not spec.is_transient and any(load.is_too_much for load in estimate.loads.values()):
        return 0  # An overload is simulated only briefly.
    seconds = (run.warmup or 0) + (spec.fixed_duration or LEAST_BUCKETS * (run.interval or 0))
    surges = sum(spec.surge_of(event) * estimate.flows[event.surge].work for event in spec.events if event.surge)
    return (estimate.work_rate * seconds + surges) * (run.replications or LEAST_REPLICATIONS)
