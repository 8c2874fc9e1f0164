"""A run in words: what was played and by whom, around its tables and under its figures."""

from analyzer.analysis.simulation.plan import Plan, bots_text
from analyzer.common.language import Phrase
from analyzer.common.terms import CALL_NAMES, TRUMP_NAMES, comma_separated
from analyzer.common.user_text import printable
from analyzer.game.names import CALL_CODES, TRUMP_CODES
from analyzer.output.provenance import game_text

EXPERT = "search"

FIXED_TRUMP = Phrase("trump fixed: {trump}", "切り札は{trump}に固定")
FORCED = Phrase("one {call} forced a deal", "1人に{call}を強制")
TABLE = Phrase(
    "{bots} (holder: {holder}, defenders: {defenders})",
    "{bots}（宣言者: {holder}、守備側: {defenders}）",
)
UNFINISHED = Phrase(
    "Unfinished: these are the deals played so far.", "未完了: ここまでに終わったラウンドの結果です。"
)

WHOSE = Phrase("These are the rates of {bots}.", "{bots} の成績です。")
WHOSE_MIXED = Phrase("These rates pool the bots above.", "上記のボットを合わせた成績です。")
FOR_EXPERTS = Phrase(" Among experts: {flags}", "エキスパートどうしなら: {flags}")
BOLD_CALLS = Phrase(
    " It expects weaker defenders, so it declares too often here. For sound calls among experts: {flags}",
    "守備側を格下と見込むボットなので、この卓ではデクレアが多すぎます。堅実な宣言で比べるなら: {flags}",
)
AT_EXPERT_TABLE = Phrase(
    "These are the calls of {bots}, with declares and reveals played among experts.",
    "{bots} のデクレアとリビールを、エキスパートどうしでプレイした成績です。",
)


def rules_text(plan: Plan) -> str:
    parts = [game_text(plan.premiums)]
    if plan.trump:
        parts.append(FIXED_TRUMP(trump=TRUMP_NAMES[TRUMP_CODES.index(plan.trump)]()))
    if plan.force:
        parts.append(FORCED(call=CALL_NAMES[CALL_CODES.index(plan.force)]()))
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
    whose = WHOSE_MIXED() if is_mixed else WHOSE(bots=bots_text(plan.bots))
    flags = f"--holder {EXPERT} --defenders {EXPERT}" if plan.premiums else f"--bot {EXPERT}"
    if any(name.partition(":")[0] != EXPERT for name in holders | defenders):
        return whose + FOR_EXPERTS(flags=flags)
    if is_mixed:
        return AT_EXPERT_TABLE(bots=bots_text(plan.bots))
    chooses_calls = plan.premiums and not plan.force
    return whose + BOLD_CALLS(flags=f"--bot learned {flags}") if chooses_calls else whose
