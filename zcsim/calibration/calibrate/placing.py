"""Deciding whether each timing is of software, CPACF or an adapter. OpenSSL's output never says."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from zcsim.calibration.readers.operations import cpacf_can_do, is_public_key
from zcsim.calibration.readers.reading import BUSY_FROM, Reading, listing
from zcsim.inputs.warnings import WarningRecord
from zcsim.results.read import Measurement
from zcsim.scenario.workloads import Via

# In each text, {} stands for the operations.
_WAITED = WarningRecord(
    "waited",
    "Left out {}: the process mostly waited, so this is not CPU time. If it used a card, pass it as --adapter.",
)
_UNVERIFIED = WarningRecord(
    "unverified", "Left out {}: it may have run on CPACF or a card. Say where it ran, with --cpacf or --adapter."
)
_OVERLAPPED = WarningRecord("overlapped", "Left out {}: with -async_jobs, this is not the CPU time of an operation.")
_NOT_ON_CARD = WarningRecord("not-on-card", "Left out {}: this ran on the CPU, not on an adapter.")
_NOT_BY_CLOCK = WarningRecord(
    "not-by-clock", "Left out {}: this may be CPU time only. Run it with -elapsed, and include the command in the file."
)
_NOT_ON_CPACF = WarningRecord("not-on-cpacf", "Counted {} as software, since CPACF cannot do that.")
_ENGINE_FAILED = WarningRecord("engine-failed", "Counted {} as software, since the OpenSSL engine failed to load.")
_PRESUMED_CPACF = WarningRecord(
    "assumed-cpacf",
    "Assumed that {} ran on CPACF, which OpenSSL uses on IBM Z. If CPACF was turned off, pass the file as --software.",
)
_PRESUMED_SOFTWARE = WarningRecord(
    "assumed-software",
    "Assumed that {} ran in software. If it ran on CPACF or a card, pass the file as --cpacf or --adapter.",
)


class _Decision(NamedTuple):
    via: Via | None
    """None leaves the timing out."""
    warning: WarningRecord | None = None


def place(reading: Reading, stated: Via | None) -> Reading:
    """The reading with a place for each timing, without those that cannot be used, and with the reasons."""
    placed, reasons = [], defaultdict(list)
    for measurement in (each for each in reading.measurements if each.seconds):
        via, warning = _decide(measurement, reading, stated)
        if via:
            by_clock = measurement.elapsed_seconds if via == "adapter" else None
            placed.append(replace(measurement, via=via, seconds=by_clock or measurement.seconds))
        if warning:
            reasons[warning].append(measurement.operation)
    warnings = [replace(each, text=each.text.format(listing(operations))) for each, operations in reasons.items()]
    return replace(reading, measurements=tuple(placed), warnings=(*reading.warnings, *warnings))


def _decide(measurement: Measurement, reading: Reading, stated: Via | None) -> _Decision:
    if measurement.via:
        if stated in (None, measurement.via):
            return _Decision(measurement.via)
        text = f"The file itself says that {{}} is '{measurement.via}', so --{stated} was ignored for that."
        return _Decision(measurement.via, WarningRecord("option-ignored", text))
    if reading.tool == "csv":
        return _Decision(stated or "software", None if stated else _PRESUMED_SOFTWARE)
    if stated == "adapter":
        return _on_adapter(measurement)
    return _unusable(measurement, stated) or _on_cpu(measurement, reading, stated)


def _on_adapter(measurement: Measurement) -> _Decision:
    cpu, elapsed = measurement.cpu_seconds, measurement.elapsed_seconds
    was_busy = measurement.streams == 1 and cpu and elapsed and cpu >= BUSY_FROM * elapsed
    could_wait = is_public_key(measurement.operation) or measurement.doubt == "waited"
    if was_busy or not could_wait or measurement.doubt == "engine-failed":
        return _Decision(None, _NOT_ON_CARD)
    return _Decision("adapter") if elapsed else _Decision(None, _NOT_BY_CLOCK)


def _unusable(measurement: Measurement, stated: Via | None) -> _Decision | None:
    if measurement.doubt == "waited":
        return _Decision(None, _WAITED)
    if measurement.async_jobs > 1:
        return _Decision(None, _OVERLAPPED)
    if measurement.doubt == "unverified" and (
        not stated or (stated == "cpacf" and not cpacf_can_do(measurement.operation))
    ):
        return _Decision(None, _UNVERIFIED)
    return None


def _on_cpu(measurement: Measurement, reading: Reading, stated: Via | None) -> _Decision:
    operation = measurement.operation
    if stated == "cpacf" and measurement.doubt == "engine-failed":
        return _Decision("software", _ENGINE_FAILED)
    if stated == "cpacf" and not cpacf_can_do(operation):
        return _Decision("software", _NOT_ON_CPACF)
    if stated or all(host.architecture and not host.is_ibm_z for host in reading.hosts):
        return _Decision(stated or "software")
    if operation.startswith(("aes", "sha")) and any(host.is_ibm_z for host in reading.hosts):
        return _Decision("cpacf", _PRESUMED_CPACF)
    return _Decision("software", _PRESUMED_SOFTWARE)
