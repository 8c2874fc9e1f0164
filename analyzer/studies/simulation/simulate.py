"""How often do bids, declares and reveals succeed? Plays many deals and counts."""

from collections.abc import Collection, Generator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyzer.files.writing import PathLike
from analyzer.game.match import CLASSIC
from analyzer.game.names import PREMIUM_CODES, trump_code
from analyzer.game.notation.parsing import parse_trump
from analyzer.running.bots import DEFAULT_BOT, BotLike, jobs_for
from analyzer.running.chunks import Progress, run_chunks
from analyzer.running.deal_lines import HANDS, RECORDS
from analyzer.running.lineup import Lineup, make_lineup
from analyzer.running.settings import checked_deals, checked_jobs, checked_seed
from analyzer.running.simulation.cluster import hired
from analyzer.running.simulation.ledger import Ledger, Player
from analyzer.running.simulation.plan import Plan
from analyzer.running.simulation.playing import CODE, Chunk, chunk_size, load_kernels, play_chunk
from analyzer.running.simulation.resuming import starting_point
from analyzer.running.simulation.saved_runs import Checkpoint, claimed, load_checkpoint
from analyzer.running.tallies import Tallies
from analyzer.studies.simulation.pooling import ROW_FIELDS, rows_of
from analyzer.text.errors import BadInput, Interrupted
from analyzer.text.phrases import Phrase
from analyzer.text.typed import quoted
from analyzer.text.version import VERSION

if TYPE_CHECKING:
    import pandas as pd

NOT_A_FORCE = Phrase(
    "force is declare or reveal, not {value}", "force は declare か reveal です（指定された値: {value}）"
)
NOT_A_SWITCH = Phrase(
    "premiums is True or False, not {value}", "premiums は True か False です（指定された値: {value}）"
)
NEEDS_PREMIUMS = Phrase(
    "{flag} cannot go with --no-premiums, where nobody declares or reveals",
    "{flag} は、デクレアもリビールもない --no-premiums とは一緒に使えません",
)
RESUME_WHERE = Phrase(
    "--resume needs --out DIR, the folder of the saved run",
    "--resume には、実行を保存したフォルダーを --out で指定してください",
)
ONE_CLUSTER = Phrase(
    "give a scheduler or an executor, not both", "scheduler と executor は同時に指定できません"
)


@dataclass(frozen=True)
class Run:
    """What a simulation found in its first `deals` deals."""

    plan: Plan
    deals: int
    complete: bool
    tallies: Tallies = field(repr=False)

    @property
    def seed(self) -> int:
        return self.plan.seed

    @property
    def rows(self) -> list[dict[str, Any]]:
        """One for each combination of trump, seat, bid and premiums that occurred."""
        return rows_of(self.tallies)

    def frame(self) -> "pd.DataFrame":
        """The rows as a DataFrame."""
        import pandas as pd

        return pd.DataFrame(self.rows, columns=list(ROW_FIELDS))

    def to_json(self) -> dict[str, Any]:
        """What `--format json` prints."""
        plan = self.plan
        return {
            "version": plan.version,
            "weights": plan.weights,
            "seed": plan.seed,
            "deals": self.deals,
            "complete": self.complete,
            "rules": plan.rules,
            "premiums": plan.premiums,
            "trump": plan.trump,
            "bots": list(plan.bots),
            "holder": plan.holder,
            "defenders": plan.defenders,
            "force": plan.force,
            "rows": self.rows,
        }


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
        ledger = Ledger(start, folder)
        try:
            ledger.complete(play, paths)
        except KeyboardInterrupt:
            raise RunInterrupted(_run_of(ledger.state, interrupted=True)) from None
    return _run_of(ledger.state)


def open_run(place: PathLike) -> Run:
    """A saved run, from its folder, without playing a deal."""
    return _run_of(load_checkpoint(Path(place)))


def make_plan(
    lineup: Lineup,
    *,
    seed: int | None,
    premiums: bool = True,
    trump: str | None = None,
    force: str | None = None,
) -> Plan:
    if premiums not in (True, False):
        raise BadInput(NOT_A_SWITCH(value=quoted(premiums)))
    if force is not None and force not in PREMIUM_CODES[1:]:
        raise BadInput(NOT_A_FORCE(value=quoted(force)))
    for flag, value in (("--force", force), ("--holder", lineup.holder), ("--defenders", lineup.defenders)):
        if value and not premiums:
            raise BadInput(NEEDS_PREMIUMS(flag=flag))
    return Plan(
        version=VERSION,
        code=CODE,
        weights=lineup.weights,
        seed=checked_seed(seed),
        rules=CLASSIC,
        premiums=bool(premiums),
        trump=None if trump is None else trump_code(parse_trump(str(trump))),
        bots=tuple(lineup.names),
        holder=lineup.holder.name if lineup.holder else None,
        defenders=lineup.defenders.name if lineup.defenders else None,
        force=force,
    )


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


def _run_of(state: Checkpoint, *, interrupted: bool = False) -> Run:
    return Run(state.plan, state.deals, state.deals >= state.wanted and not interrupted, state.tallies)
