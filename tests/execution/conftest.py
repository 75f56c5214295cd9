"""A real scheduler and workers, each a process on the loopback address, in a folder that holds no inputs."""

import json
import subprocess
import sys
import time

import pytest
from distributed import Client

from zcsim.execution.replication_runner import ReplicationRunner

# What `dask scheduler` and `dask worker` run, without their dashboards.
SCHEDULER = "Scheduler(scheduler_file='at', **LOOPBACK)"
WORKER = "Worker({address!r}, name={name!r}, nthreads=1, **LOOPBACK)"
SERVE = """
import asyncio, sys
sys.modules.update(pandas=None, bokeh=None)  # Dask would load them only to list their versions.
{preamble}
from distributed import Scheduler, Worker
LOOPBACK = dict(host='127.0.0.1', port=0, dashboard=False, dashboard_address='127.0.0.1:0')
async def serve():
    async with {server} as server:
        await server.finished()
asyncio.run(serve())
"""
NO_ZCSIM = "sys.modules['zcsim'] = None"


class LoopbackCluster:
    def __init__(self, folder):
        self._folder, self._processes = folder, {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for name in list(self._processes):
            self.end(name)

    def start_scheduler(self):
        self._start("scheduler", SCHEDULER, NO_ZCSIM)
        file = self._folder / "at"
        self.until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start_worker(self, name, preamble=""):
        self._start(name, WORKER.format(address=self.address, name=name), preamble)

    def start_worker_without_zcsim(self, name):
        self.start_worker(name, NO_ZCSIM)

    def end(self, name):
        """As a power cut would: with no word to anyone."""
        with self._processes.pop(name) as process:
            process.kill()

    def workers(self):
        return {each["name"]: address for address, each in self.client.scheduler_info()["workers"].items()}

    def wait_for(self, *names):
        self.until(lambda: set(self.workers()) == set(names))

    def executing(self):
        """By worker's name, how many tasks its threads are running."""
        return dict(self.client.run(lambda dask_worker: (dask_worker.name, len(dask_worker.active_keys))).values())

    def executed(self):
        """By worker's name, how many tasks it has finished."""
        return dict(self.client.run(lambda dask_worker: (dask_worker.name, dask_worker.state.executed_count)).values())

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def _start(self, name, server, preamble):
        words = [sys.executable, "-c", SERVE.format(server=server, preamble=preamble)]
        with (self._folder / f"{name}.log").open("w") as log:
            self._processes[name] = subprocess.Popen(words, cwd=self._folder, stdout=log, stderr=log)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Two workers, `a` and `b`. A test leaves it so."""
    # The workers are to find the engine compiled, not each compile it.
    ReplicationRunner()
    with LoopbackCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.start_scheduler()
        cluster.start_worker("a")
        cluster.start_worker("b")
        with Client(cluster.address, set_as_default=False) as cluster.client:
            cluster.wait_for("a", "b")
            yield cluster


@pytest.fixture
def empty_cluster(tmp_path_factory):
    with LoopbackCluster(tmp_path_factory.mktemp("empty")) as cluster:
        cluster.start_scheduler()
        yield cluster


@pytest.fixture(autouse=True)
def fresh_cache(tmp_path_factory, monkeypatch):
    """A function that forgets the finished points, so that they are simulated again. It returns their new folder."""

    def forget():
        monkeypatch.setenv("ZCSIM_CACHE", str(folder := tmp_path_factory.mktemp("cache")))
        return folder / "points"

    forget()
    return forget
