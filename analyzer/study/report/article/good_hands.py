"""The section on what makes a good hand."""

from analyzer.common.language import Phrase, _
from analyzer.drawing.readings import Unit
from analyzer.game.scoring import CLASSIC_SCORING
from analyzer.study.report import estimates
from analyzer.study.report.article.blocks import (
    Block,
    NamedFigure,
    Section,
    results_table,
)
from analyzer.study.report.article.hands import example_blocks
from analyzer.study.report.experiments.evidence import PLAIN, Evidence
from analyzer.study.report.figures.overview import perfect_text
from analyzer.study.report.wording import points_text, sentences
from analyzer.study.trials.measuring import difference, mean

MANY_TRUMPS = 4

WORTH = Phrase("Good hands, and the perfect 99")
TRUMPS_WORTH = Phrase(
    "Count your trumps to see how lucky you have been. "
    "A hand dealt {many} or more ends {gain} ahead of one with fewer."
)
VOID_SEEMS = Phrase(
    "A void looks like a prize, since hands dealt one do {gain} better. "
    "But they also tend to have more trumps, so compare hands with the same number."
)
PERFECT_NEEDS = Phrase(
    "It takes three clubs to lay, a reveal, all nine tricks, and both opponents missing their bids."
)
PERFECT_EXAMPLE = Phrase(
    "This is what a chance of 99 looks like. With its cards face up, it takes all nine tricks {made} of the "
    "time."
)
WORTH_METHOD = Phrase(
    "These figures compare different hands, so they describe luck. They are no advice on what to lay."
)
MANY_LABEL = Phrase("{many} trumps or more, against fewer")
VOID_LABEL = Phrase("A void, against none")
VOID_WITH = Phrase("The same, among hands with {count} trump", "The same, among hands with {count} trumps")
PERFECT_LABEL = Phrase("Somebody scored 99 in {count:,} of {deals:,} deals.")


def good_hands(evidence: Evidence) -> Section:
    plain = evidence[PLAIN]
    trumps = difference(mean(plain["trump_length"][MANY_TRUMPS:]), mean(plain["trump_length"][:MANY_TRUMPS]))
    void = estimates.apparent_void_worth(plain)
    by_trumps = estimates.void_worth(plain)
    advice = [TRUMPS_WORTH(many=MANY_TRUMPS, gain=points_text(trumps.value))] if trumps.side_of() > 0 else []
    if len(by_trumps) > 1 and void.side_of() > 0:
        advice.append(VOID_SEEMS(gain=points_text(void.value)))
    results = [
        (MANY_LABEL(many=MANY_TRUMPS), trumps, Unit.SIGNED),
        (VOID_LABEL(), void, Unit.SIGNED),
        *((VOID_WITH(count=count), each, Unit.SIGNED) for count, each in by_trumps.items()),
    ]
    blocks: list[Block] = [sentences(*advice), NamedFigure("void-worth")]
    details: list[Block] = [WORTH_METHOD(), results_table(results)]
    figures = map(NamedFigure, ("hand-worth", "trump-worth", "seats", "scores"))
    if evidence.plan.rules.scoring != CLASSIC_SCORING:
        return Section("worth", _("Good hands"), blocks, [*details, *figures])
    count, chance = estimates.perfect_scores(evidence.tallies)
    example = example_blocks(evidence, "perfect", PERFECT_EXAMPLE)
    blocks += [sentences(perfect_text(evidence), PERFECT_NEEDS()), *example.shown]
    details += [PERFECT_LABEL(count=count, deals=chance.hands), *example.details]
    return Section("worth", WORTH(), blocks, [*details, *figures])
