"""The files that are named as inputs."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from zcsim.inputs.files import digest

File = str | os.PathLike[str]
Files = File | Sequence[File]


def each_file(files: Files) -> Sequence[File]:
    return [files] if isinstance(files, str | os.PathLike) else files


def digests_of(files: Iterable[File]) -> dict[str, str]:
    # A pipe cannot be read twice, and a measurement of this host has no file.
    return {str(file): digest(Path(file)) for file in files if Path(file).is_file()}
