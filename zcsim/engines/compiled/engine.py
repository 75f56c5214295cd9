"""Runs the compiled loop in slices."""

import subprocess
import threading
from collections.abc import Callable
from functools import partial
from typing import ClassVar, Self

from zcsim.engines.compiled import cache
from zcsim.engines.compiled.linker import Loop, link
from zcsim.engines.compiled.records import directory
from zcsim.engines.compiled.state import Stop
from zcsim.engines.compiled.worlds import Blueprint, with_more_room
from zcsim.system.tables import System
from zcsim.system.tallies import Tallies

_COMPILING = "Compiling the engine. This is done once, and usually takes under half a minute."
_NOT_KEPT = "The compiled engine could not be saved. Set NUMBA_CACHE_DIR to a folder that you may write to."


class CompiledEngine:
    slice_work = 500_000
    _loop: ClassVar[Loop | None] = None
    _loading = threading.Lock()

    def __init__(self, blueprint: Blueprint, tallies: Tallies, key: int) -> None:
        self._world = blueprint.new_world(tallies, key)
        self._directory, self.tallies = directory(self._world), self._world.tallies

    @classmethod
    def starter(cls, system: System) -> Callable[[Tallies, int], Self]:
        return partial(cls, Blueprint(system))

    @staticmethod
    def load(announce: Callable[[str], None]) -> Loop:
        """Load the event loop, or else announce the wait and compile it."""
        with CompiledEngine._loading:
            CompiledEngine._loop = CompiledEngine._loop or link(cache.machine_code(cache.paths()) or _compile(announce))
            return CompiledEngine._loop

    @staticmethod
    def compile_early() -> None:
        if not cache.machine_code(cache.paths()):
            compiler = cache.start_compiler(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            threading.Thread(target=compiler.wait, daemon=True).start()

    def advance(self, until_ns: int) -> bool:
        loop, work_limit = self.load(lambda _: None), int(self.tallies.meter[0].work) + self.slice_work
        while (stop := loop(self._directory.ctypes.data, until_ns, work_limit)) == Stop.NO_ROOM:
            self._world = with_more_room(self._world)
            self._directory = directory(self._world)
        return stop == Stop.ARRIVED

    @property
    def now_ns(self) -> int:
        return int(self._world.calendar[0].now_ns)


def _compile(announce: Callable[[str], None]) -> bytes:
    announce(_COMPILING)
    with cache.start_compiler(stdout=subprocess.PIPE, stderr=subprocess.PIPE) as compiler:
        try:
            output, complaint = compiler.communicate()
        finally:
            compiler.kill()
    if not (code := cache.verified(output)):
        raise RuntimeError(complaint.decode(errors="replace").strip().rpartition("\n")[2] or "the compiler stopped")
    if not cache.machine_code(cache.paths()):
        announce(_NOT_KEPT)
    return code
