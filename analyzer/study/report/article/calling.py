"""The sections on declaring and revealing."""

from analyzer.common.language import Phrase, _
from analyzer.drawing.readings import NO_READING, Reading, Unit
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.study.report import estimates
from analyzer.study.report.article.blocks import (
    Block,
    NamedFigure,
    Section,
    Tip,
    Tips,
    results_table,
    why_no_advice,
)
from analyzer.study.report.article.hands import example_blocks
from analyzer.study.report.estimates import break_even
from analyzer.study.report.experiments.evidence import Evidence
from analyzer.study.report.experiments.shapes import LONG_TRUMPS
from analyzer.study.report.figures.calls import REVEAL_KIND_NAMES, table_name
from analyzer.study.report.wording import (
    change_text,
    hands_text,
    one_in_text,
    points_text,
    rate_text,
    sentences,
)
from analyzer.study.trials.measuring import Sums, difference, mean, rate

COUNT_TRUMPS = Phrase(
    "A player as strong as these bots can declare more often than the basic strategy does. Find your best "
    "bid, and count the trumps that you keep, and the aces and sixes in your side suits. An ace lets you win "
    "a trick, and a six lets you lose one."
)
TRUMP_COUNTS = {
    "no-trump": Phrase("At no trump"),
    f"{LONG_TRUMPS}+": Phrase("With {count} trumps or more"),
}
SO_MANY_TRUMPS = Phrase("With {count} trump", "With {count} trumps")
RULE = Phrase(
    "{trumps}, declare if you have at least {count} side ace or six.",
    "{trumps}, declare if you have at least {count} side aces and sixes in all.",
)
RULE_GAIN = Phrase("That fits {share}, and gains {gain} over passing.")
COVERAGE = Phrase(
    "These rules cover {share} of the bot's declares. The rest take a judgment of the whole hand, which no "
    "such count gives."
)
COMPANY = Phrase(
    "Mind the company. Declaring with {trumps} trumps or more {equals} among equals. It {weaker} when a "
    "strong bot faces two weaker ones, and {stronger} when it is the other way round."
)
DECLARE_EXAMPLE = Phrase(
    "This hand makes its bid {made} of the time with the bid on show. Passing would give up {gain}."
)
DECLARE_METHOD = Phrase(
    "A success rate cannot say whether a call pays, because it is the good hands that get declared. "
    "So one seat plays each deal twice, with a declare and with a pass, laying its best three cards for "
    "each. After a pass the others may still call. "
    "The stronger and weaker players are the bot of this report and the rule-based bot."
)

BREAKS_EVEN = Phrase(
    "A declare breaks even if you make it {shown} of the time. That sounds easy, but it is the chance with "
    "two opponents who know your bid. The same borderline hands make {hidden} when they pass. "
    "So a bid that feels {hidden} safe is only a candidate: "
    "ask whether it still holds when both opponents play to beat it."
)
BORDERLINE_EXAMPLE = Phrase(
    "Tempting, since it is made {made} of the time. "
    "Declared, that falls to {rival_made}, and you lose {gain}."
)
CERTAINTY_METHOD = Phrase(
    "Hands are sorted into 25 grades by how good they look before play. "
    "Each grade's success and gain are then measured, and the line is where the gain crosses zero."
)
EVEN_SHOWN = Phrase("Borderline hands, made when declared")
EVEN_HIDDEN = Phrase("The same hands, made after a pass")
BETTER = Phrase("Hands on which a declare beats a pass")
DECLARED = Phrase("Hands that the bot declares, if nobody has called")

REVEALING = Phrase("Which hands to reveal")
RIVAL_IS_DECLARE = Phrase("A hand good enough to reveal could always declare, so that is the choice to beat.")
REVEAL_LINE = Phrase("It takes a {made} chance, against opponents who can see every card.")
BOT_IS_BOLDER = Phrase("About {better} is that good. The bot is bolder, and reveals {chosen}.")
KIND_VERDICTS = {
    "safe-zero": Phrase("On a bid of 0 with no trump in hand and every suit safe, {verdict}."),
    "nearly-safe-zero": Phrase("One unsafe suit, and {verdict}."),
    "solid-trumps": Phrase("On six trumps headed by the ace and king, {verdict}."),
}
# By `Reading.side_of`: too close to tell, above zero, below zero.
REVEAL_VERDICTS = (
    Phrase("there is little in it"),
    Phrase("a reveal gains {points} on average"),
    Phrase("a reveal loses {points}"),
)
SAFE_ZEROS_ARE_RARE = Phrase(
    "Only {often} can be laid as a safe zero, so safe zeros are about {share} of the bot's reveals. "
    "The rest take a judgment of the whole hand."
)
REVEAL_METHOD = Phrase(
    "The same deals are played with a pass, a declare and a reveal, where nobody has called before. "
    "Each kind of hand is compared with whichever of the other two does better on that kind."
)
EVEN_REVEAL = Phrase("Chance at which a reveal equals a declare")
REVEALS_OVER_DECLARE = Phrase("The bot's reveals, against declaring the same hands")


def declaring(evidence: Evidence) -> Section:
    calls = evidence["calls"]
    trumps, blind = estimates.trumps_to_declare(calls), mean(calls["gain"][DECLARE])
    gains = estimates.trump_rule_gains(evidence, trumps) if trumps else {}
    example = example_blocks(evidence, "declare", DECLARE_EXAMPLE)
    figures = [
        "declare-by-opponents",
        "gain-by-shape",
        "declare-gain-all",
        "declare-gain-chosen",
        "declare-share",
    ]
    results = [
        *(
            (_("{trumps}+ trumps: {table}", trumps=trumps, table=table_name(table, evidence)), each)
            for table, each in gains.items()
            if each.hands
        ),
        (_("Declaring every hand"), blind),
        (_("Declaring the hands that the bot chooses"), mean(calls["chosen_gain"][DECLARE])),
    ]
    choosing = _(
        "You do have to choose: declaring every hand loses {loss} a deal.", loss=points_text(blind.value)
    )
    blocks: list[Block] = [
        *_rules_for_declaring(calls),
        choosing if blind.side_of() < 0 else "",
        NamedFigure("when-to-declare"),
        _company(trumps, gains),
    ]
    table = results_table((label, reading, Unit.SIGNED) for label, reading in results)
    details = [DECLARE_METHOD(), table, *example.details, *map(NamedFigure, figures)]
    return Section("declare", _("Which hands to declare"), [*blocks, *example.shown], details)


def _among_experts(gain: Reading) -> str:
    if gain.side_of():
        return _("At a table of experts, we estimate that it {change}.", change=change_text(gain.value))
    return _("At a table of experts, our estimate is too near zero to call.") if gain.hands else ""


def _company(trumps: int | None, gains: dict[str, Reading]) -> str:
    weaker, equals, stronger, experts = (
        gains.get(table, NO_READING) for table in ("against-baseline", "equals", "as-baseline", "experts")
    )
    if difference(weaker, stronger).side_of() <= 0:
        return ""
    changes = {"weaker": weaker, "equals": equals, "stronger": stronger}
    company = COMPANY(trumps=trumps, **{name: change_text(each.value) for name, each in changes.items()})
    return sentences(company, _among_experts(experts))


def _rules_for_declaring(calls: Sums) -> list[Block]:
    """Give each rule with its gain and its share of hands, and say how much of the bot's declaring it is."""
    rules, gains, tips = estimates.declare_rules(calls), calls["declare_gain"], []
    if not rules:
        return [_("These deals show no simple count that makes a declare pay.")]
    for name, cells in rules.items():
        trumps, gain = TRUMP_COUNTS.get(name, SO_MANY_TRUMPS)(count=cells[0].start), mean(gains[cells])
        count, share = cells[1].start, hands_text(gain.hands / gains.size.sum())
        advice = RULE(trumps=trumps, count=count) if count else _("{trumps}, declare.", trumps=trumps)
        tips.append(Tip(advice, RULE_GAIN(share=share, gain=points_text(gain.value))))
    declares = calls["declare_chosen"].total
    covered = sum(declares[cells].sum() for cells in rules.values())
    return [
        COUNT_TRUMPS(),
        Tips(tips),
        COVERAGE(share=rate_text(covered / declares.sum())) if covered else "",
    ]


def certainty(evidence: Evidence) -> Section:
    even, chosen = break_even(evidence["calls"], DECLARE), rate(evidence["calls"]["chosen"][DECLARE])
    paragraphs = [why_no_advice(evidence.plan.rules.scoring, DECLARE)]
    if even.made.hands:
        chances = {"shown": rate_text(even.made.value), "hidden": rate_text(even.hidden.value)}
        choosier = (
            _("The bot is choosier than that, and declares {chosen}.", chosen=one_in_text(chosen.value))
            if 0 < chosen.value < even.better.low
            else ""
        )
        paragraphs = [
            BREAKS_EVEN(**chances),
            sentences(
                _("About {better} is above that line.", better=one_in_text(even.better.value)), choosier
            ),
        ]
    example = example_blocks(evidence, "borderline", BORDERLINE_EXAMPLE)
    results = zip((EVEN_SHOWN, EVEN_HIDDEN, BETTER, DECLARED), (*even, chosen), strict=True)
    details: list[Block] = [
        CERTAINTY_METHOD(),
        results_table((label(), each, Unit.RATE) for label, each in results),
    ]
    blocks: list[Block] = [*paragraphs, NamedFigure("break-even"), *example.shown]
    return Section("certainty", _("How sure must you be?"), blocks, [*details, *example.details])


def _how_often_revealed(better: Reading, chosen: Reading) -> str:
    if chosen.value > better.high:
        return BOT_IS_BOLDER(better=one_in_text(better.value), chosen=one_in_text(chosen.value))
    return _("The bot reveals about {chosen}.", chosen=one_in_text(chosen.value)) if chosen.value > 0 else ""


def revealing(evidence: Evidence) -> Section:
    calls = evidence["calls"]
    even, _, better = break_even(calls, REVEAL, DECLARE)
    chosen, gains = rate(calls["chosen"][REVEAL]), estimates.reveal_gains(calls)
    opening = sentences(
        RIVAL_IS_DECLARE(),
        REVEAL_LINE(made=rate_text(even.value)) if even.hands else "",
        _how_often_revealed(better, chosen),
    )
    verdicts = [
        words(verdict=REVEAL_VERDICTS[gain.side_of()](points=points_text(gain.value)))
        for kind, words in KIND_VERDICTS.items()
        if not (gain := gains[kind]).is_thin
    ]
    if not gains["safe-zero"].is_thin and (often := estimates.safe_zero_share(calls)) < chosen.value:
        verdicts.append(SAFE_ZEROS_ARE_RARE(often=one_in_text(often), share=rate_text(often / chosen.value)))
    blocks: list[Block] = [
        opening,
        "" if gains["safe-zero"].is_thin else sentences(*verdicts),
        NamedFigure("when-to-reveal"),
    ]
    results = [(REVEALS_OVER_DECLARE(), mean(calls["reveal_over_declare"]), Unit.SIGNED)]
    if any(gain.hands for gain in gains.values()):
        by_kind = [(name(), gains[kind], Unit.SIGNED) for kind, name in REVEAL_KIND_NAMES.items()]
        results = [(EVEN_REVEAL(), even, Unit.RATE), *results, *by_kind]
    figures = map(NamedFigure, ("reveal-gain-chosen", "reveal-gain-all"))
    return Section("reveal", REVEALING(), blocks, [REVEAL_METHOD(), results_table(results), *figures])
