"""Making a world for a replication, and giving it more room."""

from collections.abc import Iterable
from typing import Any, cast, get_args

import numpy as np
from numpy.typing import NDArray

from zcsim.engines.compiled import state
from zcsim.engines.compiled.clock import process
from zcsim.engines.compiled.records import Rows, blank, pack, zeros
from zcsim.engines.compiled.state import EVENTS_PER_PROCESS, Kind, World
from zcsim.system import prsm
from zcsim.system.arrivals import Source, source_key
from zcsim.system.dispatching import slice_work_ns
from zcsim.system.kernel import NONE
from zcsim.system.tables import Mode, System
from zcsim.system.tallies import Meter, Tallies
from zcsim.system.timers import Priority, timer_key

_FIRST_JOBS = 64

# Rows are built a column at a time, and the shared functions that make keys work on columns as they do on numbers.
_Column = Any


class Blueprint:
    """What the replications of a system share. Laying it out holds Python's lock, so that is done only once."""

    def __init__(self, system: System) -> None:
        packed: Any = System(*map(_packed, System.__annotations__.values(), system))
        self._system, self._parts = packed, _parts(packed)
        pollers, guests = self._parts["pollers"], self._parts["guests"]
        self._poller_salts = packed.pollings.salt[pollers.polling]
        self._poller_members: _Column = np.pad(_members(packed.groups.guests), (0, len(pollers) - len(guests)))

    def new_world(self, tallies: Tallies, key: int) -> World:
        parts = {name: rows.copy() for name, rows in self._parts.items()}
        parts["prsm"] = prsm.Prsm(*map(parts.pop, prsm.Prsm._fields))
        parts["sources"].key = source_key(key, self._system.streams.salt)
        parts["pollers"].key = timer_key(key, self._poller_salts, self._poller_members)
        tallies.meter[0].key = key
        tallies = tallies._replace(meter=pack(Meter, [tallies.meter[0]]))
        return _started(with_more_room(World(self._system, tallies, jobs=_clients(self._system.workloads), **parts)))


def _parts(system: Any) -> dict[str, Any]:
    guests = _guests(system)
    queues = _ap_queues(system, guests)
    dispatch_queues, processors = _processors(system, guests)
    adapters = _rows_of(state.Adapter, "pool", system.pools.adapters)
    adapters.first_engine = _firsts(system.pools.engines[adapters.pool])
    return {
        "calendar": blank(state.Calendar, 1, events=1),
        "soon": blank(state.Entry, 1 + state.SOON, key=np.iinfo(np.int64).max),
        "events": blank(state.Entry, 1, key=np.iinfo(np.int64).max),
        "ready": np.zeros(0, np.int64),
        "sources": blank(Source, len(system.streams)),
        "guests": guests,
        "vcpus": _rows_of(state.Vcpu, "guest", system.groups.vcpus[guests.group]),
        "lpars": _lpars(system, guests, queues),
        "dispatch_queues": dispatch_queues,
        "waiting": blank(state.Entry, system.groups.vcpus[guests.group].sum()),
        "processors": processors,
        "shared": blank(prsm.SharedCores, 1),
        "partitions": blank(prsm.Partition, len(system.lpars)),
        "cores": _rows_of(prsm.Core, "lpar", system.lpars.ifls),
        "pollers": _pollers(system, guests),
        "queues": queues,
        "held": np.zeros(queues.adapters.sum(), np.int64),
        "working": np.array(system.pools.adapters),
        "adapters": adapters,
        "engines": _rows_of(state.AdapterEngine, "adapter", system.pools.engines[adapters.pool]),
    }


def _packed(annotation: Any, table: Any) -> Any:
    return table if isinstance(table, np.ndarray) else pack(get_args(annotation)[0], table)


def with_more_room(world: World) -> World:
    """The same world with free jobs, and room for the events that they may set. Nothing may be ready."""
    calendar, jobs = world.calendar[0], world.jobs
    if calendar.free_job == NONE:
        free = np.arange(len(jobs), len(jobs) + max(len(jobs) // 2, _FIRST_JOBS))
        calendar.free_job = int(free[0])
        jobs = _joined(jobs, blank(state.Job, len(free), next=np.append(free[1:], NONE)))
    processes = sum(map(len, (jobs, world.sources, world.processors, world.pollers, world.engines))) + 1
    ready = np.zeros(1 << processes.bit_length(), np.int64)
    events = zeros(
        state.Entry, 2 * calendar.events + state.SOON + (EVENTS_PER_PROCESS + 1) * len(ready) + len(world.vcpus)
    )
    events[: calendar.events] = cast(Rows, world.events)[: calendar.events]
    return world._replace(jobs=jobs, ready=ready, events=events)


def _joined(rows: Any, more: Rows) -> Rows:
    return np.concatenate([rows, more], dtype=more.dtype).view(np.recarray)


def _started(world: World) -> World:
    """Wake every process that has a first thing to do, in the order in which the reference engine creates them."""
    workloads = cast(Rows, world.system.workloads)
    starters = [_processes(Kind.ENGINE, range(len(world.engines)))]
    for index, first_client in enumerate(_firsts(workloads.clients)):
        clients = range(first_client, first_client + workloads.clients[index])
        starters.append(_processes(Kind.JOB, clients) if clients else _processes(Kind.SOURCE, [index]))
    starters += [_processes(Kind.SOURCE, range(len(workloads), len(world.sources))), _processes(Kind.OUTAGE, [0])]
    ready = np.concatenate(starters)
    world.ready[: len(ready)] = ready
    world.calendar[0].ready_tail = len(ready)
    return world


def _processes(kind: Kind, rows: Iterable[int]) -> _Column:
    return process(kind, cast(_Column, np.fromiter(rows, np.int64)))


def _owners(counts: _Column) -> NDArray[np.int64]:
    """For counts of 2 and 3: 0, 0, 1, 1, 1."""
    return np.repeat(np.arange(len(counts)), counts)


def _firsts(counts: _Column) -> _Column:
    """For counts of 2 and 3: 0, 2."""
    return np.cumsum(counts) - counts


def _members(counts: _Column) -> _Column:
    """For counts of 2 and 3: 0, 1, 0, 1, 2."""
    return np.arange(counts.sum()) - np.repeat(_firsts(counts), counts)


def _rows_of(kind: type, owner: str, counts: _Column) -> Rows:
    return blank(kind, counts.sum(), **{owner: _owners(counts)})


def _clients(workloads: Rows) -> Rows:
    jobs = _rows_of(state.Job, "workload", workloads.clients)
    jobs.client = _members(workloads.clients)
    return jobs


def _guests(system: Any) -> Rows:
    guests = _rows_of(state.Guest, "group", system.groups.guests)
    groups = system.groups[guests.group]
    guests.lpar, guests.first_vcpu = groups.lpar, _firsts(groups.vcpus)
    guests.queue, guests.first_queues = 2 * groups.lpar + groups.is_on_cps, _firsts(groups.accesses)
    guests.weight, guests.accesses, guests.is_dedicated = groups.weight, groups.accesses, groups.is_dedicated
    guests.has_poll_thread = system.pollings.mode[groups.polling] == Mode.THREAD
    return guests


def _lpars(system: Any, guests: Rows, queues: Rows) -> Rows:
    """Their pollers and their real queues come after those of the guests."""
    count = len(system.lpars)
    own = len(guests) + np.arange(count)
    return blank(state.Lpar, count, enqueuer=own, dequeuer=own + count, queues=len(queues) - count + np.arange(count))


def _processors(system: Any, guests: Rows) -> tuple[Rows, Rows]:
    """The dispatch queues, and their processors. Those that PR/SM does not start are on their queue's idle stack."""
    queues = blank(state.DispatchQueue, 2 * len(system.lpars))
    lpars = system.lpars[np.arange(len(queues)) // 2]
    queues.is_of_cps = is_of_cps = np.arange(len(queues)) % 2
    counts: _Column = np.where(is_of_cps, lpars.cps, lpars.ifls * lpars.threads)
    speeds = np.where(is_of_cps, lpars.cps_speed, 1)
    queues.is_managed = lpars.is_managed * (1 - is_of_cps)
    queues.has_absolute = lpars.has_absolute_shares
    queues.slice_ns = list(map(slice_work_ns, lpars, speeds))
    queues.first_waiting = _firsts(np.bincount(guests.queue, system.groups.vcpus[guests.group], len(queues)))
    queues.first_processor = _firsts(counts)
    queues.idle = np.where(queues.is_managed | (counts == 0), NONE, queues.first_processor + counts - 1)
    processors, members = _rows_of(state.Processor, "queue", counts), _members(counts)
    own = processors.queue
    processors.lpar, processors.speed = own // 2, speeds[own]
    processors.core = np.where(queues.is_managed[own], lpars.first_core[own] + members // lpars.threads[own], NONE)
    processors.next = np.where(members, np.arange(len(processors)) - 1, NONE)
    return queues, processors


def _pollers(system: Any, guests: Rows) -> Rows:
    lpars = np.arange(len(system.lpars))
    counts = [len(guests), len(lpars), len(lpars)]
    polling = np.r_[system.groups.polling[guests.group], system.lpars.enqueue_polling, system.lpars.dequeue_polling]
    return blank(
        state.Poller,
        sum(counts),
        polling=polling,
        priority=np.repeat([Priority.GUEST_POLL, Priority.CP_ENQUEUE, Priority.CP_DEQUEUE], counts),
        owner=np.r_[np.arange(len(guests)), lpars, lpars],
        is_timer=np.isin(system.pollings.mode[polling], [Mode.TIMER, Mode.THREAD]),
    )


def _ap_queues(system: Any, guests: Rows) -> Rows:
    """Only real queues count the requests on each adapter."""
    groups = system.groups[np.repeat(guests.group, guests.accesses)]
    pool = np.r_[system.accesses.pool[groups.first_access + _members(guests.accesses)], system.lpars.pool]
    # NONE indexes the 0 at the end.
    adapters = np.append(system.pools.adapters, 0)[pool] * np.r_[groups.is_dedicated, np.ones(len(system.lpars), int)]
    return blank(state.ApQueues, len(pool), pool=pool, adapters=adapters, first_held=_firsts(adapters))
