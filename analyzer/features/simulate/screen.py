"""What `simulate` prints."""

from functools import partial

from rich.console import RenderableType
from rich.text import Text

from analyzer.analysis.simulation.pooling import pool
from analyzer.analysis.simulation.run import Run
from analyzer.common.language import Phrase
from analyzer.output.provenance import stamp_text
from analyzer.output.run_wording import UNFINISHED, rules_text, table_text, whose_rates
from analyzer.output.success_tables import success_tables

TITLE = Phrase("Ninety-Nine: {deals:,} deals, {rules}", "ナインティナイン: {deals:,} ラウンド、{rules}")
NO_DEALS = Phrase("No deal was finished.", "終わったラウンドはありません。")


def run_blocks(run: Run, *, detail: bool = False) -> list[RenderableType]:
    """Return the heading, the tables and the notes, in the order in which they are printed."""
    plan = run.plan
    if not run.deals:
        return [NO_DEALS()]
    may_call = plan.premiums and not plan.force
    return [
        Text(TITLE(deals=run.deals, rules=rules_text(plan)), "bold"),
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
        whose_rates(plan),
    ]
