"""A run in words: what was played and by whom, around its tables and under its figures."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from analyzer.bots.provenance import footer_text, plain_bot_name, plain_bot_names
from analyzer.common.language import Phrase, _
from analyzer.common.numbers import share_text
from analyzer.common.terms import CALL_NAMES, TRUMP_NAMES, comma_separated
from analyzer.common.user_text import printable
from analyzer.game.auction import PASS
from analyzer.game.names import CALL_CODES, TRUMP_CODES
from analyzer.game.rules_writing import rules_text
from analyzer.study.simulation.plan import Plan, bots_text
from analyzer.study.simulation.pooling import Pool

EXPERT = "search"

TABLE = Phrase("{bots} (holder: {holder}, defenders: {defenders})")
UNFINISHED = Phrase("Unfinished: these are the deals played so far.")

WHOSE = Phrase("These are the rates of {bots}.")
AT_EXPERT_TABLE = Phrase("These are the calls of {bots}, with declares and reveals played among experts.")

PoolOf: TypeAlias = Callable[..., Pool]  # as `pooling.pool`, with its tallies given
SPOILER, SPOILING_BIDS = "learned", (8, 9)
SELDOM = 1 / 3  # a rate of those bids below this looks like a fault, and gets a footnote
KINDS = (
    Phrase("Ordinary bids"),
    Phrase("Declares"),
    Phrase("Reveals"),
)
LEFT_OUT = Phrase("Hopeless hands, too far from their bid to try, are left out: {count:,} ({share}).")


def game_text(plan: Plan) -> str:
    parts = [rules_text(plan.rules)]
    if plan.trump:
        parts.append(_("trump fixed: {trump}", trump=TRUMP_NAMES[TRUMP_CODES.index(plan.trump)]()))
    if plan.force:
        parts.append(_("one {call} forced a deal", call=CALL_NAMES[CALL_CODES.index(plan.force)]()))
    return comma_separated(parts)


def table_text(plan: Plan) -> str:
    """Name the bots, including any that took over as holder or defenders."""
    bots = bots_text(plan.bots)
    if not (plan.holder or plan.defenders):
        return bots
    return TABLE(
        bots=bots, holder=printable(plan.holder or bots), defenders=printable(plan.defenders or bots)
    )


def whose_rates(plan: Plan) -> str:
    """A rate describes the players who produced it, so say who they were and how to get the experts'."""
    holders, defenders = ({name} if name else set(plan.bots) for name in (plan.holder, plan.defenders))
    is_mixed = len({*plan.bots, *holders, *defenders}) > 1
    whose = _("These rates pool the bots above.") if is_mixed else WHOSE(bots=bots_text(plan.bots))
    flags = f"--holder {EXPERT} --defenders {EXPERT}" if plan.rules.premiums else f"--bot {EXPERT}"
    if any(name.partition(":")[0] != EXPERT for name in holders | defenders):
        return whose + _(" Among experts: {flags}", flags=flags)
    return AT_EXPERT_TABLE(bots=bots_text(plan.bots)) if is_mixed else whose


def left_out_text(hopeless: int, attempts: int) -> str:
    return LEFT_OUT(count=hopeless, share=share_text(hopeless, hopeless + attempts))


def given_up_bids(pool_of: PoolOf, bots: Sequence[str]) -> list[int]:
    """For a run that did not count hopeless hands apart, return the bids whose rates they drag down."""
    if all(name.partition(":")[0] != SPOILER for name in bots):
        return []
    return [bid for bid in SPOILING_BIDS if pool_of(PASS, bid=bid).made.value < SELDOM]


def plain_table_text(plan: Plan) -> str:
    """Say who played a run, including any bots that took over the play of a premium."""
    bots = plain_bot_names(plan.bots)
    if not (plan.holder or plan.defenders):
        return bots
    holder, defenders = (plain_bot_name(name) if name else bots for name in (plan.holder, plan.defenders))
    return TABLE(bots=bots, holder=holder, defenders=defenders)


def figure_footer(plan: Plan, deals: int, bots: Iterable[str] = ()) -> str:
    """Write the footer of a figure of a run. `bots` is for one that shows other bots than the plan's."""
    return footer_text(
        deals=deals,
        rules=game_text(plan),
        bots=plain_bot_names(names) if (names := list(bots)) else plain_table_text(plan),
        weights=plan.weights,
        seed=plan.seed,
        version=plan.version,
    )
