"""Limits in time, and faults, on an application in this process, where they can be brought about."""

import threading
from pathlib import Path

import pytest

from zcsim import api
from zcsim.web import limits
from zcsim.web.access import Access
from zcsim.web.folders import Served
from zcsim.web.jobs import FAULT, STARTING
from zcsim.web.selection import pack
from zcsim.web.server import create_app
from zcsim.web.visitors import Visitors

LONG = {"yaml": pack("extends: web-tier.yaml\nrun: {duration: 1h}"), "view": "sweep"}


@pytest.fixture
def visitors(tmp_path):
    return Visitors(Served.of(None), tmp_path)


@pytest.fixture
def app(visitors):
    visitors.queues.ready.set()
    return create_app(visitors, Access.of("127.0.0.1"), 0)


def _end_unwatched(client, form):
    """Start a job, and look at it again only when its thread has ended."""
    before = set(threading.enumerate())
    status = client.post("/jobs", data=form).json
    for thread in set(threading.enumerate()) - before:
        if thread.name == "job":
            thread.join()
    return client.get(status["follow"]).json


@pytest.mark.parametrize(
    ("limit", "words"), [("ABANDONED_SECONDS", "no page was waiting"), ("STUDY_SECONDS", "this server's limit")]
)
def test_a_job_ends_when_it_is_abandoned_or_too_long(app, monkeypatch, limit, words):
    monkeypatch.setattr(limits, limit, 0.3)
    status = _end_unwatched(app.test_client(), LONG)
    assert (status["state"], words in status["message"]) == ("stopped", True)


def test_a_fault_shows_no_traceback(app, monkeypatch, caplog):
    def fail(*arguments, **keywords):
        raise RuntimeError("private detail")

    monkeypatch.setattr(api, "sweep", fail)
    assert _end_unwatched(app.test_client(), LONG)["message"] == FAULT
    monkeypatch.setattr(Served, "scenarios", fail)
    page = app.test_client().get("/")
    assert (page.status_code, FAULT in page.text, "private detail" in page.text) == (500, True, False)
    assert caplog.text.count("RuntimeError: private detail") == 2


def test_pages_say_that_the_engine_is_starting(app, visitors):
    visitors.queues.ready.clear()
    client = app.test_client()
    status = client.post("/jobs", data=LONG).json
    assert STARTING in client.get("/").text
    assert client.get(status["follow"]).json["message"] == STARTING
    client.post(status["stop"])


def test_a_full_server_forgets_only_idle_visitors(app, monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "MOST_VISITORS", 2)
    assert [app.test_client().get("/files").status_code for _ in range(3)] == [200, 200, 503]
    monkeypatch.setattr(limits, "IDLE_SECONDS_WHEN_FULL", 0)
    assert app.test_client().get("/files").status_code == 200
    assert len(list(tmp_path.iterdir())) == 2


def test_a_visitor_keeps_few_answers_and_they_push_out_no_study(visitors):
    visitors.queues.ready.set()
    visitor = visitors.get("someone")
    for number in range(9):
        visitor.start((str(number),), lambda job: None, is_study=number == 0)
    assert [int(job.key[0]) for job in visitor.jobs] == [0, *range(9 - limits.KEPT_JOBS, 9)]


def test_the_manual_states_the_limits():
    manual = (Path(__file__).parents[2] / "docs/web.md").read_text(encoding="utf-8")
    for words in (
        f"{limits.MOST_VISITORS} visitors",
        f"{limits.MOST_YAML_BYTES // 1000} kB",
        f"{limits.MOST_UPLOAD_BYTES // 10**6} MB at a time",
        f"{limits.MOST_FILES} files and {limits.MOST_KEPT_BYTES // 10**6} MB",
        f"{limits.MOST_EVENTS / 1e9:g} billion",
        f"{limits.MOST_WORKLOADS} workloads, {limits.MOST_VCPUS:,} vCPUs and {limits.MOST_REPLICATIONS} replications",
        f"{limits.ANSWER_SECONDS // 60} minutes for an answer, and {limits.STUDY_SECONDS // 60} for a study",
        f"{limits.MOST_HARDWARE:,} IFLs and cards",
        f"{limits.MOST_LINES:,} lines and {limits.MOST_UNPACKED_BYTES // 10**6} MB",
        f"{limits.MOST_BUCKETS} buckets",
        f"{limits.ABANDONED_SECONDS} seconds",
        f"{limits.IDLE_SECONDS // 3600} hours",
    ):
        assert words in manual
