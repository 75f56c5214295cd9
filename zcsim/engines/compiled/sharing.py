"""CP's part in sharing adapters: it moves requests from virtual queues to real ones, and replies back."""

from zcsim.engines.compiled.adapters import dequeue_from_adapter, emptiest, enqueue_on_adapter, show_to_guest
from zcsim.engines.compiled.clock import expect, now, tell
from zcsim.engines.compiled.containers import append, is_empty, pop_left
from zcsim.engines.compiled.scheduling import call_for_cp
from zcsim.engines.compiled.state import Lpar, World
from zcsim.system.kernel import NONE, inline_optional, kernel
from zcsim.system.requests import charge_cp_dequeue, charge_cp_enqueue, cp_receives, real_dq, real_nq


@kernel
def enqueue_virtually(world: World, index: int, job: int) -> None:
    lpar = world.lpars[index]
    cp_receives(world.tallies, index, now(world))
    append(world, lpar.unseen, job)
    expect(world, lpar.enqueuer)
    tell(world, lpar.enqueuer)


@kernel
def notice_requests(world: World, lpar: Lpar) -> None:
    while not is_empty(lpar.unseen):
        append(world, lpar.fifo, pop_left(world, lpar.unseen))


@kernel
def poll_for_requests(world: World, index: int) -> bool:
    lpar = world.lpars[index]
    notice_requests(world, lpar)
    forwarded = forward(world, index)
    charge_cp_enqueue(world.system, index, lpar)
    if lpar.queued_ns:
        call_for_cp(world, index)
    return forwarded


@kernel
def poll_for_replies(world: World, index: int) -> bool:
    lpar, replies = world.lpars[index], 0
    queues = world.queues[lpar.queues]
    while not is_empty(lpar.replies):
        job = pop_left(world, lpar.replies)
        dequeue_from_adapter(world, queues, job)
        real_dq(world.tallies, index, world.jobs[job], now(world))
        show_to_guest(world, job)
        replies += 1
    if not world.pollers[lpar.enqueuer].is_timer:
        forward(world, index)
    charge_cp_dequeue(world.system, world.tallies, index, lpar, replies + (queues.total > 0), now(world))
    if lpar.queued_ns:
        call_for_cp(world, index)
    return replies > 0


@kernel
@inline_optional
def forward(world: World, index: int) -> bool:
    lpar, forwarded = world.lpars[index], False
    queues = world.queues[lpar.queues]
    while not is_empty(lpar.fifo):
        queue = emptiest(world, queues)
        if queue == NONE:
            break
        job = pop_left(world, lpar.fifo)
        real_nq(world.tallies, index, world.jobs[job], now(world))
        enqueue_on_adapter(world, queues, queue, job)
        expect(world, lpar.dequeuer)
        forwarded = True
    return forwarded
