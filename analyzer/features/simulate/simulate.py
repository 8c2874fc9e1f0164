"""How often do bids, declares and reveals succeed? Plays many deals and counts."""

from collections.abc import Collection, Generator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from analyzer.analysis.batch_export import HANDS, RECORDS
from analyzer.analysis.simulation.plan import Plan
from analyzer.analysis.simulation.playing import Chunk, chunk_size, load_kernels, play_chunk
from analyzer.analysis.simulation.run import (
    Run,
    make_plan,
    run_of,
)
from analyzer.analysis.simulation.saved_runs import claimed
from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.bots.registry import DEFAULT_BOT, BotLike, jobs_for
from analyzer.common.arguments import checked_deals, checked_jobs
from analyzer.common.chunks import Progress, run_chunks
from analyzer.common.errors import BadInput, Interrupted
from analyzer.common.files.writing import PathLike
from analyzer.common.language import Phrase
from analyzer.features.simulate.checkpointing import Player, RunInProgress
from analyzer.features.simulate.dask_cluster import hired
from analyzer.features.simulate.resuming import starting_point

RESUME_WHERE = Phrase(
    "--resume needs --out DIR, the folder of the saved run",
    "--resume には、実行を保存したフォルダーを --out で指定してください",
)
ONE_CLUSTER = Phrase(
    "give a scheduler or an executor, not both", "scheduler と executor は同時に指定できません"
)


class RunInterrupted(Interrupted):
    @property
    def run(self) -> Run:
        return self.result


def simulate(
    deals: int | float | str | None = None,
    *,
    bot: BotLike | Sequence[BotLike] = DEFAULT_BOT,
    premiums: bool = True,
    trump: str | None = None,
    force: str | None = None,
    holder: BotLike | None = None,
    defenders: BotLike | None = None,
    record: PathLike | None = None,
    export_hands: PathLike | None = None,
    out: PathLike | None = None,
    resume: bool = False,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    executor: Executor | Any = None,
    progress: Progress | None = None,
) -> Run:
    """Plays `deals` deals (by default a million, or what the resumed run wanted) and counts the results.

    The arguments are the flags of `ninety-nine-sim simulate`. `executor` is a `concurrent.futures.Executor`
    or a Dask `Client`, and `progress(done, total)` is called as the deals finish. On Ctrl-C, the
    `KeyboardInterrupt` has what was finished as its `run`. A bot that is a function is called from this
    thread alone unless `jobs`, `scheduler` or `executor` says otherwise.
    """
    wanted = None if deals is None else checked_deals(deals)
    cluster = executor if scheduler is None else scheduler
    jobs = jobs_for(jobs, bot, holder, defenders) if cluster is None else checked_jobs(jobs)
    folder = None if out is None else Path(out)
    paths = {
        kind: Path(path) for kind, path in ((RECORDS, record), (HANDS, export_hands)) if path is not None
    }
    if resume and folder is None:
        raise BadInput(RESUME_WHERE())
    if scheduler is not None and executor is not None:
        raise BadInput(ONE_CLUSTER())
    with ExitStack() as stack:
        lineup = stack.enter_context(make_lineup(bot, holder, defenders))
        plan = make_plan(lineup, seed=seed, premiums=premiums, trump=trump, force=force)
        if folder:
            stack.enter_context(claimed(folder))
        start = starting_point(plan, wanted, folder, paths, resume=resume, own_seed=seed is not None)
        play: Player = partial(_play_here, start.plan, lineup, jobs, progress)
        if cluster is not None:
            workers = stack.enter_context(hired(cluster, jobs, (bot, holder, defenders), plan))
            play = partial(workers.play, start.plan, lineup, progress)
        running = RunInProgress(start, folder)
        try:
            running.complete(play, paths)
        except KeyboardInterrupt:
            raise RunInterrupted(run_of(running.state, interrupted=True)) from None
    return run_of(running.state)


def _play_here(
    plan: Plan,
    lineup: Lineup,
    jobs: int,
    progress: Progress | None,
    kinds: Collection[str],
    first: int,
    end: int,
) -> Generator[Chunk, None, None]:
    load_kernels(plan, lineup)
    work = partial(play_chunk, plan, lineup, kinds)
    return run_chunks(work, end, chunk_size(lineup, kinds), jobs=jobs, first=first, progress=progress)
