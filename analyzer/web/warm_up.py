"""What a server does before its first job."""

from analyzer.bots.levels import LEVELS
from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.bots.systems.basic import basic_system
from analyzer.bots.systems.decisions import decide
from analyzer.engine.dealing import deal_batch
from analyzer.engine.precompile import precompile
from analyzer.game.batch import record_of
from analyzer.game.history import moments_of
from analyzer.ranking.warm_up import warm_up
from analyzer.web.jobs import Job
from analyzer.web.memory import exempt_from_collection, refuse_huge_pages

PRECOMPILED_SHARE = 0.7  # of the first start; the rest compiles the bots of the other levels


def warm_up_server(is_public: bool, job: Job[None]) -> None:
    precompile(lambda done, total: job.progress(done, round(total / PRECOMPILED_SHARE)))
    warm_up(LEVELS)
    if is_public:  # An owner would rather start sooner.
        _ask_basic_strategy()
    exempt_from_collection()
    refuse_huge_pages()


def _ask_basic_strategy() -> None:
    """A review compiles a kernel for each kind of mistake that it meets, which may be hours from now."""
    batch = deal_batch(0, 0, 1)
    make_lineup(DEFAULT_BOT).run(batch)
    for before, _ in moments_of(record_of(batch[0]), 0):
        decide(basic_system("en"), before.seen_by(0))
