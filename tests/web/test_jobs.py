import time
from threading import Event

import pytest

from analyzer.common.errors import BadInput, Interrupted
from analyzer.common.language import language, speaking
from analyzer.web import jobs as module
from analyzer.web.jobs import Cancelled, Jobs, Lane
from analyzer.web.refusals import Refusal

ENOUGH = 30  # seconds; no test waits this long unless it fails


@pytest.fixture
def jobs():
    jobs = Jobs(lambda job: None)
    yield jobs
    jobs.close()


def endless(job):
    for _ in range(ENOUGH * 200):
        job.progress(1, 2)
        time.sleep(0.005)
    return "never cancelled"


def test_one_key_is_one_job_in_the_language_of_its_request(jobs):
    runs = []
    with speaking("ja"):
        results = [jobs.result_of("key", lambda job: runs.append(1) or language()) for _ in range(2)]
    assert results == ["ja", "ja"] and runs == [1]


def test_a_job_stops_when_nobody_watches_and_starts_again_when_asked_for(jobs):
    job = jobs.request("key", endless)
    job.watch(0)
    assert job.wait(ENOUGH) and job.was_cancelled and job.result is None
    assert jobs.result_of("key", lambda job: "again") == "again"


def test_a_stopped_job_keeps_what_it_had_finished_and_stays_stopped(jobs):
    started = Event()

    def work(job):
        started.set()
        try:
            endless(job)
        except Cancelled:
            raise Interrupted("half") from None

    job = jobs.request("key", work)
    started.wait(ENOUGH)
    job.stop()
    assert jobs.result_of("key", lambda job: "again") == "half"
    jobs.forget(job.id)
    assert jobs.result_of("key", lambda job: "again") == "again"


def test_a_full_lane_refuses_more_and_holds_up_no_other(jobs):
    waiting = [jobs.request(number, endless, Lane.LONG) for number in range(Lane.LONG.value.most_jobs)]
    with pytest.raises(Refusal) as refused:
        jobs.request("one more", endless, Lane.LONG)
    assert refused.value.status == 429
    assert jobs.result_of("hint", lambda job: "quick") == "quick" and not any(
        job.has_ended for job in waiting
    )


def test_a_failure_is_not_remembered(jobs):
    def fail(job):
        raise BadInput("no")

    with pytest.raises(BadInput):
        jobs.result_of("key", fail)
    assert jobs.result_of("key", lambda job: "yes") == "yes"


def test_only_so_many_results_are_kept(jobs, monkeypatch):
    monkeypatch.setattr(module, "MOST_KEPT", 3)
    done = [(job := jobs.request(number, lambda job: 1), job.wait(ENOUGH))[0] for number in range(10)]
    assert [jobs.find(job.id) is not None for job in done] == [False] * 6 + [True] * 4


def test_pages_open_while_the_engine_compiles_and_their_jobs_wait(app, client):
    compiled = Event()
    object.__setattr__(app.state.site, "jobs", jobs := Jobs(lambda job: compiled.wait(ENOUGH)))
    job = jobs.request("key", lambda job: compiled.is_set())
    assert "Getting the engine ready" in client.get("/advice").text
    compiled.set()
    assert job.wait(ENOUGH) and job.result is True
    assert "Getting the engine ready" not in client.get("/advice").text


def test_a_page_follows_and_stops_its_job(app, client):
    job = app.state.site.jobs.request("key", endless)
    assert client.get(f"/jobs/{job.id}?revision=0").json()["changed"] is False
    client.post(f"/jobs/{job.id}/stop")
    assert job.wait(ENOUGH) and client.get(f"/jobs/{job.id}?revision=0").json()["changed"] is True
