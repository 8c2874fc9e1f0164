"""How often do bids, declares and reveals succeed? Plays many deals and counts."""

from collections.abc import Collection, Generator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.bots.registry import DEFAULT_BOT, BotLike, jobs_for
from analyzer.common.arguments import checked_deals, checked_jobs
from analyzer.common.chunks import Progress, run_chunks
from analyzer.common.errors import BadInput, Interrupted
from analyzer.common.files.writing import PathLike
from analyzer.common.language import _
from analyzer.game.batch_export import HANDS, RECORDS
from analyzer.game.rules_reading import RulesLike, checked_rules
from analyzer.game.scoring import most_points
from analyzer.study.simulation.checkpointing import ChunkSource, RunInProgress
from analyzer.study.simulation.dask_cluster import open_workers
from analyzer.study.simulation.plan import Plan
from analyzer.study.simulation.playing import Chunk, chunk_size, load_kernels, play_chunk
from analyzer.study.simulation.resuming import starting_point
from analyzer.study.simulation.run import Run, make_plan, run_of
from analyzer.study.simulation.saved_runs import locked_folder


class RunInterrupted(Interrupted):
    @property
    def run(self) -> Run:
        return self.result


def simulate(
    deals: int | float | str | None = None,
    *,
    bot: BotLike | Sequence[BotLike] = DEFAULT_BOT,
    rules: RulesLike = None,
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
    """Play many deals, and count the results by trump, seat, bid and premium.

    Args:
        deals: How many, also as text such as "1e6". By default a million, or what a resumed run wanted.
        bot: A bot's name or a function, for all seats; or three of them, by seat.
        rules: "classic", "revised", the path of a rules file, or a dict with such a file's keys.
        premiums: False plays the beginners' game, with no declares or reveals.
        trump: "S", "H", "D", "C" or "NT", to deal only that trump.
        force: "declare" or "reveal". One seat a deal, in rotation, must make that call.
        holder: The bot that plays the holder's cards once a premium is held.
        defenders: The bot that then plays the other two seats.
        record: A file for every deal's record, one a line.
        export_hands: A CSV file with one row a hand.
        out: A folder in which the run is saved as it goes.
        resume: Whether to continue the run in `out`.
        seed: Fixes the deals. By default one is drawn.
        jobs: How many threads. By default all cores, or one if a bot is a function.
        scheduler: The address of a Dask scheduler to run on.
        executor: A `concurrent.futures.Executor` or a Dask `Client` to run on.
        progress: Called with the deals done and the total, as deals finish.

    Returns:
        The counts, as a `Run`.

    Raises:
        BadInput: An argument is wrong. Nothing was played or overwritten.
        Failure: A disk, a cluster or an outside program failed.
        KeyboardInterrupt: On Ctrl-C. Its `run` holds the deals that were finished.
    """
    agreed = checked_rules(rules, premiums)
    wanted = None if deals is None else checked_deals(deals, most_points(agreed.scoring))
    cluster = executor if scheduler is None else scheduler
    jobs = jobs_for(jobs, bot, holder, defenders) if cluster is None else checked_jobs(jobs)
    folder = None if out is None else Path(out)
    paths = {
        kind: Path(path) for kind, path in ((RECORDS, record), (HANDS, export_hands)) if path is not None
    }
    if resume and folder is None:
        raise BadInput(_("--resume needs --out DIR, the folder of the saved run"))
    if scheduler is not None and executor is not None:
        raise BadInput(_("give a scheduler or an executor, not both"))
    with ExitStack() as stack:
        lineup = stack.enter_context(make_lineup(bot, holder, defenders))
        plan = make_plan(lineup, seed=seed, rules=agreed, trump=trump, force=force)
        if folder:
            stack.enter_context(locked_folder(folder))
        start = starting_point(plan, wanted, folder, paths, resume=resume, seed_given=seed is not None)
        if start.plan != start.plan.with_engine_of(plan):
            return run_of(start)
        play: ChunkSource = partial(_play_here, start.plan, lineup, jobs, progress)
        if cluster is not None:
            workers = stack.enter_context(open_workers(cluster, jobs, (bot, holder, defenders), plan))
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
