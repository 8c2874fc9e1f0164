"""The sections on the first lead, and on defending against a declare or a reveal."""

from itertools import groupby

from analyzer.common.language import Phrase, _
from analyzer.drawing.readings import Unit
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.scoring import Scoring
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
from analyzer.study.report.estimates import LeadAdvice, lead_advice, rules_for
from analyzer.study.report.experiments.evidence import Evidence
from analyzer.study.report.experiments.leads import BOT_LEAD, GROUP_STARTS, LEAD_EXPERIMENTS, RULES
from analyzer.study.report.figures.leads import RULE_NAMES, rule_codes
from analyzer.study.report.wording import points_text, rate_text, sentences
from analyzer.study.trials.measuring import Sums, difference, mean, rate

CARDS = {
    "high-trump": Phrase("your highest trump"),
    "low-trump": Phrase("your lowest trump"),
    "high-side": Phrase("your highest side card"),
    "middle-side": Phrase("a middle side card"),
    "low-side": Phrase("your lowest side card"),
    "short-side": Phrase("the top of your shortest side suit"),
    "long-side": Phrase("the bottom of your longest side suit"),
    "laid-suit": Phrase("low in the suit that the holder laid"),
    "unlaid-suit": Phrase("low in a suit that the holder did not lay"),
}
ONE_BID, FROM_BID = Phrase("a bid of {least}"), Phrase("a bid of {least} or more")
BID_SPAN, ANY_BID = Phrase("a bid of {least} to {most}"), Phrase("any bid")
ADVICE = {
    PASS: Phrase("With {bids}, lead {card}."),
    DECLARE: Phrase("Against a declare on {bids}, lead {card}."),
}
GAIN = Phrase("It gains {gain}.")
WITH_A_TRUMP = Phrase("If you hold a trump:")
WITHOUT_A_TRUMP = Phrase("If you hold none, or there is no trump:")
SUMMARY_REASONS = {
    PASS: Phrase("If you hold a trump, that first lead gains {gain} over a random card."),
    DECLARE: Phrase("If you hold a trump, that defence gains {gain} over a random card."),
}

LEAD_OPENING = Phrase(
    "We played every deal nine times, once for each card that could be led, and scored some simple rules "
    "against a random card."
)
THINKING = Phrase(
    "The bot, which weighs the whole hand, gains {bot} over a random card, and the best single rule gains "
    "{rule}."
)
LEAD_EXAMPLE = Phrase(
    "Lead the {choice} and you make your bid {made} of the time. "
    "Start with the {rival} and it is {rival_made}, which costs {gain}."
)
METHOD = Phrase(
    "The bots bid, seat 1 leads each of its nine cards in turn, and the bots play on. A random card is the "
    "mean of the nine. A middle card is the one nearest the 10. The table pools all bids."
)

DEFENCE_OPENING = Phrase(
    "If the declare fails, you and the other defender get {points} points each, "
    "so for once you have a partner."
)
WHICH_WAY = Phrase(
    "There are two ways to beat it: force a trick on the holder, or steal one. When a declared bid of 1 or 2 "
    "fails, it has taken too many {low} of the time. For bids of 5 or more, that is {high}."
)
DEFENCE_EXAMPLE = Phrase("Here the {choice} is worth {gain} more than the {rival}.")
DEFENCE_METHOD = Phrase(
    "The gain is in the defender's own margin, so it counts the defender's own bid too. "
    "How declares fail describes the bots' play, and is no trial."
)

READ_THE_HAND = Phrase(
    "Put the rules of thumb away and read the cards. You can see the holder's hand, so look for the suit in "
    "which you can get underneath a small card, or take a trick that the holder is counting on."
)


def first_lead(evidence: Evidence) -> Section:
    name = LEAD_EXPERIMENTS[PASS]
    example = example_blocks(evidence, name, LEAD_EXAMPLE)
    advice = [
        LEAD_OPENING(),
        *_advice(evidence[name], PASS, evidence.plan.rules.scoring),
        _thinking(evidence[name], PASS),
    ]
    details = [METHOD(), _results(evidence[name], PASS), *example.details]
    return Section(
        "lead",
        _("The first lead"),
        [*advice, NamedFigure("first-lead"), *example.shown],
        details,
        _summary(evidence[name], PASS),
    )


def declare_defence(evidence: Evidence) -> Section:
    name = LEAD_EXPERIMENTS[DECLARE]
    leads, example = evidence[name], example_blocks(evidence, name, DEFENCE_EXAMPLE)
    low, high = rate(leads["over"][1]), rate(leads["over"][-1])
    which_way = (
        "" if low.is_thin or high.is_thin else WHICH_WAY(low=rate_text(low.value), high=rate_text(high.value))
    )
    advice = _advice(leads, DECLARE, evidence.plan.rules.scoring)
    blocks = [
        sentences(
            DEFENCE_OPENING(points=points) if (points := evidence.plan.rules.scoring.declare) else "",
            which_way,
            _("Here is how to start, if the first lead is yours."),
        ),
        *advice,
        NamedFigure(name),
        *example.shown,
    ]
    details = [sentences(METHOD(), DEFENCE_METHOD()), _results(leads, DECLARE), *example.details]
    return Section(name, _("Defending against a declare"), blocks, details, _summary(leads, DECLARE))


def reveal_defence(evidence: Evidence) -> Section:
    name = LEAD_EXPERIMENTS[REVEAL]
    leads, example = evidence[name], example_blocks(evidence, name, DEFENCE_EXAMPLE)
    best = _best_rule(leads, REVEAL)
    gain, thinking = mean(leads["gain"][best]), _thinking(leads, REVEAL)
    guess = _("If you must guess, lead {card}.", card=CARDS[RULES[best]]()) if gain.side_of() > 0 else ""
    blocks = [
        READ_THE_HAND(),
        sentences(thinking, guess) or why_no_advice(evidence.plan.rules.scoring, REVEAL),
        NamedFigure(name),
        *example.shown,
    ]
    return Section(
        name, _("Defending against a reveal"), blocks, [METHOD(), _results(leads, REVEAL), *example.details]
    )


# By the figure on which each rests
SECTIONS = {"first-lead": first_lead, "declare-defence": declare_defence, "reveal-defence": reveal_defence}


def _runs(leads: Sums, premium: int, has_trump: bool = True) -> list[list[LeadAdvice]]:
    """Put together neighbouring groups of bids that have the same best rule."""
    numbered = enumerate(lead_advice(leads, premium, has_trump))
    runs = groupby(numbered, key=lambda each: (each[1].best, each[1].group - each[0]))
    return [[advice for _, advice in run] for _, run in runs]


def _tip(leads: Sums, premium: int, run: list[LeadAdvice], has_trump: bool, reason: Phrase) -> Tip:
    first, last = run[0].group, run[-1].group
    least, beyond = GROUP_STARTS[first], GROUP_STARTS[last + 1 :]
    if beyond:
        bids = (ONE_BID if beyond[0] - 1 == least else BID_SPAN)(least=least, most=beyond[0] - 1)
    else:
        bids = (FROM_BID if least else ANY_BID)(least=least)
    gain = mean(leads["gain"][run[0].best, int(has_trump), first : last + 1])
    advice = ADVICE[premium](bids=bids, card=CARDS[RULES[run[0].best]]())
    return Tip(advice, reason(gain=points_text(gain.value)))


def _advice(leads: Sums, premium: int, scoring: Scoring) -> list[Block]:
    """List the best leads for a hand with a trump, and then for one without."""
    blocks: list[Block] = []
    for has_trump, heading in ((True, WITH_A_TRUMP), (False, WITHOUT_A_TRUMP)):
        if tips := [_tip(leads, premium, run, has_trump, GAIN) for run in _runs(leads, premium, has_trump)]:
            blocks += [heading(), Tips(tips)]
    worst = min(rules_for(premium), key=lambda rule: mean(leads["gain"][rule, :, 1:]))
    if mean(leads["gain"][worst, :, 1:]).side_of() < 0:
        blocks.append(
            _("Leaving aside bids of 0, the worst habit is to lead {card}.", card=CARDS[RULES[worst]]())
        )
    return blocks or [why_no_advice(scoring, premium)]


def _summary(leads: Sums, premium: int) -> Tip | None:
    """Return the tip for hands with a trump that is worth most over all the hands that it covers."""
    runs = _runs(leads, premium)
    if not runs:
        return None
    run = max(runs, key=lambda run: sum(each.gain.value * each.gain.hands for each in run))
    return _tip(leads, premium, run, True, SUMMARY_REASONS[premium])


def _best_rule(leads: Sums, premium: int) -> int:
    return max(rules_for(premium), key=lambda rule: mean(leads["gain"][rule]))


def _thinking(leads: Sums, premium: int) -> str:
    bot, rule = (mean(leads["gain"][each]) for each in (BOT_LEAD, _best_rule(leads, premium)))
    if rule.value < 0 or difference(bot, rule).side_of() <= 0:
        return ""
    return THINKING(bot=points_text(bot.value), rule=points_text(rule.value))


def _results(leads: Sums, premium: int) -> Block:
    codes = rule_codes(premium)
    return results_table(
        (RULE_NAMES[code](), mean(leads["gain"][rule]), Unit.SIGNED) for rule, code in codes.items()
    )
