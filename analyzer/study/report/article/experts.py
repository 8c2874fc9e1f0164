"""How often the bot's bids are made when experts play all three seats."""

from analyzer.bots.expert_shift import rate_name
from analyzer.common.language import Phrase, _
from analyzer.common.terms import HANDS
from analyzer.drawing.readings import NO_READING, Reading, Unit
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import TRUMP_ORDER, trump_text
from analyzer.study.report.article.blocks import Block, TextTable
from analyzer.study.report.experiments.evidence import Evidence, expert_reading
from analyzer.study.report.wording import exact_text, premium_name, rate_text
from analyzer.study.simulation.success_maps import made_rate
from analyzer.study.trials.measuring import share

INTRODUCTION = Phrase(
    "Do these rates hold at a strong table? Here the same bids are played by experts in all three seats."
)
METHOD = Phrase(
    "The bids and calls stay those of the bots, and only the card play changes. These rates were measured "
    "once, on other deals than this report's. The experts play some of the hands, and their rate is "
    "corrected for how lucky the bots were with the same cards."
)
NOT_KNOWN = Phrase(
    "The rates among experts are not known for this bot. "
    "For weights of your own, scripts/expert_table.py measures them."
)


def among_experts(evidence: Evidence) -> tuple[list[Block], list[Block]]:
    """Return the blocks to show, and those to fold away."""
    rows = [row for row in _rows(evidence) if not row[2].is_thin]
    if not rows:
        return [NOT_KNOWN()] if evidence.plan.rules.is_classic else [], []
    head = [_("Kind of bid"), _("Made by the bots"), _("Made among experts")]
    rounded = [(label, rate_text(usual.value), rate_text(expert.value)) for label, usual, expert in rows]
    exact = [
        (
            label,
            exact_text(usual, Unit.RATE),
            f"{usual.hands:,}",
            exact_text(expert, Unit.RATE),
            f"{expert.hands:,}",
        )
        for label, usual, expert in rows
    ]
    details = TextTable([*head[:2], HANDS(), head[2], HANDS()], exact)
    return [INTRODUCTION(), TextTable(head, rounded)], [METHOD(), details]


def _rows(evidence: Evidence) -> list[tuple[str, Reading, Reading]]:
    rates = evidence.expert_shift.rates if evidence.expert_shift else {}
    kinds = [(PASS, None), (DECLARE, None), *((DECLARE, trump) for trump in TRUMP_ORDER), (REVEAL, None)]
    rows = []
    for premium, trump in kinds:
        label = premium_name(premium) if trump is None else _declare_name(trump)
        if rate := rates.get(rate_name(premium, trump)):
            rows.append((label, share(rate.made, rate.hands), expert_reading(rate)))
        elif trump is None:  # Data of format 1 has rates of its own.
            expert = evidence.expert_rates.get(("experts", premium), NO_READING)
            rows.append((label, made_rate(evidence.tallies, premium), expert))
    return rows


def _declare_name(trump: int) -> str:
    return (
        _("Declare at no trump") if trump == NO_TRUMP else _("Declare, {suit} trumps", suit=trump_text(trump))
    )
