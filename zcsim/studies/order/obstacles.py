"""Why the goals are missed however much is bought."""

from collections import Counter
from collections.abc import Sequence

from zcsim.results.order import Cause
from zcsim.results.plan import loses_work
from zcsim.results.points import Point
from zcsim.results.run import GoalResult, loses_traffic
from zcsim.scenario.metrics import POLLING_STAGES, STAGES, is_for_sale, is_resource
from zcsim.studies.order.trials import Trial

_NEARLY_FULL = 0.7
_QUEUES = ("cpu_wait", "guest_queue", "adapter_queue")
_NOTABLE_SHARE = 0.25


def commonest_obstacle(trials: Sequence[Trial]) -> tuple[Cause, str]:
    """The cause and its subject, from the draws that miss on ample hardware."""
    return Counter(map(_obstacle, trials)).most_common(1)[0][0]


def fullest(trial: Trial) -> str:
    """The name of the highest utilization metric."""
    if trial.point:
        return trial.point.bottleneck
    return max(trial.loads, key=lambda name: (trial.loads[name].least, trial.loads[name].expected))


def _obstacle(trial: Trial) -> tuple[Cause, str]:
    point = trial.point
    if not point or point.status == "overloaded":
        return _full(fullest(trial))
    if loses_work(point) or (loses_traffic(point) and not _is_nearly_full(point)):
        return "lost", ""
    if point.verdict in ("met", None):
        return "largest", ""
    goal = next(goal for goal in point.goals if goal.verdict == point.verdict)
    if is_resource(goal.metric):
        return _full(goal.metric)
    if goal.verdict == "missed" and ".latency." in goal.metric and not loses_traffic(point):
        return _of_a_latency(point, goal)
    if _is_nearly_full(point):
        return _full(point.bottleneck)
    return "undecided" if goal.verdict == "undecided" else "work", goal.goal


def _of_a_latency(point: Point, goal: GoalResult) -> tuple[Cause, str]:
    """By where the slowest transactions spend their time, since the busiest resource may not be theirs."""
    path = goal.metric.partition(".latency.")[0]
    tail = {stage: point.estimates[f"{path}.tail.{stage}"].value or 0 for stage in STAGES}
    queued, polled = (sum(tail[stage] for stage in stages) for stages in (_QUEUES, POLLING_STAGES))
    is_full = not is_for_sale(point.bottleneck) or _is_nearly_full(point)
    if is_full and queued > max(polled, _NOTABLE_SHARE * sum(tail.values())):
        return _full(point.bottleneck)
    if polled > _NOTABLE_SHARE * sum(tail.values()):
        return "polling", max(POLLING_STAGES, key=lambda stage: tail[stage])
    return "work", goal.goal


def _is_nearly_full(point: Point) -> bool:
    return (point.estimates[point.bottleneck].value or 0) >= _NEARLY_FULL


def _full(metric: str) -> tuple[Cause, str]:
    return "largest" if is_for_sale(metric) else "full", metric
