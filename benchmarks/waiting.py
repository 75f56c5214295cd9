"""How long a user waits for a command, start-up included. These are parts of `speed.py`."""

import json
import tempfile
from functools import partial
from pathlib import Path

from measuring import WEB_TIER, command, in_turn, previous_release, report

P99 = "workloads.https.latency.p99"
ON_THE_BOUND = f"goals=[{P99} < 8.22ms]"
"""The web tier's p99 in a run of six million transactions."""

STUDIES = {
    "compare, with IFLs 99% busy": ["compare", "--with", "load=3.5"],
    "compare, with a goal on its bound": [
        "compare",
        "--set",
        ON_THE_BOUND,
        "--with",
        "guests.*.polling.interval=2ms",
    ],
    "plan the IFLs, with a goal on its bound": ["plan", "--set", ON_THE_BOUND, "--minimize", "lpars.prod.ifls=1..8"],
    "plan the load, up to a p99 of 15 ms": ["plan", "--set", f"goals=[{P99} < 15ms]", "--maximize", "load=1..10"],
    "... of 100 ms, with IFLs 97% busy": ["plan", "--set", f"goals=[{P99} < 100ms]", "--maximize", "load=1..10"],
}


def answer():
    """zcsim run of the web tier, by the clock, compared with the previous release"""
    running, release = partial(command, "run", WEB_TIER), {"PYTHONPATH": previous_release()}
    before, now = in_turn(partial(running, **release), running, times=15)
    yield report(f"Its {now.clock.median():.2f} s", now.clock / before.clock, most=0.6)
    before, now = in_turn(partial(_first_run, **release), _first_run, times=3)
    yield report(f"The {now.clock.median():.0f} s of the first, which compiles", now.clock / before.clock, most=0.5)


def _first_run(**environment):
    with tempfile.TemporaryDirectory() as cache:
        return command("run", WEB_TIER, NUMBA_CACHE_DIR=cache, **environment)


def groups():
    """1,000 guests in 100 groups, each with a workload, compared with 100 in 10"""
    with tempfile.TemporaryDirectory() as folder:
        files = [_write_system(Path(folder), count) for count in (10, 100)]
        usual, large = in_turn(*(partial(command, "run", file) for file in files), times=3)
    yield report(f"CPU time, as a multiple of {usual.cpu.median():.1f} s", large.cpu / usual.cpu, most=11)
    yield report("Peak memory in GB", large.peak_bytes / 1e9)


def _write_system(folder, groups):
    steps = [{"op": "rsa2048-sign"}, {"cpu": {"dist": "lognormal", "mean": "1ms", "cv": 1}}]
    workload = {"arrivals": {"rate": "200/s"}, "steps": steps}
    tree = {
        "machine": "z15",
        "adapters": {"cex": {"type": "cex7a", "count": groups // 5}},
        "lpars": {"prod": {"ifls": groups * 2 // 5}},
        "guests": {f"g{n}": {"count": 10} for n in range(groups)},
        "workloads": {f"w{n}": workload | {"guests": f"g{n}"} for n in range(groups)},
    }
    (folder / f"{groups}.yaml").write_text(json.dumps(tree))
    return folder / f"{groups}.yaml"


def studies():
    """Studies with a point at saturation or on a goal's bound, by the clock, compared with the previous release"""
    for title, (study, *words) in STUDIES.items():
        (before, old), (now, new) = (_study(study, words, **each) for each in ({"PYTHONPATH": previous_release()}, {}))
        yield report(f"{title}: {now.clock:.0f} s", [now.clock / before.clock], most=0.2)
        print(f"    Answer: {new}" + (f"; the previous release's: {old}" if old != new else ", as before"))


def _study(study, words, **environment):
    with tempfile.TemporaryDirectory() as folder:
        cost = command(study, WEB_TIER, *words, "-o", saved := Path(folder, "result.json"), **environment)
        result = json.loads(saved.read_text())
    if study == "plan":
        return cost, result["answer"]
    change = result["differences"][P99]
    finding = "higher" if change["low"] > 0 else "lower" if change["high"] < 0 else "unclear"
    return cost, [*(goal["verdict"] for side in "ab" for goal in result[side]["goals"]), finding]


PARTS = answer, groups, studies
