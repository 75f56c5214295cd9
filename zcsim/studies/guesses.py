"""Warnings about a baseline that has not been finished, for the studies that say how sure they are."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from zcsim.inputs.documents import MOST_YAML_BYTES
from zcsim.inputs.errors import InputError
from zcsim.inputs.files import read_text
from zcsim.inputs.warnings import WarningRecord
from zcsim.results.baseline import GUESSED
from zcsim.scenario.loading import Scenario
from zcsim.scenario.workloads import walk

_NAMED = 4


def guess_warnings(scenario: Scenario) -> Iterator[WarningRecord]:
    if not (paths := _guessed_paths(scenario)):
        return
    named = ", ".join(paths[:_NAMED]) + (f" and {len(paths) - _NAMED} more" if len(paths) > _NAMED else "")
    text = (
        f"The scenario still has values marked {GUESSED}: {named}. They are taken as exact, so this answer looks surer "
        "than it is. Correct each one, and remove its mark."
    )
    yield WarningRecord("guessed-values", text, paths[0])
    steps = (step for each in scenario.spec.workloads.values() for _, step, _ in walk(each.steps, ""))
    if not any(step.cpu or step.cpu_per_connection for step in steps):
        text = (
            "The scenario has none of the application's own CPU time, so its IFLs have almost nothing to do and may be "
            "too few. Add it as a 'cpu' step."
        )
        yield WarningRecord("no-application-cpu", text, "workloads")


def _guessed_paths(scenario: Scenario) -> list[str]:
    """Those with no range whose line has the comment that `baseline` gives to a guess."""
    lines_of, ranged = cache(_guessed_lines), {path.lower() for path in scenario.spec.uncertain}
    return [
        path
        for path, place in scenario.written.places.items()
        if place.file in scenario.own_digests and place.line in lines_of(place.file) and path not in ranged
    ]


def _guessed_lines(file: str) -> set[int]:
    # The file may have gone since it was loaded.
    with suppress(InputError):
        lines = read_text(Path(file), MOST_YAML_BYTES).split("\n")
        return {number for number, line in enumerate(lines, 1) if f"# {GUESSED}:" in line}
    return set()
