import os
import sys
import time
from threading import Event, Thread

import pytest

from analyzer.common.chunks import run_chunks
from analyzer.common.errors import BadInput, Interrupted
from analyzer.common.language import language, speaking
from analyzer.web import job_pool, quotas
from analyzer.web.job_pool import JobPool, Jobs, Shared
from analyzer.web.jobs import Cancelled, Lane
from analyzer.web.refusals import Refusal
from analyzer.web.turns import Claim, Turns
from analyzer.web.visitors import OWNER, Visitor

ENOUGH = 30  # seconds; no test waits this long unless it fails


@pytest.fixture
def pool():
    pool = JobPool(lambda job: None, quotas.Quotas().job_time)
    yield pool
    pool.close()


@pytest.fixture
def jobs(pool):
    return Jobs(pool, OWNER)


def jobs_of(pool, name, network="club"):
    return Jobs(pool, Visitor(name, (name, network, "everyone")))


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


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives each thread a priority")
def test_pages_come_before_quick_jobs_and_those_before_long_ones(jobs):
    def niceness(job):
        return list(run_chunks(lambda *_: os.nice(0), 2, 1, jobs=2))  # as the job's own threads have it

    own = os.nice(0)
    for lane, more in ((Lane.QUICK, 5), (Lane.LONG, 12)):
        assert jobs.result_of(lane, niceness, lane) == [min(own + more, 19)] * 2
    assert os.nice(0) == own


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
    waiting = [jobs.request(number, endless, Lane.LONG) for number in range(Lane.LONG.value.most)]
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
    monkeypatch.setattr(job_pool, "MOST_KEPT", 3)
    done = [(job := jobs.request(number, lambda job: 1), job.wait(ENOUGH))[0] for number in range(10)]
    assert [jobs.find(job.id) is not None for job in done] == [False] * 6 + [True] * 4


def test_pages_open_while_the_engine_compiles_and_their_jobs_wait(app, client):
    compiled = Event()
    pool = JobPool(lambda job: compiled.wait(ENOUGH), app.state.site.quotas.job_time)
    object.__setattr__(app.state.site, "pool", pool)
    job = Jobs(pool, OWNER).request("key", lambda job: compiled.is_set())
    assert "Getting the engine ready" in client.get("/advice").text
    compiled.set()
    assert job.wait(ENOUGH) and job.result is True
    assert "Getting the engine ready" not in client.get("/advice").text


def test_a_page_follows_and_stops_its_job(app, client):
    job = Jobs(app.state.site.pool, OWNER).request("key", endless)
    assert client.get(f"/jobs/{job.id}?revision=0").json()["changed"] is False
    client.post(f"/jobs/{job.id}/stop")
    assert job.wait(ENOUGH) and client.get(f"/jobs/{job.id}?revision=0").json()["changed"] is True


def test_visitors_share_only_the_results_of_shared_keys(pool):
    ann, ben = jobs_of(pool, "ann"), jobs_of(pool, "ben")
    assert ann.result_of("key", lambda job: "ann") != ben.result_of("key", lambda job: "ben")
    assert ann.result_of(Shared("key"), lambda job: "once") == ben.result_of(Shared("key"), endless) == "once"
    assert ben.find(ann.request(Shared("key"), endless).id) is None


def test_a_question_that_many_ask_at_once_is_answered_once(pool):
    runs, go = [], Event()

    def work(job):
        runs.append(1)
        go.wait(ENOUGH)
        return "answer"

    asked = [jobs_of(pool, str(number)).request(Shared("key"), work) for number in range(20)]
    go.set()
    assert all(job.wait(ENOUGH) and job.result == "answer" for job in asked) and runs == [1]


def test_stopping_a_shared_job_leaves_nobody_else_with_half_an_answer(pool):
    started = Event()

    def half(job):
        started.set()
        try:
            endless(job)
        except Cancelled:
            raise Interrupted("half") from None

    first = jobs_of(pool, "ann").request(Shared("key"), half)
    started.wait(ENOUGH)
    second = jobs_of(pool, "ben").request(Shared("key"), lambda job: "whole")
    first.stop()
    assert first.wait(ENOUGH) and second.wait(ENOUGH) and (first.result, second.result) == ("half", "whole")


def test_a_visitor_who_fills_a_lane_neither_shuts_out_nor_holds_up_another(pool):
    greedy = jobs_of(pool, "greedy")
    hogs = [greedy.request(number, endless, Lane.LONG) for number in range(Lane.LONG.value.most_public[0])]
    for job in hogs:
        job.watch(ENOUGH)
    with pytest.raises(Refusal):
        greedy.request("one more", endless, Lane.LONG)
    assert jobs_of(pool, "ann").result_of("key", lambda job: "done", Lane.LONG) == "done"
    assert not any(job.has_ended for job in hogs)


def test_a_network_has_only_so_many_jobs_whatever_its_visitors(pool):
    for number in range(Lane.LONG.value.most_public[1]):
        jobs_of(pool, str(number)).request("key", endless, Lane.LONG)
    with pytest.raises(Refusal):
        jobs_of(pool, "one more").request("key", endless, Lane.LONG)
    assert jobs_of(pool, "ann", "elsewhere").result_of("key", lambda job: "done", Lane.LONG) == "done"


def test_turns_go_round_the_networks_and_then_their_visitors():
    turns, order, waiting = Turns(), [], []
    turns.take(first := Claim("club", "greedy", "0", Lane.DRAWING), lambda: None)

    def run(claim, is_waiting):
        turns.take(claim, is_waiting.set)
        order.append(claim.visitor)
        turns.give_back(claim)

    for claim in [
        Claim("club", "greedy", "1", Lane.DRAWING),
        Claim("club", "ann", "2", Lane.DRAWING),
        Claim("home", "ben", "3", Lane.DRAWING),
    ]:
        waiting.append(Thread(target=run, args=[claim, is_waiting := Event()]))
        waiting[-1].start()
        is_waiting.wait(ENOUGH)
    turns.give_back(first)
    for thread in waiting:
        thread.join(ENOUGH)
    assert order == ["ben", "ann", "greedy"]


def test_work_ends_when_its_visitors_time_is_used_up_but_known_answers_are_still_given(pool):
    ann, ben = jobs_of(pool, "ann"), jobs_of(pool, "ben")
    job = ann.request("key", endless)
    pool._quota.charge(ann.visitor, quotas.JOB_SECONDS[0] - 0.001)
    job.watch(ENOUGH)
    assert job.wait(ENOUGH) and job.error.status == 429
    with pytest.raises(Refusal, match="limit on calculation"):
        ann.request("another", endless)
    assert ben.result_of(Shared("key"), lambda job: "known") == ann.result_of(Shared("key"), endless)


def test_a_job_is_not_charged_for_a_busy_machine(pool, monkeypatch):
    monkeypatch.setattr(time, "process_time", lambda: 7.0)
    pool._quota.charge((ann := jobs_of(pool, "ann")).visitor, quotas.JOB_SECONDS[0] - 0.001)
    assert [ann.result_of(key, lambda job: time.sleep(0.01) or "done") for key in (1, 2)] == ["done"] * 2


def test_a_visitors_jobs_run_one_at_a_time_whatever_their_lanes(pool):
    running, most = [], []

    def work(job):
        running.append(1)
        time.sleep(0.05)
        most.append(len(running))
        return running.pop()

    asked = [jobs_of(pool, "greedy").request(lane, work, lane) for lane in Lane]
    assert all(job.wait(ENOUGH) for job in asked) and most == [1, 1, 1]
