"""The scenario that was made from monitors, and how well it matches them."""

from collections.abc import Iterator
from typing import Any

from zcsim.output.diagram import diagram
from zcsim.output.document import Chart, Command, Document, Headline, Section, table
from zcsim.output.views.common import SCENARIO_FILE, checks_table
from zcsim.results.agreement import Agreement
from zcsim.results.baseline import OBSERVED, BaselineResult, Setting
from zcsim.wording.figures import plural
from zcsim.wording.settings import setting

_BASES = {
    "measured": "From the monitors",
    "fitted": "Fitted to match what was measured",
    "guessed": "Guessed: please check these",
}


def view(result: BaselineResult) -> Document:
    base = ["--base", result.base] if result.base else []
    base += [word for file in result.observed for word in (OBSERVED, file)]
    note = "Add any --from, --to, --set, --seed and --observed METRIC=VALUE that you gave."
    return Document(
        label="Baseline",
        title=f"The monitored system, {result.period}" if result.period else "The monitored system",
        headline=_headline(result),
        sentences=list(_sentences(result)),
        answer_last=True,
        sections=list(_sections(result)),
        charts=[Chart("predictions", result)],
        diagrams=[diagram(result.scenario, {})] if result.scenario else [],
        method=[] if result.seed is None else [f"Seed {result.seed}."],
        command=Command(["baseline", *result.files, *base, "-o", SCENARIO_FILE], note=note),
    )


def _predictions(result: BaselineResult) -> list[Agreement]:
    """A result that was saved without `evidence` has only its roles to go by."""
    return [each for each in result.cases if (each.evidence or each.role) in ("prediction", "predicted")]


def _headline(result: BaselineResult) -> Headline:
    predictions = _predictions(result)
    if result.cards_full:
        return Headline("The cards were full, so the demand may be higher than the scenario's load.", "missed")
    if any(each.case == OBSERVED and not each.ok for each in result.cases):
        return Headline("No fit explains the observed figures.", "missed")
    if misses := sum(not each.ok for each in predictions):
        return Headline(f"The model misses {misses} of {plural(len(predictions), 'prediction')}.", "missed")
    if not all(each.ok for each in result.cases):
        return Headline("The scenario does not reproduce the figures that it was made from.", "missed")
    if predictions:
        return Headline(
            f"The model predicts {plural(len(predictions), 'measured figure')} within the error allowed.", "met"
        )
    return Headline("Nothing here tests the model: no measured figure was left to predict.", "undecided")


def _sentences(result: BaselineResult) -> Iterator[str]:
    if result.is_peak_hour:
        yield (
            f"The scenario has the load of the peak hour, {result.period}. "
            "'zcsim baseline' picks another period with --from and --to."
        )
    if others := len(result.cases) - len(_predictions(result)):
        yield f"{plural(others, 'figure')} went into the scenario or follow from its inputs, and cannot test the model."
    if guesses := sum(each.basis == "guessed" for each in result.settings):
        yield f"{plural(guesses, 'value')} had to be guessed, and should be checked before the scenario is used."


def _sections(result: BaselineResult) -> Iterator[Section]:
    for basis, title in _BASES.items():
        if rows := [[each.path, _value(each), each.reason] for each in result.settings if each.basis == basis]:
            yield Section(title, [table(["path", "value", "reason"], rows, hides_headings=True)])
    if result.cases:
        note = "Only a prediction tests the model. The other figures went into the scenario, or follow from its inputs."
        yield Section("Simulated compared with measured", [checks_table(result.cases, "measured"), note])


def _value(each: Setting) -> str:
    if not each.path.endswith(".steps"):
        return setting(each.value)
    return "\n".join(line for step in each.value for line in _step(step))


def _step(step: dict[str, Any]) -> list[str]:
    choices = step.get("one_of", [step])
    if not all(choice.keys() <= {"op", "weight"} for choice in choices):
        return [setting(step)]
    total = sum(choice.get("weight", 1) for choice in choices)
    return [f"{choice['op']} {choice.get('weight', 1) / total:.1%}" for choice in choices]
