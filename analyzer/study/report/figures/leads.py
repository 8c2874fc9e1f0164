"""The figures on the first lead: in an ordinary deal, against a declare and against a reveal."""

from analyzer.common.language import Phrase, _
from analyzer.drawing.canvas import FigureText
from analyzer.drawing.readings import Unit
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.study.report.estimates import rules_for
from analyzer.study.report.experiments.evidence import Evidence
from analyzer.study.report.experiments.leads import BOT_LEAD, LEAD_EXPERIMENTS, RULES
from analyzer.study.report.figures.pictures import (
    GAINS_ARE_MARGIN,
    Axis,
    Panel,
    Picture,
    Point,
    bar_picture,
    grid_picture,
)
from analyzer.study.trials.measuring import mean

GROUPS = ("0", "1-2", "3-4", "5+")
BOT = "bot"

RULE_NAMES = {
    "high-trump": Phrase("Highest trump"),
    "low-trump": Phrase("Lowest trump"),
    "high-side": Phrase("Highest side card"),
    "middle-side": Phrase("Middle side card"),
    "low-side": Phrase("Lowest side card"),
    "short-side": Phrase("Short suit, high"),
    "long-side": Phrase("Long suit, low"),
    "laid-suit": Phrase("Laid suit, low"),
    "unlaid-suit": Phrase("Other suit, low"),
    BOT: Phrase("The bot's choice"),
}
TITLES = {
    PASS: Phrase("What should you lead first?"),
    DECLARE: Phrase("What should you lead against a declare?"),
    REVEAL: Phrase("What should you lead against a reveal?"),
}
WHOSE_BID = {PASS: Phrase("Your bid"), DECLARE: Phrase("The holder's bid")}


def leads_by_bid(premium: int, evidence: Evidence) -> Picture:
    gain = evidence[LEAD_EXPERIMENTS[premium]]["gain"]
    panels = {"trump": _("When you hold a trump"), "no-trump": _("When you hold none, or at no trump")}
    points = [
        Point(group, mean(gain[rule, holds_a_trump, place]), code, panel)
        for panel, holds_a_trump in zip(panels, (1, 0), strict=True)
        for rule, code in rule_codes(premium, bool(holds_a_trump)).items()
        for place, group in enumerate(GROUPS)
    ]
    return grid_picture(
        _text(premium),
        points,
        Axis(_("Lead"), {code: name() for code, name in RULE_NAMES.items()}),
        Axis(WHOSE_BID[premium](), {group: group.replace("-", "–") for group in GROUPS}),
        Unit.SIGNED,
        panels,
    )


def leads_against_a_reveal(evidence: Evidence) -> Picture:
    """Reveals are too rare to split by bid."""
    gain = evidence[LEAD_EXPERIMENTS[REVEAL]]["gain"]
    points = [Point(code, mean(gain[rule])) for rule, code in rule_codes(REVEAL).items()]
    return bar_picture(_text(REVEAL), points, Panel(Unit.SIGNED, label=lambda code: RULE_NAMES[code]()))


def rule_codes(premium: int, has_trump: bool = True) -> dict[int, str]:
    """Return the codes of the rules that apply, and of the bot's own choice, by their places in the sums."""
    return {rule: RULES[rule] for rule in rules_for(premium, has_trump)} | {BOT_LEAD: BOT}


def _text(premium: int) -> FigureText:
    notes = [
        _("Short and long suits are your own side suits."),
        _("The laid suit is the one that the holder laid most of.") if premium != PASS else "",
        GAINS_ARE_MARGIN(),
    ]
    return FigureText(
        TITLES[premium](), _("What each lead gains over a random card, in the same deals."), notes
    )
