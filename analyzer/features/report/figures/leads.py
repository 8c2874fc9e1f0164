"""The figures on the first lead: in an ordinary deal, against a declare and against a reveal."""

from analyzer.common.language import Phrase
from analyzer.features.report.estimates import mean, rules_for
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.leads import BOT_LEAD, LEAD_EXPERIMENTS, RULES
from analyzer.features.report.figures.pictures import (
    GAINS_ARE_MARGIN,
    Axis,
    Panel,
    Picture,
    Point,
    bar_picture,
    grid_picture,
)
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.output.drawing.canvas import FigureText
from analyzer.output.drawing.readings import Unit

GROUPS = ("0", "1-2", "3-4", "5+")
BOT = "bot"

RULE_NAMES = {
    "high-trump": Phrase("Highest trump", "切り札の最高位"),
    "low-trump": Phrase("Lowest trump", "切り札の最低位"),
    "high-side": Phrase("Highest side card", "サイドの最高位"),
    "middle-side": Phrase("Middle side card", "サイドの中位"),
    "low-side": Phrase("Lowest side card", "サイドの最低位"),
    "short-side": Phrase("Short suit, high", "短いスートの高い札"),
    "long-side": Phrase("Long suit, low", "長いスートの低い札"),
    "laid-suit": Phrase("Laid suit, low", "伏せたスート"),
    "unlaid-suit": Phrase("Other suit, low", "伏せていないスート"),
    BOT: Phrase("The bot's choice", "ボットの選択"),
}
TITLES = {
    PASS: Phrase("What should you lead first?", "最初に何をリードするか"),
    DECLARE: Phrase("What should you lead against a declare?", "デクレアに対して何をリードするか"),
    REVEAL: Phrase("What should you lead against a reveal?", "リビールに対して何をリードするか"),
}
SUBTITLE = Phrase(
    "What each lead gains over a random card, in the same deals.",
    "同じ配札で、でたらめに選んだ1枚と比べた損得。",
)
LEAD = Phrase("Lead", "リード")
WHOSE_BID = {PASS: Phrase("Your bid", "自分のビッド"), DECLARE: Phrase("The holder's bid", "宣言者のビッド")}
WITH_A_TRUMP = Phrase("When you hold a trump", "切り札を持っているとき")
WITHOUT_A_TRUMP = Phrase("When you hold none, or at no trump", "手札に切り札がないとき（ノートランプを含む）")
SUITS_EXPLAINED = Phrase(
    "Short and long suits are your own side suits.", "短い・長いスートは、自分のサイドのスートです。"
)
LAID_EXPLAINED = Phrase(
    "The laid suit is the one that the holder laid most of.",
    "「伏せたスート」は、宣言者が最も多く伏せたスート。「伏せていないスート」とともに、低い札を出します。",
)


def leads_by_bid(premium: int, evidence: Evidence) -> Picture:
    gain = evidence[LEAD_EXPERIMENTS[premium]]["gain"]
    panels = {"trump": WITH_A_TRUMP(), "no-trump": WITHOUT_A_TRUMP()}
    points = [
        Point(group, mean(gain[rule, holds_a_trump, place]), code, panel)
        for panel, holds_a_trump in zip(panels, (1, 0), strict=True)
        for rule, code in rule_codes(premium, bool(holds_a_trump)).items()
        for place, group in enumerate(GROUPS)
    ]
    return grid_picture(
        _text(premium),
        points,
        Axis(LEAD(), {code: name() for code, name in RULE_NAMES.items()}),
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
    notes = [SUITS_EXPLAINED(), LAID_EXPLAINED() * (premium != PASS), GAINS_ARE_MARGIN()]
    return FigureText(TITLES[premium](), SUBTITLE(), notes)
