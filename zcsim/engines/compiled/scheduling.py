"""Who runs next: transactions on a guest's vCPUs, and vCPUs on an LPAR's processors."""

from zcsim.engines.compiled.clock import after, now, process, wake
from zcsim.engines.compiled.containers import append, drop_least, push, replace_least
from zcsim.engines.compiled.state import DispatchQueue, Guest, Kind, Vcpu, World
from zcsim.system.dispatching import abandon_work, charge, guest_wakes
from zcsim.system.kernel import NONE, inline_optional, kernel
from zcsim.system.prsm import idle_cores
from zcsim.system.tables import VcpuState
from zcsim.system.tallies import Tally, change_level
from zcsim.system.timers import Priority


@kernel
def run_burst(world: World, guest: Guest, job: int) -> None:
    vcpu = _spare_vcpu(world, guest)
    if vcpu == NONE:
        append(world, guest.run_queue, job)
        return
    guest.busy += 1
    take(world, guest, world.vcpus[vcpu], job)
    wake_vcpu(world, guest, vcpu)
    if vcpu == guest.spinner:
        interrupt_spinner(world, guest)
        guest.spinner = NONE
    find_a_spinner(world, guest)


@kernel
def take(world: World, guest: Guest, vcpu: Vcpu, job: int) -> None:
    vcpu.job, vcpu.turn_ns = job, world.dispatch_queues[guest.queue].slice_ns


@kernel
def has_work(guest: Guest, vcpu: Vcpu) -> bool:
    return vcpu.job != NONE or guest.queued_ns > 0 or wants_to_spin(guest)


@kernel
def use(world: World, guest: Guest, cpu_ns: int) -> None:
    group, lpar = world.system.groups[guest.group], world.system.lpars[guest.lpar]
    charge(group, lpar, guest, world.dispatch_queues[guest.queue], cpu_ns, now(world))


@kernel
def wants_to_spin(guest: Guest) -> bool:
    return guest.has_poll_thread != 0 and guest.outstanding > 0 and guest.spinner == NONE


@kernel
def find_a_spinner(world: World, guest: Guest) -> None:
    if wants_to_spin(guest):
        vcpu = _spare_vcpu(world, guest)
        if vcpu != NONE:
            wake_vcpu(world, guest, vcpu)


@kernel
def interrupt_spinner(world: World, guest: Guest) -> None:
    if guest.spinner != NONE:
        index = world.vcpus[guest.spinner].processor
        processor = world.processors[index]
        if processor.is_working:
            abandon_work(processor, now(world))
            processor.is_working, processor.event = False, NONE
            wake(world, Kind.PROCESSOR, index)


@kernel
def _spare_vcpu(world: World, guest: Guest) -> int:
    vcpus, best = world.system.groups[guest.group].vcpus, NONE
    if guest.busy < vcpus:
        for index in range(guest.first_vcpu, guest.first_vcpu + vcpus):
            vcpu = world.vcpus[index]
            if vcpu.job == NONE and (best == NONE or vcpu.state > world.vcpus[best].state):
                best = index
    return best


@kernel
def wake_vcpu(world: World, guest: Guest, vcpu: int) -> None:
    if world.vcpus[vcpu].state != VcpuState.ASLEEP:
        return
    queue = world.dispatch_queues[guest.queue]
    if not guest.awake:
        guest_wakes(world.system.groups[guest.group], guest, queue)
    guest.awake += 1
    enqueue(world, guest, vcpu)
    call_a_processor(world, queue)


@kernel
def enqueue(world: World, guest: Guest, vcpu: int) -> None:
    world.vcpus[vcpu].state = VcpuState.WAITING
    _push_waiting(world, guest, vcpu)
    change_level(world.tallies, Tally.STEAL, guest.group, now(world), 1)


@kernel
def _push_waiting(world: World, guest: Guest, vcpu: int) -> None:
    queue, calendar = world.dispatch_queues[guest.queue], world.calendar[0]
    calendar.serial += 1
    push(world.waiting, queue.first_waiting, queue.waiting, guest.weighted, calendar.serial, vcpu)
    queue.waiting += 1


@kernel
def take_next(world: World, queue: DispatchQueue) -> int:
    """NONE if the vCPU whose turn it is must wait for its guest's limit."""
    least = world.waiting[queue.first_waiting]
    guest = world.guests[world.vcpus[least.owner].guest]
    # A guest's usage grows while another of its vCPUs runs. It never falls, so correcting the top is enough.
    while least.key != guest.weighted:
        replace_least(world.waiting, queue.first_waiting, queue.waiting, guest.weighted, least.order, least.owner)
        guest = world.guests[world.vcpus[least.owner].guest]
    vcpu = least.owner
    queue.waiting -= 1
    if queue.waiting:
        drop_least(world.waiting, queue.first_waiting, queue.waiting + 1)
    if guest.limited_until_ns > now(world):
        after(world, guest.limited_until_ns - now(world), Priority.LIMIT, process(Kind.LIMIT, vcpu))
        return NONE
    world.vcpus[vcpu].state = VcpuState.DISPATCHED
    queue.last_dispatched_usage = guest.weighted
    change_level(world.tallies, Tally.STEAL, guest.group, now(world), -1)
    return vcpu


@kernel
@inline_optional
def leave_limit_list(world: World, vcpu: int) -> None:
    guest = world.guests[world.vcpus[vcpu].guest]
    _push_waiting(world, guest, vcpu)
    call_a_processor(world, world.dispatch_queues[guest.queue])


@kernel
def call_a_processor(world: World, queue: DispatchQueue) -> None:
    index = queue.idle
    if index != NONE:
        queue.idle = world.processors[index].next
        wake(world, Kind.PROCESSOR, index)
    elif queue.is_managed:
        call_prsm(world)


@kernel
def call_prsm(world: World) -> None:
    if not world.calendar[0].is_prsm_called:
        world.calendar[0].is_prsm_called = True
        wake(world, Kind.PRSM, 0)


@kernel
def call_for_cp(world: World, index: int) -> None:
    spec, lpar, queue = world.system.lpars[index], world.lpars[index], 2 * index
    if world.dispatch_queues[queue + 1].idle != NONE:
        lpar.turn = (lpar.turn + 1) % (spec.cps + spec.ifls)
        has_idle_ifl = (
            idle_cores(spec, world.prsm.partitions[index]) > 0
            if spec.is_managed
            else world.dispatch_queues[queue].idle != NONE
        )
        queue += lpar.turn < spec.cps or not has_idle_ifl
    call_a_processor(world, world.dispatch_queues[queue])
