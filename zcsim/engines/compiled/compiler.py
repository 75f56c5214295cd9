"""Compiling the event loop and its kernels to machine code, with Numba. This runs as a process of its own.

It saves the code at the first of the paths in its arguments that it can, and writes it to standard output.
"""

import gc
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numba import types
from numba.core import compiler, typed_passes, untyped_passes
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import lower_builtin

from zcsim.engines.compiled.cache import machine_code, with_checksum
from zcsim.engines.compiled.linker import SYMBOL
from zcsim.engines.compiled.loop import run_slice
from zcsim.engines.compiled.pointers import Tables, teach_pointers
from zcsim.engines.compiled.state import World
from zcsim.system.draws import KEY_MASK, wrapping_product
from zcsim.system.kernel import INLINE_OPTIONAL, KERNELS
from zcsim.system.tallies import bit_length


@global_compiler_lock  # type: ignore[untyped-decorator]
def compile_loop(loop: Callable[[Any, int, int], int], tables: type) -> bytes:
    """The kernels go into one module, which is optimized once. `njit` would optimize each again in every caller."""
    teach_pointers()
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = target.codegen().create_library(SYMBOL)
    library.enable_object_caching()

    @cache
    def compiled(kernel: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
        flags.forceinline, flags.error_model = kernel not in INLINE_OPTIONAL, "numpy"
        return compiler.compile_extra(typing, target, kernel, arguments, None, flags, {}, library, _Pipeline)

    def teach(called: Callable[..., Any], kernel: Callable[..., Any]) -> None:
        class Template(AbstractTemplate):  # type: ignore[misc]
            key = called

            def generic(self, arguments: tuple[Any, ...], keywords: Any) -> Any:
                return compiled(kernel, tuple(map(_plain, arguments))).signature

        def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return context.call_internal(builder, compiled(kernel, signature.args).fndesc, signature, arguments)

        infer_global(called, types.Function(Template))
        lower_builtin(called, types.VarArg(types.Any))(call)

    for kernel in KERNELS:
        teach(kernel, kernel)
    teach(wrapping_product, _unsigned_product)
    teach(bit_length, _bit_length)
    name = compiled(loop, (Tables(tables), types.int64, types.int64)).fndesc.llvm_func_name
    for each in library.get_defined_functions():
        if each.name == name:
            each.name = SYMBOL
        else:
            each.linkage = "internal"
    library.finalize()
    return bytes(library.serialize_using_object_code()[2][0])


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    """Numba's passes, without those for closures, literals, arrays and freeing memory, which kernels do not use."""

    def define_pipelines(self) -> list[Any]:
        passes = PassManager(SYMBOL)
        for each in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.NativeLowering,
            typed_passes.NoPythonBackend,
        ):
            passes.add_pass(each, each.__name__)
        passes.finalize()
        return [passes]


def _plain(kind: Any) -> Any:
    """So that a kernel is compiled once, whatever constants it is called with."""
    return kind.dtype if isinstance(kind, types.IntEnumMember) else types.unliteral(kind)


def _unsigned_product(left: Any, right: Any) -> Any:
    return np.int64(np.uint64(left) * np.uint64(right)) & KEY_MASK


def _bit_length(number: int) -> Any:
    return 64 - leading_zeros(number)


def _find_or_compile(paths: list[Path]) -> bytes:
    """The lock makes a second process wait for the first one's code."""
    with ExitStack() as held:
        for path in paths:
            # Some network drives have no locks.
            with suppress(OSError, NotImplementedError):
                held.enter_context(FileLock(path.with_suffix(".lock")))
                break
        saved = with_checksum(machine_code(paths) or compile_loop(run_slice, World))
        with suppress(OSError):
            path.write_bytes(saved)
        return saved


def main() -> None:
    # Numba makes millions of objects that last, and this process is soon over.
    gc.disable()
    try:
        sys.stdout.buffer.write(_find_or_compile([Path(each) for each in sys.argv[1:]]))
    except Exception as error:
        sys.exit(str(error).strip().partition("\n")[0])
    # Python would collect them as it ends all the same, while a user waits.
    gc.freeze()


if __name__ == "__main__":
    main()
