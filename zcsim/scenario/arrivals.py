"""The keys that say when transactions arrive."""

from typing import Annotated, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Discriminator, Field, Tag, model_validator

from zcsim.inputs.columns import DataFile
from zcsim.inputs.distributions import Time
from zcsim.inputs.fields import Factor, LoadedFile, PerSecond, Quantity, Seconds, Whole
from zcsim.inputs.quantities import TIME, YEAR
from zcsim.inputs.records import Record, error_at
from zcsim.inputs.traffic.options import ArrivalOptions, FileOptions

MOST_CLIENTS = 1_000_000

_OPENING_ARRIVALS = 100
_MOST_BURSTS_PER_ARRIVAL = 10_000

Period = Annotated[float, Quantity(TIME, least=1e-6, most=YEAR)]


class Bursts(Record):
    """Spells of a higher rate, of random length and spacing."""

    factor: Factor
    """Multiplies the rate during a burst."""
    length: Period
    """The mean length of a burst."""
    every: Period
    """The mean time from the start of one burst to the start of the next."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.length >= self.every:
            raise error_at(
                "every",
                "bursts would never pause",
                "Make 'every' longer than 'length': it runs from one burst's start to the next.",
            )
        return self


class RateStep(Record):
    """A row of a rate profile."""

    at: Seconds
    """When this rate begins."""
    rate: PerSecond
    """The rate from then on."""


Profile = Annotated[
    Annotated[Annotated[tuple[RateStep, ...], Field(min_length=1, fail_fast=True)], Tag("<list>")]
    | Annotated[LoadedFile, Tag("<file>")],
    Discriminator(lambda value: "<list>" if isinstance(value, list | tuple | dict) else "<file>"),
]


class Arrivals(ArrivalOptions):
    """When transactions arrive."""

    rate: PerSecond | None = None
    """Transactions arrive at this rate, whatever the latency."""
    pattern: Literal["poisson", "constant"] | None = None
    """With a rate or a profile: at random, which is the default, or evenly spaced."""
    bursts: Bursts | None = None
    """With a rate, which is then the rate between them."""
    clients: Annotated[int | None, Whole(1, MOST_CLIENTS)] = None
    """A closed loop: each client waits for its transaction before it sends the next."""
    think: Time | None = None
    """A client's pause between transactions. Default: 0."""
    profile: Profile | None = None
    """A rate that changes: a list of {at, rate}, or a file of rates or of counts for each period."""
    trace: LoadedFile | None = None
    """A log or a table with a row for each arrival, which is replayed."""
    per_guest: bool = False
    """Whether the figures are for each guest, not for the group."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        forms = {
            "rate": ("pattern", "bursts"),
            "clients": ("think",),
            "profile": ("pattern", "rate_column", *FileOptions.key_names()),
            "trace": ("tick", *FileOptions.key_names()),
        }
        self.check_one_form(forms, "{rate: 400/s} or {clients: 20}")
        if isinstance(self.profile, tuple) and (unused := self.given("where", "from", "to", "busiest")):
            raise error_at(unused[0], f"'{unused[0]}' picks from a file, and this profile is a list", "Remove it.")
        if self.trace and self.per_guest:
            raise error_at("per_guest", "a trace is replayed once, for the whole group", "Remove 'per_guest'.")
        if not (self.clients or self.trace) and self.schedule()[1].max() < 1e-6:
            raise error_at("", "at this rate nothing would arrive", "Raise it, or remove the workload.")
        if self.bursts and self.bursts.every * self.schedule()[1][0] * _MOST_BURSTS_PER_ARRIVAL < 1:
            raise error_at("bursts.every", "thousands of bursts would pass between two arrivals", "Check the units.")
        if isinstance(self.profile, tuple) and (is_early := np.diff(self.schedule()[0]) <= 0).any():
            raise error_at(f"profile.{is_early.argmax() + 1}.at", "this is not after the row before", "Sort the rows.")
        return self

    def schedule(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The times at which the rate changes, and the rates. The first also runs before its time.

        For a trace this is only its opening rate.
        """
        if isinstance(self.profile, tuple):
            return np.array([step.at for step in self.profile]), np.array([step.rate for step in self.profile])
        if self.profile:
            return self.profile.times_ns / 1e9, self.profile.values
        if self.trace:
            return np.zeros(1), np.array([_opening_rate(self.trace)])
        return np.zeros(1), np.array([self.rate or 0.0])

    def length(self, scale: float) -> float:
        """How long its profile or trace lasts, or 0. A profile's last rate lasts as long as the one before it."""
        if self.trace:
            return max(int(self.trace.times_ns[-1]) / scale + 1, self.trace.length_ns / scale) / 1e9
        if isinstance(self.profile, DataFile):
            return self.profile.length_ns / 1e9
        times, rates = self.schedule()
        return float(times[-1] + (times[-1] - times[-2] if len(times) > 1 and rates[-1] else 0))

    def mean_rate(self) -> float:
        if self.trace:
            return len(self.trace.times_ns) / self.length(1)
        times, rates = self.schedule()
        if len(times) > 1:
            return float(np.diff([0, *times[1:], self.length(1)]) @ rates / self.length(1))
        boost = (self.bursts.factor - 1) * self.bursts.length / self.bursts.every if self.bursts else 0
        return float(rates[0] * (1 + boost))


def _opening_rate(trace: DataFile) -> float:
    times_ns, first_ns = trace.times_ns, trace.times_ns[0]
    if times_ns[-1] == first_ns:
        return len(times_ns) / trace.length_ns * 1e9
    # A log to the second has many arrivals at its first time, so count whole ticks.
    until_ns = max(times_ns[:_OPENING_ARRIVALS][-1], times_ns[np.searchsorted(times_ns, first_ns + 1)])
    return float(np.searchsorted(times_ns, until_ns) / (until_ns - first_ns) * 1e9)
