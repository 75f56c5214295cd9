"""The commonest commands leave the slow libraries alone."""

import subprocess
import sys

from kit import ROOT

SCRIPT = """
import sys
from zcsim.cli.app import app
slow = {"altair", "distributed", "numba", "pandas", "scipy.special", "scipy.stats"}
app(["--help"], standalone_mode=False)
after_help = sorted((slow | {"numpy", "pydantic"}) & sys.modules.keys())
app(["check", sys.argv[1]], standalone_mode=False)
app(["run", sys.argv[1]], standalone_mode=False)
print(after_help, sorted(slow & sys.modules.keys()))
"""


def test_help_check_and_run_import_no_slow_library():
    words = [sys.executable, "-c", SCRIPT, ROOT / "scenarios/web-tier.yaml"]
    assert subprocess.run(words, capture_output=True, check=True).stdout.splitlines()[-1] == b"[] []"
