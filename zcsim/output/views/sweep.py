"""What a sweep found."""

from dataclasses import replace

from zcsim.inputs.quantities import IFLS, three_figures
from zcsim.output.cells import varied
from zcsim.output.diagram import diagram
from zcsim.output.document import Cell, Chart, Command, Document, Headline, Section, TableChart, table
from zcsim.output.views.common import (
    as_typed,
    at_best,
    charted_metrics,
    command_for,
    point_verdict,
    pointer_to_risk,
    polling_commands,
    qualified,
    scenario_of,
    study_method,
    with_margin,
)
from zcsim.results.points import Point
from zcsim.results.run import loses_traffic, total
from zcsim.results.sweep import SweepResult
from zcsim.wording.figures import figure, plural
from zcsim.wording.findings import cpu_of_all_lpars, varies_polling
from zcsim.wording.names import headings, input_name, metric_name
from zcsim.wording.settings import settings_words, typeset, value_words

_MOST_ROWS = 100
_MOST_METRICS = 2
_POLLING_COLUMNS = {"polling:\nLinux": "cpu.polling_guest", "polling:\nCP": "cpu.polling_cp"}
_PROFILE_KEYS = ("machine", "profile", "type")


def view(result: SweepResult) -> Document:
    is_polling = varies_polling(result)
    metrics = charted_metrics(result, [result.tail_metric, "polling_overhead"] if is_polling else [result.tail_metric])
    tradeoff = [Chart("tradeoff", result)] if is_polling else []
    inputs = " and the ".join(map(input_name, result.units))
    return Document(
        label="Sweep",
        title=scenario_of(result)["name"],
        setup=f"The sweep tried {plural(len(result.points), 'setting')} of the {inputs}.",
        headline=qualified(_headline(result), result),
        sentences=[*_advice(result), *pointer_to_risk(result)],
        details=[*at_best(result, result.best, metrics), *_verdict_counts(result)],
        sections=[*_slower(result), *polling_commands(result), _points(result)],
        charts=[*tradeoff, *(Chart("sweep", result, metric) for metric in metrics)],
        diagrams=[diagram(scenario_of(result), {}, "Before the sweep changes it")],
        assumptions=result.assumptions,
        method=study_method(result, "Every setting was given the same random numbers, so that they compare fairly."),
        command=_command(result),
    )


def _headline(result: SweepResult) -> Headline:
    if result.best is None:
        if any(point.verdict == "met" for point in result.points):
            return Headline("No setting was found to meet the goals without losing traffic.", "missed")
        if any(point.verdict == "undecided" for point in result.points):
            return Headline("No setting could be shown to meet the goals, and some are undecided.", "undecided")
        if any(point.goals for point in result.points):
            return Headline("No setting was found to meet the goals.", "missed")
        return Headline("The scenario has no goals, so no setting is best.")
    best = result.points[result.best]
    values = [
        f"the {input_name(path)} is {typeset(value_words(best.settings[path], unit))}"
        for path, unit in result.units.items()
    ]
    cpu = figure(cpu_of_all_lpars(best, "total"))
    return Headline(f"The goals are met with the least CPU, {cpu}, when {' and '.join(values)}.", "met")


def _advice(result: SweepResult) -> list[str]:
    if result.best is None:
        return []
    best, today = result.points[result.best], result.today
    sentences = [f"That is {settings_words(result, best)}."]
    if not today:
        return sentences
    gain = total(today, "lpars", "cpu.total") - total(best, "lpars", "cpu.total")
    saves = f"saves {'only ' * (not result.worth_changing)}{IFLS.show(gain)}" if gain > 0 else "saves no CPU"
    if not result.worth_changing:
        return [*sentences, f"It is not worth changing: today's settings meet the goals too, and this {saves}."]
    if loses_traffic(today):
        return [*sentences, "Today's settings lose traffic."]
    if today.verdict != "met":
        return [*sentences, f"With today's settings, a goal is {today.verdict}."]
    return [*sentences, f"Compared with today's settings, it {saves if gain > 0 else 'needs less hardware'}."]


def _slower(result: SweepResult) -> list[Section]:
    if result.best is None or not (result.today and result.slower):
        return []
    sides = result.today, result.points[result.best]
    rows: list[list[Cell | str]] = [
        [*name.split(".")[1::2], *(with_margin(side, name) for side in sides)] for name in result.slower
    ]
    return [Section("What gets slower", [table(["workload", "latency", "today", "best setting"], rows, "llrr")])]


def _verdict_counts(result: SweepResult) -> list[str]:
    verdicts = [point.verdict for point in result.points if point.verdict]
    counts = [f"{word} at {verdicts.count(word):,}" for word in ("met", "missed", "undecided") if word in verdicts]
    return [f"The goals are {', '.join(counts)} of the {len(verdicts):,} settings."] if counts else []


def _points(result: SweepResult) -> Section:
    goals = [goal.metric for goal in result.points[0].goals]
    metrics = list(dict.fromkeys([result.tail_metric, *goals]))[: 1 if varies_polling(result) else _MOST_METRICS]
    cpu = (_POLLING_COLUMNS if varies_polling(result) else {}) | {"all CPU": "cpu.total"}
    rows = [[*_cells(result, point, metrics, cpu), _mark(result, index)] for index, point in enumerate(result.points)]
    header = [*headings(result.units), *headings(metrics), *cpu, "goals" if goals else "", ""]
    notes = []
    if varies_polling(result):
        notes.append(f"* No other setting has both a shorter {metric_name(result.tail_metric)} and less polling.")
    grid = table(header, rows, "r" * (len(header) - 2), charts=_table_charts(result, metrics, len(cpu)))
    shown = replace(grid, rows=[grid.rows[index] for index in _shown(result)])
    left_out = len(grid.rows) - len(shown.rows)
    more = [f"{left_out:,} more settings are in the CSV file and the workbook."] if left_out else []
    return Section("Settings tried (CPU in IFLs)", [shown, *notes, *more], whole=lambda: [grid, *notes])


def _table_charts(result: SweepResult, metrics: list[str], cpu_columns: int) -> list[TableChart]:
    """Only a sweep of one input has a column to go along the bottom."""
    if len(result.units) > 1:
        return []
    charts = [TableChart(f"The {metric_name(each)}", 0, [at], "lines") for at, each in enumerate(metrics, 1)]
    return [*charts, TableChart("The CPU in use", 0, range(1 + len(metrics), 1 + len(metrics) + cpu_columns), "lines")]


def _shown(result: SweepResult) -> list[int]:
    """Of a long sweep, the first points and those that stand out."""
    marked = [*(result.frontier[:_MOST_ROWS] if varies_polling(result) else ()), result.best or 0]
    return sorted({*range(min(len(result.points), _MOST_ROWS)), *marked})


def _cells(result: SweepResult, point: Point, metrics: list[str], cpu: dict[str, str]) -> list[Cell]:
    used = [total(point, "lpars", part) for part in cpu.values()]
    return [
        *(varied(value, result.units[path]) for path, value in point.settings.items()),
        *(with_margin(point, metric) for metric in metrics),
        *(Cell(three_figures(ifls), ifls, "IFL") for ifls in used),
        point_verdict(point),
    ]


def _mark(result: SweepResult, index: int) -> Cell:
    star = "*" if varies_polling(result) and index in result.frontier else ""
    return Cell(f"{star} best".strip(), emphasis="strong") if index == result.best else Cell(star)


def _command(result: SweepResult) -> Command:
    options = []
    for path, unit in result.units.items():
        values = dict.fromkeys(as_typed(point.settings[path], unit) for point in result.points)
        options += ["--vary", f"{path}={','.join(values)}"]
    if any(one.rpartition(".")[2] in _PROFILE_KEYS for path in result.units for one in path.split("+")):
        # The resolved scenario holds the figures of one profile, and they would win over any other.
        note = "Put the name of your own scenario file in it, with any --set and --seed that you gave."
        return Command(["sweep", "YOUR-SCENARIO.yaml", *options], note=note)
    return command_for(result, *options)
