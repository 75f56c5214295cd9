"""Linux's AP driver: it submits a guest's requests and polls for their replies."""

from zcsim.engines.compiled.adapters import dequeue_from_adapter, emptiest, enqueue_on_adapter, is_working
from zcsim.engines.compiled.clock import expect, now, wake
from zcsim.engines.compiled.containers import append, is_empty, pop_left
from zcsim.engines.compiled.scheduling import find_a_spinner
from zcsim.engines.compiled.sharing import enqueue_virtually
from zcsim.engines.compiled.state import ApQueues, Guest, Kind, World
from zcsim.system.kernel import NONE, inline_optional, kernel
from zcsim.system.requests import charge_guest_poll, guest_dq, guest_nq
from zcsim.system.tables import OnSubmit
from zcsim.system.timers import reset_backoff


@kernel
def submit(world: World, index: int, job: int) -> None:
    guest = world.guests[index]
    if not is_working(world, queues_of(world, guest, job).pool):
        bounce(world, job)
        return
    on_submit, was_busy = world.system.pollings[world.pollers[index].polling].on_submit, guest.outstanding > 0
    append(world, queues_of(world, guest, job).fifo, job)
    _fill(world, guest, queues_of(world, guest, job))
    if on_submit == OnSubmit.ALWAYS or (on_submit == OnSubmit.BUSY and was_busy):
        poll_as_guest(world, index)
    expect(world, index)
    find_a_spinner(world, guest)


@kernel
def bounce(world: World, job: int) -> None:
    world.jobs[job].is_bounced = True
    wake(world, Kind.JOB, job)


@kernel
def queues_of(world: World, guest: Guest, job: int) -> ApQueues:
    return world.queues[guest.first_queues + world.jobs[job].access]


@kernel
def fill_slots(world: World, index: int) -> None:
    guest = world.guests[index]
    for access in range(guest.accesses):
        _fill(world, guest, world.queues[guest.first_queues + access])


@kernel
@inline_optional
def _fill(world: World, guest: Guest, queues: ApQueues) -> None:
    while not is_empty(queues.fifo):
        queue = emptiest(world, queues) if guest.is_dedicated else NONE
        if queue == NONE and (guest.is_dedicated or guest.outstanding >= world.system.groups[guest.group].queue_depth):
            return
        job = pop_left(world, queues.fifo)
        guest.outstanding += 1
        guest_nq(world.system, world.tallies, guest.group, guest, world.jobs[job], now(world))
        if queue == NONE:
            enqueue_virtually(world, guest.lpar, job)
        else:
            enqueue_on_adapter(world, queues, queue, job)


@kernel
@inline_optional
def poll_as_guest(world: World, index: int) -> bool:
    guest, replies = world.guests[index], 0
    while not is_empty(guest.replies):
        job = pop_left(world, guest.replies)
        guest.outstanding -= 1
        if guest.is_dedicated:
            dequeue_from_adapter(world, queues_of(world, guest, job), job)
        guest_dq(world.system, world.tallies, guest.group, world.jobs[job], now(world))
        wake(world, Kind.JOB, job)
        replies += 1
    if replies:
        fill_slots(world, index)
        reset_backoff(world.system.pollings[world.pollers[index].polling], world.pollers[index])
    charge_guest_poll(world.system, world.tallies, guest.group, guest, replies + (guest.outstanding > 0), now(world))
    return replies > 0
