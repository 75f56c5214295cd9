"""What the server keeps for each browser, and for how long."""

import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING

from flask import abort

from zcsim.web import limits
from zcsim.web.folders import Served, Workspace
from zcsim.web.jobs import Job, Key, Queues

if TYPE_CHECKING:
    from zcsim.web.uploads import Upload

_MOST_REQUESTS = 4


class Visitor:
    def __init__(self, workspace: Workspace, queues: Queues) -> None:
        self.workspace, self.queues = workspace, queues
        self.uploads: dict[str, Upload] = {}
        self.jobs: list[Job] = []
        self.last_seen = time.monotonic()
        self._lock, self._requests = threading.Lock(), threading.Semaphore(_MOST_REQUESTS)

    @contextmanager
    def working(self) -> Iterator[None]:
        """Confined to their files, and one request at a time, so that nobody takes up all the server's threads."""
        if not self._requests.acquire(blocking=False):
            abort(429, "Your earlier requests are still being worked on. Try again in a moment.")
        try:
            with self._lock, self.workspace.confined():
                yield
        finally:
            self._requests.release()

    def job_for(self, key: Key) -> Job | None:
        """One that has given, or will give, the answer to this question."""
        return next((job for job in self.jobs if job.key == key and job.state in ("running", "done")), None)

    def start(self, key: Key, work: Callable[[Job], None], *, is_study: bool) -> Job:
        """The job for this question, new if need be. A visitor has one answer and one study under way at most."""
        job = self.job_for(key)
        others = [each for each in self.jobs if each is not job]
        for other in others:
            if other.is_study == is_study:
                other.stop("Stopped, since you started something else.")
        if job is None:
            job = Job(key, is_study=is_study)
            job.start(self.workspace.confined()(work), self.queues.ready)
        # Moving a slider must not push out a study that took minutes.
        alike = [each for each in others if each.is_study == is_study]
        self.jobs = [each for each in others if each not in alike[: 1 - limits.KEPT_JOBS]] + [job]
        return job


class Visitors:
    def __init__(self, served: Served, scratch: Path) -> None:
        self.served, self.queues, self._scratch = served, Queues(), scratch.resolve()
        self._by_key: dict[str, Visitor] = {}
        self._lock = threading.Lock()

    def get(self, key: str) -> Visitor:
        with self._lock:
            if key not in self._by_key:
                self._make_room()
                self._by_key[key] = Visitor(Workspace(self.served, Path(mkdtemp(dir=self._scratch))), self.queues)
            self._by_key[key].last_seen = time.monotonic()
            return self._by_key[key]

    def _make_room(self) -> None:
        for key, visitor in sorted(self._by_key.items(), key=lambda item: item[1].last_seen):
            is_full = len(self._by_key) >= limits.MOST_VISITORS
            if time.monotonic() - visitor.last_seen > (
                limits.IDLE_SECONDS_WHEN_FULL if is_full else limits.IDLE_SECONDS
            ):
                shutil.rmtree(self._by_key.pop(key).workspace.folder, ignore_errors=True)
        if len(self._by_key) >= limits.MOST_VISITORS:
            abort(503, f"This server has its limit of {limits.MOST_VISITORS} visitors. Try again in ten minutes.")
