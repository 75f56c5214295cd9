"""The program: its commands, and how it ends."""

import atexit
import gc
import os
import sys
from typing import Annotated

import typer

from zcsim.cli import calibration, scenarios, studies, web
from zcsim.cli.streams import guard_streams
from zcsim.inputs.errors import InputError

BAD_INPUT = 2
INTERRUPTED = 130

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for module in (scenarios, studies, calibration, web):
    app.add_typer(module.commands)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"zcsim {version('zcsim')}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def _zcsim(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Predicts response times, the CPU spent on polling and the CPU saved, for crypto on IBM Z.

    New here? Try: zcsim init examples
    """


def main() -> None:
    # Imports and the compiler make many objects that last, and a tenth of their time would go on looking for garbage.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # zcsim's matrices are tiny, and the threads that NumPy would start for them spin on the cores that it needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    guard_streams()
    try:
        app(prog_name="zcsim")
    except InputError as error:
        from zcsim.cli.output import say

        say(f"Error: {error}")
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        _stop_now()
    except SystemExit as end:
        if end.code == INTERRUPTED:
            _stop_now()
        raise


def _stop_now() -> None:
    """Exit without waiting for the compiler's thread, which cannot be stopped."""
    print("Interrupted.", file=sys.stderr, flush=True)
    os._exit(INTERRUPTED)
