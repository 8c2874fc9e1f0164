"""What `simulate` prints."""

from functools import partial

from rich.console import RenderableType
from rich.text import Text

from analyzer.bots.expert_shift import find_expert_shift, rate_name
from analyzer.bots.names import RELEASED_WEIGHTS, parse_bot_name
from analyzer.bots.provenance import stamp_text
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.cli.screens.success_tables import success_tables
from analyzer.common.language import Phrase, _
from analyzer.common.numbers import chance
from analyzer.common.user_text import printable, shell_word
from analyzer.engine.policies.weights import FIRST_RELEASE, load_weights, weights_hash
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.rules import CLASSIC_RULES
from analyzer.study.simulation.plan import Plan
from analyzer.study.simulation.pooling import pool
from analyzer.study.simulation.run import Run
from analyzer.study.simulation.wording import UNFINISHED, WHOSE, game_text, table_text, whose_rates

TITLE = Phrase("Ninety-Nine: {count:,} deal, {rules}", "Ninety-Nine: {count:,} deals, {rules}")
AMONG_EXPERTS = Phrase("Among experts: declares {declares}, reveals {reveals}.")
AMONG_EXPERTS_ANY_TRUMP = Phrase("Among experts, over all trumps: declares {declares}, reveals {reveals}.")
NOT_MEASURED = Phrase(
    "No rates among experts are stored with these weights.\n"
    "To measure them, run this in the project's source folder:"
)
MEASURE_COMMAND = "  python scripts/expert_table.py --weights {weights}"


def run_blocks(run: Run, *, detail: bool = False) -> list[RenderableType]:
    """Return the heading, the tables and the notes, in the order in which they are printed."""
    plan = run.plan
    if not run.deals:
        return [_("No deal was finished.")]
    may_call = plan.rules.premiums and not plan.force
    return [
        Text(TITLE(count=run.deals, rules=game_text(plan)), "bold"),
        stamp_text(table_text(plan), plan.seed, plan.weights, plan.version),
        *([] if run.complete else [Text(UNFINISHED(), "bold")]),
        "",
        *success_tables(
            partial(pool, run.tallies.attempts),
            plan.bots,
            hopeless=run.tallies.hopeless_count,
            premiums=may_call,
            detail=detail,
        ),
        *_about_the_players(plan),
    ]


def _about_the_players(plan: Plan) -> list[str]:
    """Say whose rates these are, and what they become among experts if that is known for these weights."""
    bot = plan.bots[0]
    name = parse_bot_name(bot) if bot.partition(":")[0] == DEFAULT_BOT else None
    is_own_table = len(set(plan.bots)) == 1 and not (plan.holder or plan.defenders or plan.force)
    if not (name and name.settings.keys() <= {"weights"} and is_own_table and plan.rules == CLASSIC_RULES):
        return [whose_rates(plan)]
    whose = WHOSE(bots=printable(bot))
    if shift := find_expert_shift(plan.weights, bot):
        declares, reveals = (chance(shift.rates[rate_name(call)].expert_rate) for call in (DECLARE, REVEAL))
        among_experts = AMONG_EXPERTS if plan.trump is None else AMONG_EXPERTS_ANY_TRUMP
        return [whose, among_experts(declares=declares, reveals=reveals)]
    # Plain `learned` in a run that an earlier release saved meant the weights of that release.
    saved_with = RELEASED_WEIGHTS if plan.weights == weights_hash(load_weights(FIRST_RELEASE)) else "FILE"
    weights = printable(shell_word(name.settings.get("weights", saved_with)))
    return [whose, NOT_MEASURED(), MEASURE_COMMAND.format(weights=weights)]
