"""The time and memory of large inputs, compared with those of usual ones."""

import tempfile
from pathlib import Path

import numpy as np
from measuring import WEB_TIER, command, main, report

REPLAY = """\
lpars: {prod: {ifls: 4}}
guests: {web: {count: 4}}
workloads:
  replay:
    arrivals: {trace: log.csv}
    steps: [{cpu: {dist: exponential, mean: 1ms}}]
run: {replications: 2}
"""


def compared(usual, large, most_gigabytes=None):
    yield report(f"CPU time, as a multiple of the {usual.cpu:.1f} s of the smaller", [large.cpu / usual.cpu])
    yield report(f"Memory, as a multiple of its {usual.peak_bytes / 1e9:.2f} GB", [large.peak_bytes / usual.peak_bytes])
    if most_gigabytes:
        yield report("Memory in GB", [large.peak_bytes / 1e9], most=most_gigabytes)


def trace():
    """A trace of 10 million rows, compared with one of a million"""
    with tempfile.TemporaryDirectory() as folder:
        costs = (command("run", _write_replay(Path(folder), rows)) for rows in (1_000_000, 10_000_000))
        yield from compared(*costs, most_gigabytes=1)


def _write_replay(folder, rows):
    """ISO dates, which are the slowest to read, at 1,000 a second."""
    random, now = np.random.default_rng(1), np.datetime64("2026-03-01T08:00:00", "us")
    with (folder / "log.csv").open("w") as file:
        file.write("timestamp,url\n")
        for _ in range(rows // 10_000):
            times = now + random.exponential(1000, 10_000).cumsum().astype("timedelta64[us]")
            file.write(",/index.html\n".join(np.datetime_as_string(times)) + ",/index.html\n")
            now = times[-1]
    (folder / "replay.yaml").write_text(REPLAY)
    return folder / "replay.yaml"


def points():
    """A sweep of 10,000 points saved as JSON and CSV, compared with one of 1,000"""
    # Memory depends on the number of points and of their metrics, not on their length, so these are short.
    words = ["sweep", WEB_TIER, "--set", "run={warmup: 10ms, duration: 200ms, replications: 2}"]
    words += ["-o", "sweep.json", "-o", "sweep.csv", "--vary", "guests.*.polling.interval=100us..5ms:100:log"]
    yield from compared(*(command(*words, "--vary", f"load=0.5..1.5:{n}") for n in (10, 100)), most_gigabytes=1)


if __name__ == "__main__":
    main(__doc__, trace, points)
