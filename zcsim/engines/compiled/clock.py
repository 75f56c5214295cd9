"""The two things that a process can wait for: an event, and another process."""

from zcsim.engines.compiled.containers import comes_before, copy, drop_least, insert, push
from zcsim.engines.compiled.state import SOON, Entry, Kind, PollerIs, World
from zcsim.system.kernel import NONE, inline_optional, kernel

KIND_BITS = 4
_SERIAL_BITS = 56


@kernel
def now(world: World) -> int:
    return world.calendar[0].now_ns


@kernel
def process(kind: int, row: int) -> int:
    return (row << KIND_BITS) + kind


@kernel
def after(world: World, delay_ns: int, priority: int, owner: int) -> int:
    """Schedule an event for a process, and return its order, which no other event has."""
    calendar = world.calendar[0]
    world.tallies.meter[0].work += 1
    calendar.serial += 1
    due_ns, order = calendar.now_ns + delay_ns, priority * (1 << _SERIAL_BITS) + calendar.serial
    # Most events are due soon, and a short sorted list takes and gives those more cheaply than the heap.
    if calendar.soon == SOON:
        _move_to_heap(world)
    if comes_before(world.events[0], due_ns, order):
        _push_event(world, due_ns, order, owner)
    else:
        insert(world.soon, calendar.soon, due_ns, order, owner)
        calendar.soon += 1
    return order


@kernel
@inline_optional
def _push_event(world: World, due_ns: int, order: int, owner: int) -> None:
    push(world.events, 0, world.calendar[0].events, due_ns, order, owner)
    world.calendar[0].events += 1


@kernel
@inline_optional
def _move_to_heap(world: World) -> None:
    for row in range(SOON, 0, -1):
        _push_event(world, world.soon[row].key, world.soon[row].order, world.soon[row].owner)
    world.calendar[0].soon = 0


@kernel
def next_event(world: World) -> Entry:
    if not world.calendar[0].soon:
        _take_from_heap(world)
    return world.soon[world.calendar[0].soon]


@kernel
@inline_optional
def _take_from_heap(world: World) -> None:
    calendar = world.calendar[0]
    calendar.soon = min(calendar.events - 1, SOON // 2)
    for row in range(calendar.soon, 0, -1):
        copy(world.soon[row], world.events[0])
        drop_least(world.events, 0, calendar.events)
        calendar.events -= 1


@kernel
def take_event(world: World) -> tuple[int, int]:
    """Move the clock on to the next event, and return its owner and its order."""
    calendar = world.calendar[0]
    event = world.soon[calendar.soon]
    calendar.soon -= 1
    calendar.now_ns = event.key
    return event.owner, event.order


@kernel
def settle(world: World, processor: int) -> None:
    """Resume a processor once nobody is left to wake. This is an event of the first priority, kept apart for speed."""
    calendar = world.calendar[0]
    world.tallies.meter[0].work += 1
    world.processors[processor].next = NONE
    if calendar.first_settling == NONE:
        calendar.first_settling = processor
    else:
        world.processors[calendar.last_settling].next = processor
    calendar.last_settling = processor


@kernel
def take_settling(world: World) -> int:
    processor = world.calendar[0].first_settling
    world.calendar[0].first_settling = world.processors[processor].next
    return process(Kind.PROCESSOR, processor)


@kernel
def take_woken(world: World) -> int:
    world.calendar[0].ready_head += 1
    return int(world.ready[(world.calendar[0].ready_head - 1) & (len(world.ready) - 1)])


@kernel
def wake(world: World, kind: Kind, row: int) -> None:
    calendar = world.calendar[0]
    world.ready[calendar.ready_tail & (len(world.ready) - 1)] = process(kind, row)
    calendar.ready_tail += 1


@kernel
def signal(world: World, poller: int, waiting_as: PollerIs) -> bool:
    """Wake a poller if it is in this state, into the state that follows, and say whether it was."""
    if world.pollers[poller].state != waiting_as:
        return False
    world.pollers[poller].state += 1
    wake(world, Kind.POLLER, poller)
    return True


@kernel
def expect(world: World, poller: int) -> None:
    if world.pollers[poller].is_timer:
        signal(world, poller, PollerIs.IDLE)


@kernel
def tell(world: World, poller: int) -> None:
    if not world.pollers[poller].is_timer:
        signal(world, poller, PollerIs.IDLE)
