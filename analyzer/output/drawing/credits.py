"""The small print that says where a figure's numbers came from, with bots named in plain words."""

from collections.abc import Iterable

from analyzer.analysis.simulation.plan import Plan
from analyzer.bots.levels import LEVELS
from analyzer.common.language import Phrase
from analyzer.common.terms import comma_separated
from analyzer.output.provenance import footer_text
from analyzer.output.run_wording import TABLE, rules_text

PLAIN_NAMES = {
    "random": Phrase("random", "ランダム"),
    "heuristic": Phrase("rule-based", "ルールベース"),
    "learned": Phrase("advanced", "上級"),
    "search": Phrase("expert", "エキスパート"),
    "cmd": Phrase("outside program", "外部プログラム"),
}
CUSTOM = Phrase("custom", "自作")


def plain_bot_name(name: str) -> str:
    """Name a bot for a reader, such as "expert" for `search:samples=100`."""
    kind = name.partition(":")[0]
    if kind in PLAIN_NAMES and "noise=" not in name:
        return PLAIN_NAMES[kind]()
    levels = (level.name for key, level in LEVELS.items() if name in (key, level.bot))
    return next(levels, CUSTOM)()


def plain_bot_names(names: Iterable[str]) -> str:
    """Name the bots of a table: once if they are all alike, and otherwise seat by seat."""
    plain = [plain_bot_name(name) for name in names]
    return plain[0] if len(set(plain)) == 1 else comma_separated(plain)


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
        rules=rules_text(plan),
        bots=plain_bot_names(names) if (names := list(bots)) else plain_table_text(plan),
        weights=plan.weights,
        seed=plan.seed,
        version=plan.version,
    )
